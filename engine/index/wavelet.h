/* A wavelet matrix: of any stretch of a list of numbers, it counts those below a limit in one step
 * for each of their bits. It takes a quarter of a byte for each of those bits. */

#pragma once

#include <glib.h>

typedef struct WsWavelet WsWavelet;

WsWavelet *ws_wavelet_new (const guint32 *numbers, guint32 count);
void ws_wavelet_free (WsWavelet *wavelet);

typedef struct {
  guint32 first, end, limit;
  guint32 count; /* the answer; the stretch is used up for it */
} WsWaveletQuestion;

/* They go down the levels together, so that their cache misses overlap. */
void ws_wavelet_count_below (const WsWavelet *wavelet, WsWaveletQuestion *questions, int count);

/* The number of that stretch which has `n_smaller` before it in their order. */
guint32 ws_wavelet_select (const WsWavelet *wavelet, guint32 first, guint32 end, guint32 n_smaller);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsWavelet, ws_wavelet_free)
