/* Searches and builds spans, and keeps a sheet's list of them by column. */

#include "workbook/format-spans.h"

#include "workbook/sheet-private.h"

GArray *
ws_format_spans_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (WsFormatSpan));
}

void
ws_format_spans_append (GArray *spans, WsRows rows, const WsNumberFormat *number_format)
{
  WsFormatSpan *last = spans->len > 0 ? &g_array_index (spans, WsFormatSpan, spans->len - 1) : NULL;

  if (ws_rows_count (rows) == 0)
    return;
  if (last != NULL && last->rows.end == rows.first &&
      ws_number_format_equal (&last->number_format, number_format))
    last->rows.end = rows.end;
  else
    g_array_append_vals (spans, &(WsFormatSpan){ rows, *number_format }, 1);
}

WsFormatSpan
ws_format_spans_find (const GArray *spans, WsRow row)
{
  guint index =
      spans != NULL ? ws_rows_search (spans->data, spans->len, sizeof (WsFormatSpan), row) : 0;
  const WsFormatSpan *next;

  if (spans == NULL || index == spans->len)
    return (WsFormatSpan){ .rows = { row, WS_MAX_ROWS } };
  next = &g_array_index (spans, WsFormatSpan, index);
  if (next->rows.first > row)
    return (WsFormatSpan){ .rows = { row, next->rows.first } };
  return (WsFormatSpan){ { row, next->rows.end }, next->number_format };
}

void
ws_format_spans_append_slice (GArray *spans, const GArray *source, WsRows rows, WsRow down)
{
  for (WsFormatSpan span; rows.first < rows.end; rows.first = span.rows.end) {
    span = ws_format_spans_find (source, rows.first);
    if (span.number_format.kind != WS_FORMAT_GENERAL)
      ws_format_spans_append (spans,
                              (WsRows){ rows.first + down, MIN (span.rows.end, rows.end) + down },
                              &span.number_format);
  }
}

int
ws_sheet_count_formatted_columns (const WsSheet *sheet)
{
  return (int) sheet->number_formats->len;
}

GArray *
ws_sheet_get_format_spans (const WsSheet *sheet, int column)
{
  return (guint) column < sheet->number_formats->len ? sheet->number_formats->pdata[column] : NULL;
}

WsNumberFormat
ws_sheet_get_number_format (const WsSheet *sheet, int column, WsRow row)
{
  return ws_format_spans_find (ws_sheet_get_format_spans (sheet, column), row).number_format;
}

static gpointer
spans_ref (gconstpointer spans, gpointer unused)
{
  return spans != NULL ? g_array_ref ((GArray *) spans) : NULL;
}

static void
spans_unref (gpointer spans)
{
  if (spans != NULL)
    g_array_unref (spans);
}

GPtrArray *
ws_number_formats_new (void)
{
  return g_ptr_array_new_with_free_func (spans_unref);
}

GPtrArray *
ws_number_formats_copy (GPtrArray *number_formats)
{
  return g_ptr_array_copy (number_formats, spans_ref, NULL);
}

void
ws_number_formats_take (GPtrArray *number_formats, int column, GArray *spans)
{
  if (spans->len == 0)
    g_clear_pointer (&spans, g_array_unref);
  if (column >= (int) number_formats->len) {
    if (spans == NULL)
      return;
    g_ptr_array_set_size (number_formats, column + 1);
  }
  spans_unref (number_formats->pdata[column]);
  number_formats->pdata[column] = spans;
}
