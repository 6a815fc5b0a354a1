/* What a device may compute in single precision, and what has to stay exact. */

#pragma once

#include "plan/graph.h"

typedef struct {
  /* The function of kernels/single.cl that checks each argument, or each cell of an aggregate. NULL
   * if the function does no arithmetic, and so is exact. */
  const char *fit;
  const char *first_fit; /* for the first argument, if that has another */
} WsSingleForm;

/* NULL if floats would not give trustworthy results. */
const WsSingleForm *ws_function_get_single_form (const WsFunction *function);

/* Whether the aggregate only counts, so that it is exact as far as a float counts. */
gboolean ws_aggregate_only_counts (const WsFunction *aggregate);

/* How a graph for single precision learns which cells hold dates or times. */
struct WsNarrowing {
  gboolean (*holds_date) (gconstpointer data, int column, WsRow row);
  gconstpointer data;
};

/* Sets the run's obstacle if its code needs doubles, and appends to `keys` a WsArea for each range
 * that it has to read exactly. */
void ws_narrowing_assess (const WsNarrowing *narrowing, WsGraphRun *run, const WsCode *code,
                          GArray *keys);

/* Makes all runs exact that those areas depend on. It empties `keys`. */
void ws_graph_keep_exact (WsGraph *graph, GArray *keys);
