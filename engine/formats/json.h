/* Sheets as JSON Lines, which are written but never read. */

#pragma once

#include "formats/file-format.h"

/* An error is {"error":"#N/A"}. */
gboolean ws_json_write (const WsWriteRequest *request, const WsOutput *output, GError **error);

/* `text` is UTF-8, and may hold NULs. */
void ws_json_append_string (GString *out, const char *text, gsize length);
