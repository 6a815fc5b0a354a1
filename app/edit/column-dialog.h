/* Asks for the name and the formula of a new column.
 *
 * Signals:
 *   chosen (const char *name, const char *formula)  the formula is sound, and that of the first
 * data row; the dialog closes */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_COLUMN_DIALOG (ws_column_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WsColumnDialog, ws_column_dialog, WS, COLUMN_DIALOG, AdwWindow)

/* `cells` are those beside `table` that the formula is to fill. */
GtkWindow *ws_column_dialog_new (const WsSheet *sheet, WsTable table, WsArea cells);
