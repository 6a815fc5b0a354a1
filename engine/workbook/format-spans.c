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
  guint low = 0, n_spans = spans != NULL ? spans->len : 0;
  const WsFormatSpan *next;

  for (guint high = n_spans; low < high;) {
    guint middle = (low + high) / 2;

    if (g_array_index (spans, WsFormatSpan, middle).rows.end > row)
      high = middle;
    else
      low = middle + 1;
  }
  if (low == n_spans)
    return (WsFormatSpan){ .rows = { row, WS_MAX_ROWS } };
  next = &g_array_index (spans, WsFormatSpan, low);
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
  return sheet->number_formats != NULL ? (int) sheet->number_formats->len : 0;
}

GArray *
ws_sheet_get_format_spans (const WsSheet *sheet, int column)
{
  return column >= 0 && column < ws_sheet_count_formatted_columns (sheet)
             ? sheet->number_formats->pdata[column]
             : NULL;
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
ws_number_formats_copy (GPtrArray *number_formats)
{
  return number_formats != NULL ? g_ptr_array_copy (number_formats, spans_ref, NULL) : NULL;
}

void
ws_sheet_take_format_spans (WsSheet *sheet, int column, GArray *spans)
{
  if (spans->len == 0)
    g_clear_pointer (&spans, g_array_unref);
  if (spans == NULL && ws_sheet_get_format_spans (sheet, column) == NULL)
    return;
  if (sheet->number_formats == NULL)
    sheet->number_formats = g_ptr_array_new_with_free_func (spans_unref);
  if (column >= (int) sheet->number_formats->len)
    g_ptr_array_set_size (sheet->number_formats, column + 1);
  spans_unref (sheet->number_formats->pdata[column]);
  sheet->number_formats->pdata[column] = spans;
}
