/* Keeps a chart on its cells while a model's rows and columns are inserted and deleted, and while
 * that is undone and redone. It has to see all the edits, also those from before the chart. */

#pragma once

#include "model/model.h"
#include "workbook/chart-spec.h"

typedef struct WsChartTracker WsChartTracker;

WsChartTracker *ws_chart_tracker_new (WsModel *model);
void ws_chart_tracker_free (WsChartTracker *tracker);

/* The tracker's own, for the caller to change. It is up to date for any handler of "edited" that
 * was connected after the tracker was made. */
WsChartSpec *ws_chart_tracker_get_spec (WsChartTracker *tracker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsChartTracker, ws_chart_tracker_free)
