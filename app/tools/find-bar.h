/* Find and replace. It moves the cursor from match to match, and has the grid highlight them. */

#pragma once

#include <adwaita.h>

#include "app/shell.h"

#define WS_TYPE_FIND_BAR (ws_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsFindBar, ws_find_bar, WS, FIND_BAR, AdwBin)

void ws_find_bar_set_shell (WsFindBar *self, WsShell *shell);
