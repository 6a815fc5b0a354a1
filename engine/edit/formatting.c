/* Makes and applies "set-number-formats", and decides when a column is also saved another way. */

#include "edit/formatting.h"

#include "edit/batch.h"
#include "edit/edit.h"
#include "store/row-mask-private.h"
#include "workbook/format-spans.h"

typedef struct {
  WsRows rows;
  guint32 index;
} StoredSpan;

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
  return ws_command_new ("set-number-formats",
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
    ws_format_spans_append_slice (spans, old, (WsRows){ end, rows.first }, 0);
    if (number_formats[stored[i].index].kind != WS_FORMAT_GENERAL)
      ws_format_spans_append (spans, rows, &number_formats[stored[i].index]);
  }
  ws_format_spans_append_slice (spans, old, (WsRows){ end, WS_MAX_ROWS }, 0);
  ws_number_formats_take (sheet->number_formats, column, g_steal_pointer (&spans));
  return TRUE;
}

static GArray *
list_spans (const WsRowMask *hidden, WsRows rows, const WsNumberFormat *number_format)
{
  GArray *spans = ws_format_spans_new ();

  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    part = ws_row_mask_first_out (hidden, rows);
    ws_format_spans_append (spans, part, number_format);
  }
  return spans;
}

static gboolean
takes_style (const WsSheet *sheet, int column, const WsNumberFormat *number_format)
{
  const WsSheetColumn *cells = ws_sheet_get_column (sheet, column);
  WsNumberStyle style = ws_number_format_get_style (number_format);

  if (column >= ws_sheet_get_n_columns (sheet) || cells->format.type == WS_COLUMN_TEXT ||
      style == cells->format.style)
    return FALSE;
  if (style == WS_STYLE_GENERAL &&
      (number_format->kind != WS_FORMAT_GENERAL || !cells->format_chosen))
    return FALSE;
  return cells->origin < 0 || !ws_column_has_other_numbers (cells->inputs, (WsRows){ 0 }, NULL);
}

GVariant *
ws_formatting_make_command (WsSheet *sheet, WsArea area, const WsNumberFormat *number_format)
{
  gboolean whole_columns = ws_rows_count (area.rows) == WS_MAX_ROWS;
  g_autoptr (GArray) spans =
      list_spans (whole_columns ? NULL : ws_sheet_get_hidden (sheet), area.rows, number_format);
  g_autoptr (GPtrArray) commands = ws_commands_new ();

  if (area.end_column - area.first_column == WS_MAX_COLUMNS)
    area.end_column =
        MAX (ws_sheet_get_n_columns (sheet), ws_sheet_count_formatted_columns (sheet));
  for (int column = area.first_column; column < area.end_column; column++) {
    if (number_format->kind != WS_FORMAT_GENERAL ||
        ws_sheet_get_format_spans (sheet, column) != NULL)
      ws_commands_add (commands, ws_command_set_number_formats (column, spans));
    if (whole_columns && takes_style (sheet, column, number_format)) {
      WsColumnFormat format = ws_column_format_with_style (
          &ws_sheet_get_column (sheet, column)->format, ws_number_format_get_style (number_format));

      ws_commands_add (commands, ws_command_set_format (column, &format));
    }
  }
  return ws_commands_join (commands);
}
