/* The bar under the grid: how many rows there are, and figures about the selection. A child that is
 * added to it stands at its end, and gets the room that they leave. */

#pragma once

#include "app/shell.h"

#define WS_TYPE_STATUS_BAR (ws_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsStatusBar, ws_status_bar, WS, STATUS_BAR, GtkWidget)

void ws_status_bar_set_shell (WsStatusBar *self, WsShell *shell);
