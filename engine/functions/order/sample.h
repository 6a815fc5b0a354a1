/* The numbers of a call's inputs in order of size. A range that many rows read comes from a
 * ranking; from all else the wanted numbers are selected anew for each row. */

#pragma once

#include "functions/order/bracket.h"
#include "functions/order/ranking.h"

/* It lives in the call's memo, so it starts zeroed. */
typedef struct {
  WsValue error; /* the first, or 0; nothing else is then of use */
  gint64 count;
  gboolean is_unchanged; /* since the row before */

  const WsRanking *ranking; /* or NULL */
  WsRankedStretch stretch;
  WsRankCursor cursor;
  WsSelection others;

  /* Very many numbers stay in their cells, unless several of them are asked for. */
  WsInputs inputs;
  guint n_brackets_left; /* 0 if they are not in place */
  WsBracket bracket;

  /* What `ranking` is of. */
  struct WsRankingKey {
    WsArea area;
    gint32 skips, for_stretches;
  } key;
  const WsArgument *ranked;
  WsRanking *own_ranking;
  gint64 debt; /* uses that its own rankings have fallen short by */
} WsSample;

/* The inputs must last for as long as the sample is asked. */
void ws_sample_take (WsSample *sample, const WsInputs *inputs);
void ws_sample_clear (WsSample *sample);

/* For asking many times. The first takes the numbers where they are, and fails if they are few. The
 * second readies `n_asks` of those that have from `first` to `last` before them, and fails if a
 * ranking would be quicker. */
gboolean ws_sample_take_in_place (WsSample *sample, const WsInputs *inputs);
gboolean ws_sample_expect (WsSample *sample, gint64 first, gint64 last, int n_asks);

/* The number that has `n_smaller` before it. */
double ws_sample_get (WsSample *sample, gint64 n_smaller);

gint64 ws_sample_count_below (WsSample *sample, double limit);
