/* A window's chart, under a bar with its choices. It is hidden while there is none. Its buttons use
 * the window's actions win.export-chart and win.close-chart. */

#pragma once

#include "app/chart/chart-view.h"

#define WS_TYPE_CHART_PANE (ws_chart_pane_get_type ())
G_DECLARE_FINAL_TYPE (WsChartPane, ws_chart_pane, WS, CHART_PANE, GtkBox)

/* The chart stays if the document is the same file, read in another way. */
void ws_chart_pane_set_document (WsChartPane *self, WsDocument *document);

void ws_chart_pane_open (WsChartPane *self, const WsChartSpec *spec);
WsChartView *ws_chart_pane_get_view (WsChartPane *self);
