/* Asks each row for its origin, as sorting may have put those in any order. */

#include "tools/ragged.h"

#include "formats/source-private.h"

gboolean
ws_is_ragged_row (const WsSheet *sheet, const WsSource *source, WsRow row)
{
  return ws_row_set_contains (ws_source_get_ragged_rows (source),
                              ws_sheet_get_row_origin (sheet, row));
}

WsRow
ws_find_ragged_row (const WsSheet *sheet, const WsSource *source, WsRow row)
{
  const WsRowSet *ragged = ws_source_get_ragged_rows (source);
  WsRow n_rows = ws_sheet_get_n_rows (sheet);

  for (WsRow i = 0; i < n_rows && ragged->n_ranges > 0; i++) {
    row = row + 1 < n_rows ? row + 1 : 0;
    if (ws_is_ragged_row (sheet, source, row) &&
        !ws_row_mask_has (ws_sheet_get_hidden (sheet), row))
      return row;
  }
  return -1;
}
