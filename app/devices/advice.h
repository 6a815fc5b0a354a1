/* What a user without an OpenCL device can do about it. */

#pragma once

#include <glib.h>

/* Markup that says what to install for NVIDIA, AMD and Intel. */
char *ws_advise_on_drivers (void);
