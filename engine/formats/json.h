/* Strings as JSON. Whole sheets are written by ws_write_sheet(). */

#pragma once

#include <glib.h>

/* `text` is UTF-8, and may hold NULs. */
void ws_json_append_string (GString *out, const char *text, gsize length);
