/* A chart as a file: dark on white, whatever the window's colours and size. */

#pragma once

#include "app/chart/paint.h"

typedef enum {
  WS_CHART_PNG,
  WS_CHART_SVG,
} WsChartFileType;

/* The file is replaced only once the new one is whole. */
void ws_chart_export_async (WsModel *model, const WsChartOrder *order, GFile *file,
                            WsChartFileType type, GAsyncReadyCallback callback, gpointer user_data);
gboolean ws_chart_export_finish (WsModel *model, GAsyncResult *result, GError **error);
