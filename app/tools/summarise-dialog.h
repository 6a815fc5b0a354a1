/* Asks what to total, and by which column. Its response to go on is "apply". */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_SUMMARISE_DIALOG (ws_summarise_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WsSummariseDialog, ws_summarise_dialog, WS, SUMMARISE_DIALOG,
                      AdwMessageDialog)

/* `names` are those of the columns from `first_column` on. */
AdwMessageDialog *ws_summarise_dialog_new (GListModel *names, int first_column,
                                           const WsGrouping *suggested);

WsGrouping ws_summarise_dialog_get_grouping (WsSummariseDialog *self);
