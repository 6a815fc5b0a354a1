#include "workbook/format-spans.h"

#include "base/memory.h"
#include "edit/edit.h"

typedef struct {
  WsRows rows;
  guint32 index;
} StoredSpan;

GArray *
ws_display_spans_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (WsDisplaySpan));
}

void
ws_display_spans_append (GArray *spans, WsRows rows, const WsDisplay *display)
{
  WsDisplaySpan *last =
      spans->len > 0 ? &g_array_index (spans, WsDisplaySpan, spans->len - 1) : NULL;

  if (ws_rows_count (rows) == 0)
    return;
  if (last != NULL && last->rows.end == rows.first && ws_display_equal (&last->display, display))
    last->rows.end = rows.end;
  else
    g_array_append_vals (spans, &(WsDisplaySpan){ rows, *display }, 1);
}

WsDisplaySpan
ws_display_spans_find (const GArray *spans, WsRow row)
{
  guint low = 0, n_spans = spans != NULL ? spans->len : 0;
  const WsDisplaySpan *next;

  for (guint high = n_spans; low < high;) {
    guint middle = (low + high) / 2;

    if (g_array_index (spans, WsDisplaySpan, middle).rows.end > row)
      high = middle;
    else
      low = middle + 1;
  }
  if (low == n_spans)
    return (WsDisplaySpan){ .rows = { row, WS_MAX_ROWS } };
  next = &g_array_index (spans, WsDisplaySpan, low);
  if (next->rows.first > row)
    return (WsDisplaySpan){ .rows = { row, next->rows.first } };
  return (WsDisplaySpan){ { row, next->rows.end }, next->display };
}

int
ws_sheet_count_displayed_columns (const WsSheet *sheet)
{
  return sheet->displays != NULL ? (int) sheet->displays->len : 0;
}

GArray *
ws_sheet_get_display_spans (const WsSheet *sheet, int column)
{
  return column >= 0 && column < ws_sheet_count_displayed_columns (sheet)
             ? sheet->displays->pdata[column]
             : NULL;
}

