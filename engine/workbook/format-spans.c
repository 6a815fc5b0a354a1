#include "workbook/format-spans.h"

#include "base/memory.h"
#include "edit/edit.h"

typedef struct {
  WsRows rows;
  guint32 index;
} StoredSpan;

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

static void
append_unless_general (GArray *spans, WsRows rows, const WsNumberFormat *number_format)
{
  if (number_format->kind != WS_FORMAT_GENERAL)
    ws_format_spans_append (spans, rows, number_format);
}

static void
append_slice (GArray *spans, const GArray *source, WsRows rows)
{
  for (WsFormatSpan span; rows.first < rows.end; rows.first = span.rows.end) {
    span = ws_format_spans_find (source, rows.first);
    append_unless_general (spans, ws_rows_intersect (span.rows, rows), &span.number_format);
  }
}

static guint32
find_or_add (GArray *number_formats, const WsNumberFormat *number_format)
{
  for (guint i = 0; i < number_formats->len; i++) {
    if (ws_number_format_equal (&g_array_index (number_formats, WsNumberFormat, i), number_format))
      return i;
  }
  return g_array_append_vals (number_formats, number_format, 1)->len - 1;
}

GVariant *
ws_command_set_number_formats (int column, const GArray *spans)
{
  g_autoptr (GArray) number_formats = g_array_new (FALSE, FALSE, sizeof (WsNumberFormat));
  g_autofree StoredSpan *stored = g_new (StoredSpan, spans->len);
  g_autoptr (GString) text = g_string_new (NULL);
  GVariantBuilder texts;

  for (guint i = 0; i < spans->len; i++) {
    const WsFormatSpan *span = &g_array_index (spans, WsFormatSpan, i);

    stored[i] = (StoredSpan){ span->rows, find_or_add (number_formats, &span->number_format) };
  }
  g_variant_builder_init (&texts, G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < number_formats->len; i++) {
    ws_number_format_print (&g_array_index (number_formats, WsNumberFormat, i),
                            g_string_truncate (text, 0));
    g_variant_builder_add (&texts, "s", text->str);
  }
  return g_variant_new ("(sv)", "set-number-formats",
                        g_variant_new ("(ias@a(iiu))", column, &texts,
                                       g_variant_new_fixed_array (G_VARIANT_TYPE ("(iiu)"), stored,
                                                                  spans->len, sizeof *stored)));
}

static WsNumberFormat *
parse_number_formats (const char *const *texts, gsize n_texts)
{
  g_autofree WsNumberFormat *number_formats = g_new (WsNumberFormat, n_texts + 1);

  for (gsize i = 0; i < n_texts; i++) {
    if (!ws_number_format_parse (texts[i], &number_formats[i]))
      return NULL;
  }
  return g_steal_pointer (&number_formats);
}

gboolean
ws_edit_set_number_formats (WsSheet *sheet, GVariant *arguments, GError **error)
{
  g_autofree const char **texts = NULL;
  g_autofree WsNumberFormat *number_formats = NULL;
  g_autoptr (GVariant) array = NULL;
  g_autoptr (GArray) spans = ws_format_spans_new ();
  const StoredSpan *stored;
  const GArray *old;
  gsize n_stored, n_texts;
  WsRow end = 0;
  int column;

  g_variant_get (arguments, "(i^a&s@a(iiu))", &column, &texts, &array);
  stored = g_variant_get_fixed_array (array, &n_stored, sizeof *stored);
  n_texts = g_strv_length ((char **) texts);
  number_formats = parse_number_formats (texts, n_texts);
  if (number_formats == NULL || column < 0 || column >= WS_MAX_COLUMNS)
    return ws_edit_refuse_command (error);
  old = ws_sheet_get_format_spans (sheet, column);
  for (gsize i = 0; i < n_stored; end = stored[i++].rows.end) {
    WsRows rows = stored[i].rows;

    if (rows.first < end || rows.end <= rows.first || rows.end > WS_MAX_ROWS ||
        stored[i].index >= n_texts)
      return ws_edit_refuse_command (error);
    append_slice (spans, old, (WsRows){ end, rows.first });
    append_unless_general (spans, rows, &number_formats[stored[i].index]);
  }
  append_slice (spans, old, (WsRows){ end, WS_MAX_ROWS });
  ws_sheet_take_format_spans (sheet, column, g_steal_pointer (&spans));
  return TRUE;
}

void
ws_edit_map_number_formats (WsSheet *sheet, WsBorderFunc move, gconstpointer data)
{
  for (int column = 0; column < ws_sheet_count_formatted_columns (sheet); column++) {
    const GArray *old = ws_sheet_get_format_spans (sheet, column);
    GArray *spans = ws_format_spans_new ();

    for (guint i = 0; old != NULL && i < old->len; i++) {
      WsFormatSpan span = g_array_index (old, WsFormatSpan, i);

      if (span.rows.first > 0)
        span.rows.first = move (span.rows.first, data);
      if (span.rows.end < WS_MAX_ROWS)
        span.rows.end = MIN (move (span.rows.end, data), WS_MAX_ROWS);
      ws_format_spans_append (spans, span.rows, &span.number_format);
    }
    ws_sheet_take_format_spans (sheet, column, spans);
  }
}

void
ws_edit_splice_number_formats (WsSheet *sheet, int at, int distance)
{
  int n_columns = ws_sheet_count_formatted_columns (sheet);

  if (at >= n_columns)
    return;
  g_ptr_array_remove_range (sheet->number_formats, at, CLAMP (-distance, 0, n_columns - at));
  for (int i = 0; i < distance; i++)
    g_ptr_array_insert (sheet->number_formats, at, NULL);
  g_ptr_array_set_size (sheet->number_formats,
                        MIN ((int) sheet->number_formats->len, WS_MAX_COLUMNS));
}

static GArray *
reorder_spans (const GArray *old, WsRows rows, const guint32 *sources)
{
  GArray *spans = ws_format_spans_new ();

  append_slice (spans, old, (WsRows){ 0, rows.first });
  for (WsRow row = rows.first; row < rows.end; row++) {
    WsFormatSpan span = ws_format_spans_find (old, rows.first + (WsRow) *sources++);

    append_unless_general (spans, (WsRows){ row, row + 1 }, &span.number_format);
  }
  append_slice (spans, old, (WsRows){ rows.end, WS_MAX_ROWS });
  return spans;
}

gboolean
ws_edit_reorder_number_formats (WsSheet *sheet, WsRows rows, const guint32 *sources, GError **error)
{
  for (int column = 0; column < ws_sheet_count_formatted_columns (sheet); column++) {
    const GArray *old = ws_sheet_get_format_spans (sheet, column);

    if (ws_format_spans_find (old, rows.first).rows.end >= rows.end)
      continue;
    if (!ws_memory_check (ws_rows_count (rows) * sizeof (WsFormatSpan), error))
      return FALSE;
    ws_sheet_take_format_spans (sheet, column, reorder_spans (old, rows, sources));
  }
  return TRUE;
}
