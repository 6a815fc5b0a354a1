/* Asks where to split a column, and shows what that gives. Its response to go on is "apply". */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_SPLIT_DIALOG (ws_split_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WsSplitDialog, ws_split_dialog, WS, SPLIT_DIALOG, AdwMessageDialog)

/* It takes `samples`, the texts of the column's first cells. */
AdwMessageDialog *ws_split_dialog_new (const char *column_name, GStrv samples);

/* Its separator is the dialog's. */
WsSplit ws_split_dialog_get_split (WsSplitDialog *self);