WsDisplay
ws_sheet_get_display (const WsSheet *sheet, int column, WsRow row)
{
  return ws_display_spans_find (ws_sheet_get_display_spans (sheet, column), row).display;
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
ws_displays_copy (GPtrArray *displays)
{
  return displays != NULL ? g_ptr_array_copy (displays, spans_ref, NULL) : NULL;
}

void
ws_sheet_take_display_spans (WsSheet *sheet, int column, GArray *spans)
{
  if (spans->len == 0)
    g_clear_pointer (&spans, g_array_unref);
  if (spans == NULL && ws_sheet_get_display_spans (sheet, column) == NULL)
    return;
  if (sheet->displays == NULL)
    sheet->displays = g_ptr_array_new_with_free_func (spans_unref);
  if (column >= (int) sheet->displays->len)
    g_ptr_array_set_size (sheet->displays, column + 1);
  spans_unref (sheet->displays->pdata[column]);
  sheet->displays->pdata[column] = spans;
}

static void
append_unless_general (GArray *spans, WsRows rows, const WsDisplay *display)
{
  if (display->kind != WS_DISPLAY_GENERAL)
    ws_display_spans_append (spans, rows, display);
}

static void
append_slice (GArray *spans, const GArray *source, WsRows rows)
{
  for (WsDisplaySpan span; rows.first < rows.end; rows.first = span.rows.end) {
    span = ws_display_spans_find (source, rows.first);
    append_unless_general (spans, ws_rows_intersect (span.rows, rows), &span.display);
  }
}

static guint32
find_or_add (GArray *displays, const WsDisplay *display)
{
  for (guint i = 0; i < displays->len; i++) {
    if (ws_display_equal (&g_array_index (displays, WsDisplay, i), display))
      return i;
  }
  return g_array_append_vals (displays, display, 1)->len - 1;
}

GVariant *
ws_command_set_displays (int column, const GArray *spans)
{
  g_autoptr (GArray) displays = g_array_new (FALSE, FALSE, sizeof (WsDisplay));
  g_autofree StoredSpan *stored = g_new (StoredSpan, spans->len);
  g_autoptr (GString) text = g_string_new (NULL);
  GVariantBuilder texts;

  for (guint i = 0; i < spans->len; i++) {
    const WsDisplaySpan *span = &g_array_index (spans, WsDisplaySpan, i);

    stored[i] = (StoredSpan){ span->rows, find_or_add (displays, &span->display) };
  }
  g_variant_builder_init (&texts, G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < displays->len; i++) {
    ws_display_print (&g_array_index (displays, WsDisplay, i), g_string_truncate (text, 0));
    g_variant_builder_add (&texts, "s", text->str);
  }
  return g_variant_new ("(sv)", "set-number-formats",
                        g_variant_new ("(ias@a(iiu))", column, &texts,
                                       g_variant_new_fixed_array (G_VARIANT_TYPE ("(iiu)"), stored,
                                                                  spans->len, sizeof *stored)));
}

static WsDisplay *
parse_displays (const char *const *texts, gsize n_texts)
{
  g_autofree WsDisplay *displays = g_new (WsDisplay, n_texts + 1);

  for (gsize i = 0; i < n_texts; i++) {
    if (!ws_display_parse (texts[i], &displays[i]))
      return NULL;
  }
  return g_steal_pointer (&displays);
}

gboolean
ws_edit_set_displays (WsSheet *sheet, GVariant *arguments, GError **error)
{
  g_autofree const char **texts = NULL;
  g_autofree WsDisplay *displays = NULL;
  g_autoptr (GVariant) array = NULL;
  g_autoptr (GArray) spans = ws_display_spans_new ();
  const StoredSpan *stored;
  const GArray *old;
  gsize n_stored, n_texts;
  WsRow end = 0;
  int column;

  g_variant_get (arguments, "(i^a&s@a(iiu))", &column, &texts, &array);
  stored = g_variant_get_fixed_array (array, &n_stored, sizeof *stored);
  n_texts = g_strv_length ((char **) texts);
  displays = parse_displays (texts, n_texts);
  if (displays == NULL || column < 0 || column >= WS_MAX_COLUMNS)
    return ws_edit_refuse_command (error);
  old = ws_sheet_get_display_spans (sheet, column);
  for (gsize i = 0; i < n_stored; end = stored[i++].rows.end) {
    WsRows rows = stored[i].rows;

    if (rows.first < end || rows.end <= rows.first || rows.end > WS_MAX_ROWS ||
        stored[i].index >= n_texts)
      return ws_edit_refuse_command (error);
    append_slice (spans, old, (WsRows){ end, rows.first });
    append_unless_general (spans, rows, &displays[stored[i].index]);
  }
  append_slice (spans, old, (WsRows){ end, WS_MAX_ROWS });
  ws_sheet_take_display_spans (sheet, column, g_steal_pointer (&spans));
  return TRUE;
}

void
ws_edit_map_displays (WsSheet *sheet, WsBorderFunc move, gconstpointer data)
{
  for (int column = 0; column < ws_sheet_count_displayed_columns (sheet); column++) {
    const GArray *old = ws_sheet_get_display_spans (sheet, column);
    GArray *spans = ws_display_spans_new ();

    for (guint i = 0; old != NULL && i < old->len; i++) {
      WsDisplaySpan span = g_array_index (old, WsDisplaySpan, i);

      if (span.rows.first > 0)
        span.rows.first = move (span.rows.first, data);
      if (span.rows.end < WS_MAX_ROWS)
        span.rows.end = MIN (move (span.rows.end, data), WS_MAX_ROWS);
      ws_display_spans_append (spans, span.rows, &span.display);
    }
    ws_sheet_take_display_spans (sheet, column, spans);
  }
}

void
ws_edit_splice_displays (WsSheet *sheet, int at, int distance)
{
  int n_columns = ws_sheet_count_displayed_columns (sheet);

  if (at >= n_columns)
    return;
  g_ptr_array_remove_range (sheet->displays, at, CLAMP (-distance, 0, n_columns - at));
  for (int i = 0; i < distance; i++)
    g_ptr_array_insert (sheet->displays, at, NULL);
  g_ptr_array_set_size (sheet->displays, MIN ((int) sheet->displays->len, WS_MAX_COLUMNS));
}

static GArray *
reorder_spans (const GArray *old, WsRows rows, const guint32 *sources)
{
  GArray *spans = ws_display_spans_new ();

  append_slice (spans, old, (WsRows){ 0, rows.first });
  for (WsRow row = rows.first; row < rows.end; row++) {
    WsDisplaySpan span = ws_display_spans_find (old, rows.first + (WsRow) *sources++);

    append_unless_general (spans, (WsRows){ row, row + 1 }, &span.display);
  }
  append_slice (spans, old, (WsRows){ rows.end, WS_MAX_ROWS });
  return spans;
}

gboolean
ws_edit_reorder_displays (WsSheet *sheet, WsRows rows, const guint32 *sources, GError **error)
{
  for (int column = 0; column < ws_sheet_count_displayed_columns (sheet); column++) {
    const GArray *old = ws_sheet_get_display_spans (sheet, column);

    if (ws_display_spans_find (old, rows.first).rows.end >= rows.end)
      continue;
    if (!ws_memory_check (ws_rows_count (rows) * sizeof (WsDisplaySpan), error))
      return FALSE;
    ws_sheet_take_display_spans (sheet, column, reorder_spans (old, rows, sources));
  }
  return TRUE;
}
