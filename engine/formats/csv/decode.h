/* From a file's bytes to UTF-8. */

#pragma once

#include <gio/gio.h>

/* Whether `encoding`, which may be NULL, is UTF-8. */
gboolean ws_encoding_is_utf8 (const char *encoding);

/* The text as valid UTF-8, with any NULs: `bytes` itself, if that is its encoding. */
GBytes *ws_decode (GBytes *bytes, const char *encoding, GError **error);
