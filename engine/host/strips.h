/* Rows dealt out into WS_FAN strips, like cards: strip p holds the p-th row of each leaf of a tree.
 * A leaf's rows must be merged one after another, but a loop along a strip takes that step for many
 * leaves at once, and so vectorises. */

#pragma once

#include "functions/kernels.h"
#include "host/machine.h"

/* A loop along a strip takes whole vectors of this many places, so it may pass the end. */
#define WS_STRIP_VECTOR 8

/* A block's leaves, and a parent's on either side. */
#define WS_STRIP_LEAVES (WS_BLOCK_ROWS / WS_FAN + 2 * WS_FAN)
#define WS_STRIP_PLACES (WS_STRIP_LEAVES + WS_STRIP_VECTOR)

typedef struct {
  _Alignas(64) WsValue at[WS_FAN][WS_STRIP_PLACES];
} WsStrips;

/* One for each place of a strip. Their words are WS_STRIP_PLACES apart. */
typedef struct {
  _Alignas(64) WsValue words[WS_MAX_SUMMARY_WORDS * WS_STRIP_PLACES];
} WsSummaries;

static inline int
ws_strips_count_places (int n_rows)
{
  return (n_rows + WS_FAN - 1) / WS_FAN;
}

/* Blanks what dealing `rows` leaves of their first and last place, and a vector beyond. In these
 * three, rows count from the first of place 0. */
void ws_strips_pad (WsStrips *strips, WsRows rows);
void ws_strips_deal (WsStrips *strips, WsRows rows, const WsValue *values);
void ws_strips_collect (const WsStrips *strips, int n_rows, WsValue *values);

/* Asks for one of WS_FAN parts of `values`. Called once a strip, it lets memory work meanwhile. */
static inline void
ws_strips_prefetch (const WsValue *values, int n_rows, int strip)
{
  int n_places = ws_strips_count_places (n_rows);

  for (int i = 0; i < n_places; i += WS_STRIP_VECTOR)
    __builtin_prefetch (values + strip * n_places + i);
}

/* In the rest, `words` point at some place of a WsSummaries, and `n` counts places from there. */
void ws_summaries_fill (int kind, WsValue *words, const ws_summary *summary, int n);
void ws_summaries_clear (int kind, WsValue *words, int n);

/* Each merges one element, after or before those that it has. */
void ws_summaries_append (int kind, WsValue *words, const WsValue *x, const WsValue *y, int n);
void ws_summaries_prepend (int kind, WsValue *words, const WsValue *x, const WsValue *y, int n);

/* `words` may be the same as `a`. */
void ws_summaries_merge (int kind, WsValue *words, const WsValue *a, const WsValue *b, int n);

/* Of all the rows of each place. */
void ws_summaries_fold (int kind, WsValue *words, const WsStrips *x, const WsStrips *y, int n);

WS_FN ws_summary
ws_summaries_get (int kind, const WsSummaries *summaries, int place)
{
  return ws_summary_load (kind, summaries->words + place, WS_STRIP_PLACES);
}

WS_FN void
ws_summaries_set (int kind, WsSummaries *summaries, int place, ws_summary summary)
{
  ws_summary_store (kind, summary, summaries->words + place, WS_STRIP_PLACES);
}

/* Of the places from `first` to `last`, merged from the left. */
WS_FN ws_summary
ws_summaries_total (int kind, const WsSummaries *summaries, int first, int last)
{
  ws_summary total = ws_summary_empty (kind);

  for (int place = first; place <= last; place++)
    total = ws_summary_merge (kind, total, ws_summaries_get (kind, summaries, place));
  return total;
}
