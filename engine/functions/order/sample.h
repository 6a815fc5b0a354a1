/* The numbers of a call's inputs in order of size. The largest range comes from a ranking that all
 * rows share, and the others are sorted for each row. */

#pragma once

#include "functions/order/ranking.h"

/* It lives in the call's memo, so it starts zeroed. */
typedef struct {
  WsValue error; /* the first, or 0; nothing else is then of use */
  gint64 count;
  gboolean is_unchanged; /* since the row before */

  const WsRanking *ranking;
  WsRankedStretch stretch;
  GArray *others;

  /* What `ranking` is of. */
  struct WsRankingKey {
    WsArea area;
    gint32 skips, for_stretches;
  } key;
  const WsArgument *ranked;
  WsRanking *own_ranking;
} WsSample;

void ws_sample_take (WsSample *sample, const WsInputs *inputs);
void ws_sample_clear (WsSample *sample);

/* The number that has `n_smaller` before it. */
double ws_sample_get (const WsSample *sample, gint64 n_smaller);
