/* What a device may compute in single precision, and what has to stay exact. */

#pragma once

#include "plan/graph.h"

/* How a graph for single precision learns which cells hold dates or times. */
struct WsNarrowing {
  gboolean (*holds_date) (gpointer data, int column, WsRow row);
  gpointer data;
};

/* Sets the run's obstacle if its code needs doubles, and appends to `keys` a WsArea for each range
 * that it has to read exactly. */
void ws_narrowing_assess (const WsNarrowing *narrowing, WsGraphRun *run, const WsCode *code,
                          GArray *keys);

/* Makes all runs exact that those areas depend on. It empties `keys`. */
void ws_graph_keep_exact (WsGraph *graph, GArray *keys);
