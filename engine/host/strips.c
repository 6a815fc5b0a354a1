/* Dealing rows into strips and back, and the vector loops that merge summaries along them. */

#include "host/strips.h"

#include "functions/running.h"

/* Values change strips in squares of this side. */
#define SIDE 4

typedef WsValue Quad
    __attribute__ ((vector_size (SIDE * sizeof (WsValue)), aligned (8), may_alias));

/* No place depends on another. Told so, and that there are only whole vectors, the compiler makes
 * one version of a loop rather than four. */
#ifdef __clang__
#define INDEPENDENT _Pragma ("clang loop interleave_count(1)")
#else
#define INDEPENDENT _Pragma ("GCC ivdep")
#endif
#define WHOLE_VECTORS(n) (((gsize) (n) + WS_STRIP_VECTOR - 1) & -WS_STRIP_VECTOR)
#define FOR_PLACES(i, n) INDEPENDENT for (gsize (i) = 0; (i) < WHOLE_VECTORS (n); (i)++)

WS_FN void
transpose (WsValue *to, gsize to_stride, const WsValue *from, gsize from_stride)
{
  Quad a = *(const Quad *) from, b = *(const Quad *) (from + from_stride);
  Quad c = *(const Quad *) (from + 2 * from_stride), d = *(const Quad *) (from + 3 * from_stride);
  Quad ab_even = __builtin_shufflevector (a, b, 0, 4, 2, 6);
  Quad ab_odd = __builtin_shufflevector (a, b, 1, 5, 3, 7);
  Quad cd_even = __builtin_shufflevector (c, d, 0, 4, 2, 6);
  Quad cd_odd = __builtin_shufflevector (c, d, 1, 5, 3, 7);

  *(Quad *) to = __builtin_shufflevector (ab_even, cd_even, 0, 1, 4, 5);
  *(Quad *) (to + to_stride) = __builtin_shufflevector (ab_odd, cd_odd, 0, 1, 4, 5);
  *(Quad *) (to + 2 * to_stride) = __builtin_shufflevector (ab_even, cd_even, 2, 3, 6, 7);
  *(Quad *) (to + 3 * to_stride) = __builtin_shufflevector (ab_odd, cd_odd, 2, 3, 6, 7);
}

WS_VECTORISED void
ws_strips_pad (WsStrips *strips, WsRows rows)
{
  for (int strip = 0; strip < WS_FAN; strip++) {
    WsValue *last = &strips->at[strip][(rows.end - 1) / WS_FAN];

    strips->at[strip][rows.first / WS_FAN] = WS_BLANK;
    for (int i = 0; i <= WS_STRIP_VECTOR; i++)
      last[i] = WS_BLANK;
  }
}

WS_VECTORISED void
ws_strips_deal (WsStrips *strips, WsRows rows, const WsValue *values)
{
  gsize row = rows.first, end = rows.end;

  for (; row < end && row % WS_FAN != 0; row++)
    strips->at[row % WS_FAN][row / WS_FAN] = *values++;
  for (; row + SIDE * WS_FAN <= end; row += SIDE * WS_FAN, values += SIDE * WS_FAN) {
    for (int strip = 0; strip < WS_FAN; strip += SIDE)
      transpose (&strips->at[strip][row / WS_FAN], WS_STRIP_PLACES, values + strip, WS_FAN);
  }
  for (; row < end; row++)
    strips->at[row % WS_FAN][row / WS_FAN] = *values++;
}

WS_VECTORISED void
ws_strips_collect (const WsStrips *strips, int n_rows, WsValue *values)
{
  gsize row = 0, end = n_rows;

  for (; row + SIDE * WS_FAN <= end; row += SIDE * WS_FAN) {
    for (int strip = 0; strip < WS_FAN; strip += SIDE)
      transpose (values + row + strip, WS_FAN, &strips->at[strip][row / WS_FAN], WS_STRIP_PLACES);
  }
  for (; row < end; row++)
    values[row] = strips->at[row % WS_FAN][row / WS_FAN];
}

WS_FN ws_summary
load (int kind, const WsValue *words)
{
  return ws_summary_load (kind, words, WS_STRIP_PLACES);
}

WS_FN void
store (int kind, WsValue *words, ws_summary summary)
{
  ws_summary_store (kind, summary, words, WS_STRIP_PLACES);
}

WS_FN void
fill (int kind, WsValue *words, ws_summary summary, int n)
{
  FOR_PLACES (i, n)
    store (kind, words + i, summary);
}

WS_VECTORISED void
ws_summaries_fill (int kind, WsValue *words, const ws_summary *summary, int n)
{
  WS_WITH_CONSTANT_KIND (fill, kind, words, *summary, n);
}

void
ws_summaries_clear (int kind, WsValue *words, int n)
{
  ws_summary empty = ws_summary_empty (kind);

  ws_summaries_fill (kind, words, &empty, n);
}

WS_FN void
append (int kind, WsValue *restrict words, const WsValue *x, const WsValue *y, int n)
{
  FOR_PLACES (i, n)
    store (kind, words + i,
           ws_summary_merge (kind, load (kind, words + i), ws_summary_of (kind, x[i], y[i])));
}

WS_VECTORISED void
ws_summaries_append (int kind, WsValue *words, const WsValue *x, const WsValue *y, int n)
{
  WS_WITH_CONSTANT_KIND (append, kind, words, x, y, n);
}

WS_FN void
prepend (int kind, WsValue *restrict words, const WsValue *x, const WsValue *y, int n)
{
  FOR_PLACES (i, n)
    store (kind, words + i,
           ws_summary_merge (kind, ws_summary_of (kind, x[i], y[i]), load (kind, words + i)));
}

WS_VECTORISED void
ws_summaries_prepend (int kind, WsValue *words, const WsValue *x, const WsValue *y, int n)
{
  WS_WITH_CONSTANT_KIND (prepend, kind, words, x, y, n);
}

WS_FN void
merge (int kind, WsValue *words, const WsValue *a, const WsValue *b, int n)
{
  FOR_PLACES (i, n)
    store (kind, words + i, ws_summary_merge (kind, load (kind, a + i), load (kind, b + i)));
}

WS_VECTORISED void
ws_summaries_merge (int kind, WsValue *words, const WsValue *a, const WsValue *b, int n)
{
  WS_WITH_CONSTANT_KIND (merge, kind, words, a, b, n);
}

WS_FN void
fold (int kind, WsValue *restrict words, const WsStrips *x, const WsStrips *y, int n)
{
  FOR_PLACES (i, n) {
    ws_summary summary = ws_summary_empty (kind);

    for (gsize strip = 0; strip < WS_FAN; strip++)
      summary =
          ws_summary_merge (kind, summary, ws_summary_of (kind, x->at[strip][i], y->at[strip][i]));
    store (kind, words + i, summary);
  }
}

WS_VECTORISED void
ws_summaries_fold (int kind, WsValue *words, const WsStrips *x, const WsStrips *y, int n)
{
  WS_WITH_CONSTANT_KIND (fold, kind, words, x, y, n);
}
