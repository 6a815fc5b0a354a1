/* Chooses between deleting a block of rows and dropping scattered ones. */

#include "edit/rows.h"

#include "edit/command.h"
#include "store/row-mask-private.h"

GVariant *
ws_rows_make_deletion (const WsSheet *sheet, WsRows rows)
{
  const WsRowMask *hidden = ws_sheet_get_hidden (sheet);
  g_autoptr (WsRowMask) visible = NULL;
  guint64 *words;

  if (ws_row_mask_count (hidden, rows) == 0)
    return ws_command_delete_rows (rows);
  rows.end = MIN (rows.end, ws_sheet_get_n_rows (sheet));
  words = g_new0 (guint64, ws_mask_count_words (rows.end));
  for (WsRow row = rows.first; row < rows.end; row++) {
    if (!ws_row_mask_has (hidden, row))
      ws_mask_words_add (words, row);
  }
  visible = ws_row_mask_new (words, ws_mask_count_words (rows.end));
  return ws_command_drop_rows (visible);
}
