/* Asks which columns make a row a duplicate. Its response to go on is "apply". */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_DUPLICATES_DIALOG (ws_duplicates_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WsDuplicatesDialog, ws_duplicates_dialog, WS, DUPLICATES_DIALOG,
                      AdwMessageDialog)

/* `names` are those of the columns of `body`. The `selected` ones start out chosen; for a single
 * cell all do, which deletes the least. */
AdwMessageDialog *ws_duplicates_dialog_new (GListModel *names, WsArea body, WsArea selected);

/* A new array of int. */
GArray *ws_duplicates_dialog_get_columns (WsDuplicatesDialog *self);
