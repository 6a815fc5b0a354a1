/* From a file's bytes to UTF-8. */

#pragma once

#include <gio/gio.h>

/* The text as valid UTF-8, with any NULs: `bytes` itself, if that is its encoding. */
GBytes *ws_decode (GBytes *bytes, const char *encoding, GError **error);
