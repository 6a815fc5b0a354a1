/* A run's generated source and build log. */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_SOURCE_WINDOW (ws_source_window_get_type ())
G_DECLARE_FINAL_TYPE (WsSourceWindow, ws_source_window, WS, SOURCE_WINDOW, AdwWindow)

/* The run must have a listing. */
void ws_source_window_present (GtkWindow *parent, const char *title, const WsRunReport *run);
