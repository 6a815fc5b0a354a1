#include "formats/csv/json.h"

#include "base/append.h"
#include "text/number-text.h"

static void
append_escape (GString *out, guchar byte)
{
  if (byte == '"' || byte == '\\')
    g_string_append_c (g_string_append_c (out, '\\'), (char) byte);
  else if (byte == '\n')
    g_string_append (out, "\\n");
  else if (byte == '\r')
    g_string_append (out, "\\r");
  else if (byte == '\t')
    g_string_append (out, "\\t");
  else
    g_string_append_printf (out, "\\u%04x", byte);
}

void
ws_json_append_string (GString *out, const char *text, gsize length)
{
  gsize copied = 0;

  g_string_append_c (out, '"');
  for (gsize i = 0; i < length; i++) {
    guchar byte = text[i];

    if (byte < ' ' || byte == '"' || byte == '\\') {
      ws_append (out, text + copied, i - copied);
      append_escape (out, byte);
      copied = i + 1;
    }
  }
  ws_append (out, text + copied, length - copied);
  g_string_append_c (out, '"');
}

void
ws_json_append_value (GString *out, WsValue value, WsText text)
{
  if (ws_is_number (value))
    ws_append_finish (out, ws_number_print_exact (ws_real_of (value),
                                                  ws_append_start (out, WS_NUMBER_TEXT_SIZE)));
  else if (ws_is_text (value))
    ws_json_append_string (out, text.bytes, text.length);
  else if (ws_is_boolean (value))
    g_string_append (out, value == WS_TRUE ? "true" : "false");
  else if (ws_is_error (value))
    g_string_append_printf (out, "{\"error\":\"%s\"}", ws_error_name (value));
  else
    ws_append (out, "null", strlen ("null"));
}
