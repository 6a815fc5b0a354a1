/* Precompiled: reading it takes most of the time that a file of the window needs. */

#include <adwaita.h>
