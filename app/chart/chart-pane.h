/* A window's chart, under a bar with its choices. It is hidden while there is none. */

#pragma once

#include "app/chart/chart-view.h"
#include "app/shell.h"

#define WS_TYPE_CHART_PANE (ws_chart_pane_get_type ())
G_DECLARE_FINAL_TYPE (WsChartPane, ws_chart_pane, WS, CHART_PANE, GtkBox)

void ws_chart_pane_set_shell (WsChartPane *self, WsShell *shell);
