/* Walks the points of one series of a chart, some at a time. */

#pragma once

#include "calc/visible.h"
#include "chart/chart.h"

typedef struct {
  int count;
  double x[WS_VISIBLE_BLOCK_ROWS], y[WS_VISIBLE_BLOCK_ROWS];

  const WsChart *chart;
  WsRow next;
  WsVisible x_cells, y_cells;
} WsPoints;

void ws_points_init (WsPoints *points, const WsChart *chart, int column);
gboolean ws_points_next (WsPoints *points);
