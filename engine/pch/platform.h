/* Precompiled, as nearly every file reads it. */

#include <gio/gio.h>
