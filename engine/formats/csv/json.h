/* Values as JSON. */

#pragma once

#include "store/strings.h"

/* `text` is UTF-8, and may hold NULs. */
void ws_json_append_string (GString *out, const char *text, gsize length);

/* `text` is the value's text, if it has one. An error is {"error":"#N/A"}. */
void ws_json_append_value (GString *out, WsValue value, WsText text);
