/* How the engine makes masks, and walks them by words or stretches. */

#pragma once

#include "store/row-mask.h"

#define WS_MASK_WORD_ROWS 64

static inline gsize
ws_mask_count_words (WsRow n_rows)
{
  return ((gsize) n_rows + WS_MASK_WORD_ROWS - 1) / WS_MASK_WORD_ROWS;
}

static inline void
ws_mask_words_add (guint64 *words, WsRow row)
{
  words[row / WS_MASK_WORD_ROWS] |= G_GUINT64_CONSTANT (1) << (row % WS_MASK_WORD_ROWS);
}

/* Takes `words`, which come from g_new(). Row r is bit r % 64 of word r / 64, and rows past the
 * words are outside the set. NULL if no bit is set. */
WsRowMask *ws_row_mask_new (guint64 *words, gsize n_words);

/* Up to the last word that has a row. */
gsize ws_row_mask_get_n_words (const WsRowMask *mask);
guint64 ws_row_mask_get_word (const WsRowMask *mask, gsize index);

/* The first stretch of `within` that is in the set, or outside it; empty if there is none. */
WsRows ws_row_mask_first_in (const WsRowMask *mask, WsRows within);
WsRows ws_row_mask_first_out (const WsRowMask *mask, WsRows within);

/* For commands: a floating "at". Reading gives NULL for the empty set, and drops rows past
 * WS_MAX_ROWS. */
GVariant *ws_row_mask_serialize (const WsRowMask *mask);
WsRowMask *ws_row_mask_deserialize (GVariant *words);

gboolean ws_row_mask_equal (const WsRowMask *a, const WsRowMask *b);
