/* The numbers of a range in order of size. It can also give the k-th smallest of any run of its
 * rows in logarithmic time, so one ranking serves every window of a rolling or running median. */

#pragma once

#include "functions/order/walk.h"

typedef struct WsRanking WsRanking;

/* The numbers in some rows, counted in the order of their cells. */
typedef struct {
  guint32 first, end;
} WsRankedStretch;

/* NULL if there is not enough memory. Without `for_stretches` it serves only the whole range. */
WsRanking *ws_ranking_new (const WsInputs *inputs, const WsArgument *range, gboolean for_stretches);
void ws_ranking_free (WsRanking *ranking);

/* Finds the numbers in `rows` of the range. Gives the first error there, or 0. */
WsValue ws_ranking_find (const WsRanking *ranking, WsRows rows, WsRankedStretch *stretch);

/* The number of the stretch that has `n_smaller` before it. */
double ws_ranking_get (const WsRanking *ranking, WsRankedStretch stretch, guint32 n_smaller);
