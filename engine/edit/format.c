/* Edits of a column's format. */

#include "edit/edit.h"
#include "text/field-scan.h"

/* The first stretch of `rows` that holds numbers, or part of it; empty if there is none. */
static WsRows
find_numbers (const WsColumn *inputs, WsRows rows)
{
  for (WsRow end; rows.first < rows.end; rows.first = end) {
    const WsValue *values = ws_column_peek (inputs, rows.first, &end);
    WsRow first = 0, last, count;

    end = MIN (end, rows.end);
    count = values != NULL ? end - rows.first : 0;
    while (first < count && !ws_is_number (values[first]))
      first++;
    for (last = first; last < count && ws_is_number (values[last]);)
      last++;
    if (first < last)
      return (WsRows){ rows.first + first, rows.first + last };
  }
  return (WsRows){ rows.end, rows.end };
}

static gboolean
has_numbers (const WsColumn *inputs, WsRows rows)
{
  return ws_rows_count (find_numbers (inputs, rows)) > 0;
}

void
ws_edit_adopt_style (WsSheet *sheet, int column, WsRows rows, WsNumberStyle style)
{
  const WsSheetColumn *source = ws_sheet_get_column (sheet, column);
  WsColumnFormat format;

  if (style == WS_STYLE_GENERAL || style == source->format.style || source->format_chosen ||
      source->format.type == WS_COLUMN_TEXT ||
      has_numbers (source->inputs, (WsRows){ 0, rows.first }) ||
      has_numbers (source->inputs, (WsRows){ rows.end, sheet->n_rows }))
    return;
  format = ws_column_format_with_style (&source->format, style);
  ws_sheet_edit_column (sheet, column)->format = format;
}

gboolean
ws_column_has_other_numbers (const WsColumn *column, WsRows rows, const WsRowMask *hidden)
{
  for (WsRow first = 0, end; first < ws_column_get_n_rows (column); first = end) {
    const WsValue *values = ws_column_peek (column, first, &end);

    for (WsRow row = first; values != NULL && row < end; row++) {
      if (ws_is_number (values[row - first]) &&
          (row < rows.first || row >= rows.end || ws_row_mask_has (hidden, row)))
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
ws_sheet_has_codes (const WsSheet *sheet, int column, WsRows ignored)
{
  const WsColumn *inputs = ws_sheet_get_column (sheet, column)->inputs;

  for (WsRow row = 0; row < ws_column_get_n_rows (inputs); row++) {
    WsValue value = ws_column_get (inputs, row);
    WsText text;

    if (!ws_is_text (value) ||
        (row >= ignored.first && row < ignored.end && !ws_row_mask_has (sheet->hidden, row)))
      continue;
    text = ws_strings_get (sheet->strings, value);
    if (ws_field_may_be_value (text.bytes, text.length))
      return TRUE;
  }
  return FALSE;
}

void
ws_edit_adopt_format (WsSheet *sheet, int column, const WsColumnFormat *format)
{
  WsSheetColumn *target;

  if (column >= ws_sheet_get_n_columns (sheet) ||
      ws_sheet_get_column (sheet, column)->format_chosen)
    return;
  target = ws_sheet_edit_column (sheet, column);
  target->format.style = format->style;
  if (target->origin < 0 ||
      (target->format.type == WS_COLUMN_TEXT && !ws_sheet_has_codes (sheet, column, (WsRows){ 0 })))
    target->format.type = format->type;
}

static void
mark_numbers_edited (WsSheetColumn *target)
{
  for (WsRows numbers = find_numbers (target->inputs, WS_ALL_ROWS); ws_rows_count (numbers) > 0;
       numbers = find_numbers (target->inputs, (WsRows){ numbers.end, WS_MAX_ROWS }))
    ws_row_set_add (&target->edited, numbers);
}

void
ws_edit_set_format (WsSheet *sheet, int column, const WsColumnFormat *format)
{
  WsSheetColumn *target = ws_sheet_edit_column (sheet, column);
  WsColumnFormat old = target->format;

  target->format = *format;
  target->format_chosen = TRUE;
  if (target->origin >= 0) {
    target->format.type = old.type;
    target->format.rounds_long_integers = old.rounds_long_integers;
  }
  if (format->decimal_comma != old.decimal_comma || format->date_order != old.date_order)
    mark_numbers_edited (target);
}
