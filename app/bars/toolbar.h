/* The menus and buttons for working on a sheet. It only names the window's actions. */

#pragma once

#include <adwaita.h>

#define WS_TYPE_TOOLBAR (ws_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (WsToolbar, ws_toolbar, WS, TOOLBAR, AdwBin)
