/* What a new field says, so that the reader takes it for the same value. */

#include "formats/csv/row-printer.h"

#include "base/append.h"

static void
prove_mark (const WsColumnFormat *format, GString *out, gsize start)
{
  WsNumeral numeral;

  if (ws_numeral_scan ((WsCursor){ out->str + start, out->str + out->len },
                       format->decimal_comma != FALSE, &numeral) &&
      numeral.marks == WS_MARKS_MAYBE_DECIMAL && ws_is_digit (out->str[out->len - 1]))
    g_string_append_c (out, '0');
}

/* A column holds codes only while all its numerals are digits, so any other is marked as text. */
static void
write_marked (GString *out, WsColumnFormat format, WsValue value, WsText text)
{
  for (gsize i = 0; i < text.length && format.type == WS_COLUMN_TEXT; i++) {
    if (!ws_is_digit (text.bytes[i]))
      format.type = WS_COLUMN_GENERAL;
  }
  ws_field_write (out, &format, value, text);
}

void
ws_row_printer_spell (const WsRowPrinter *self, int column, const WsPrintCursor *cursor, WsRow row,
                      WsValue value, GString *out)
{
  WsValue spelling = ws_print_cursor_get (cursor, cursor->spellings, row);
  WsText text = ws_printer_get_text (&self->base, spelling != WS_BLANK ? spelling : value);
  gsize start = out->len;

  if (spelling != WS_BLANK)
    ws_append (out, text.bytes, text.length);
  else if (self->base.request.mode == WS_WRITE_FORMULAS)
    write_marked (out, cursor->format, value, text);
  else
    ws_field_write_plain (out, &cursor->format, value, text);
  if (self->proves_mark[column] && spelling == WS_BLANK && ws_is_number (value))
    prove_mark (&cursor->format, out, start);
}
