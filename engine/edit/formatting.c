#include "edit/formatting.h"

#include "clipboard/strip.h"
#include "edit/command.h"

static GArray *
list_spans (const WsRowMask *hidden, WsRows rows, const WsNumberFormat *number_format)
{
  GArray *spans = ws_format_spans_new ();

  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    part = ws_row_mask_first_out (hidden, rows);
    if (ws_rows_count (part) == 0)
      break;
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
