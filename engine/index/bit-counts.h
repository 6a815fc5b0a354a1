/* A list of bits that tells at once how many are set before any of them. */

#pragma once

#include <glib.h>

#define WS_COUNTED_BITS 32

/* A list of `count` bits has count / WS_COUNTED_BITS + 1 of these. */
typedef struct {
  guint32 bits;
  guint32 n_before; /* the ones in earlier words */
} WsCountedBits;

/* The compiler's own count is a call, unless the processor is known. */
static inline guint32
ws_count_ones_before (const WsCountedBits *words, guint32 end)
{
  WsCountedBits word = words[end / WS_COUNTED_BITS];
  guint32 bits = word.bits & ((1U << end % WS_COUNTED_BITS) - 1);

  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return word.n_before + (((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}
