/* The bars of a bar chart or a histogram: a row of groups, each with a bar for every series. */

#pragma once

#include "chart/chart.h"

#define WS_MAX_BAR_GROUPS 120

typedef struct {
  int n_groups;
  double heights[WS_MAX_BAR_GROUPS][WS_CHART_MAX_SERIES]; /* finite, or NaN where there is none */
  WsBounds span;                                          /* of the heights, and 0 */
  char *labels[WS_MAX_BAR_GROUPS];                        /* of a bar chart's groups */
  WsBounds edges;                                         /* of a histogram's first and last bin */
  char *note; /* what a bar stands for, unless it is one cell */
} WsBars;

/* A group for each row. With too many rows, the sums for each value of the X column; with too many
 * of those, the means of consecutive rows. */
WsBars *ws_bars_new (const WsChart *chart);

/* Bins of one round width, which hold their lower edge but not their upper. */
WsBars *ws_bars_new_histogram (const WsChart *chart);

void ws_bars_free (WsBars *bars);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsBars, ws_bars_free)
