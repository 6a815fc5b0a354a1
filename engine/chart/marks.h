/* The points of a line or scatter chart, reduced to no more than its pixels can show. Places run
 * from 0 to 1 along each axis, upwards for y. */

#pragma once

#include "chart/chart.h"

typedef struct {
  float x, y;
} WsSpot;

/* The points within one column of pixels. */
typedef struct {
  WsSpot first, last; /* by x, then by row */
  float low, high;
  WsRow n_points;
} WsStroke;

/* `width` of them, some perhaps with no points. */
WsStroke *ws_chart_trace (const WsChart *chart, int series, const WsAxis *x, const WsAxis *y,
                          int width);

/* Every point of a short series. */
GArray *ws_chart_list_spots (const WsChart *chart, int series, const WsAxis *x, const WsAxis *y);

/* How many points lie in each of `width` times `height` cells, by rows from the top. */
guint32 *ws_chart_count_density (const WsChart *chart, int series, const WsAxis *x, const WsAxis *y,
                                 int width, int height);
