/* Times a sheet on the host and on each device, and shows the times as bars. */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_COMPARISON_WINDOW (ws_comparison_window_get_type ())
G_DECLARE_FINAL_TYPE (WsComparisonWindow, ws_comparison_window, WS, COMPARISON_WINDOW, AdwWindow)

/* It starts at once, and stops when it is closed. */
void ws_comparison_window_present (GtkWindow *parent, WsWorkbook *workbook, GPtrArray *devices);
