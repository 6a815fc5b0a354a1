/* Without a filter the values are read in place; with one they are masked into the scratch. */

#include "calc/visible.h"

#include "store/row-mask-private.h"

void
ws_visible_init (WsVisible *self, const WsResults *results, int column)
{
  self->column = ws_results_get_column (results, column);
  self->hidden = ws_sheet_get_hidden (ws_results_get_sheet (results));
}

const WsValue *
ws_visible_read (WsVisible *self, WsRows rows)
{
  const WsValue *values = ws_column_read (self->column, rows, self->scratch);
  guint64 word = 0;

  if (self->hidden == NULL)
    return values;
  for (WsRow row = rows.first; row < rows.end; row++) {
    if (row == rows.first || row % WS_MASK_WORD_ROWS == 0)
      word = ws_row_mask_get_word (self->hidden, row / WS_MASK_WORD_ROWS);
    self->scratch[row - rows.first] =
        ws_select ((word >> (row % WS_MASK_WORD_ROWS)) & 1, WS_BLANK, values[row - rows.first]);
  }
  return self->scratch;
}
