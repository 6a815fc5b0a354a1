/* JSON Lines: each row is an array. Numbers are exact, and an error is {"error":"#N/A"}. */

#include "formats/json.h"

#include "base/append.h"
#include "formats/printer.h"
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

static void
append_value (GString *out, WsValue value, WsText text)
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

static WsRow
print_rows (const WsPrinter *printer, WsRows rows, GString *out, GError **error)
{
  g_autofree WsPrintCursor *cursors = g_new0 (WsPrintCursor, printer->n_columns);
  WsRow row = rows.first;

  for (; row < rows.end && out->len <= WS_PRINT_BYTES; row++) {
    if (ws_printer_skips (printer, row))
      continue;
    ws_append (out, "[", 1);
    for (int column = 0; column < printer->n_columns; column++) {
      const WsPrintCursor *cursor = ws_printer_seek (printer, cursors, column, row);
      WsValue value = ws_print_cursor_get (cursor, cursor->values, row);

      if (column > 0)
        ws_append (out, ",", 1);
      append_value (out, value, ws_printer_get_text (printer, value));
    }
    ws_append (out, "]\n", 2);
  }
  return row;
}

gboolean
ws_json_write (const WsWriteRequest *request, const WsOutput *output, GError **error)
{
  g_auto (WsPrinter) printer = { 0 };

  ws_printer_init (&printer, request);
  return ws_printer_write (&printer, print_rows, output, error);
}
