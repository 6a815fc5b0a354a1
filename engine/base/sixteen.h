/* Sixteen bytes that are compared at once. */

#pragma once

#include <glib.h>

typedef signed char WsSixteen __attribute__ ((vector_size (16)));

/* The place of the first byte for which a comparison held; 16 if there is none. */
static inline guint
ws_sixteen_find_first (WsSixteen found)
{
  typedef guint64 Words __attribute__ ((vector_size (16)));
  guint64 low = GUINT64_FROM_LE (((Words) found)[0]), high = GUINT64_FROM_LE (((Words) found)[1]);

  if ((low | high) == 0)
    return sizeof found;
  return (low == 0) * sizeof low + __builtin_ctzll (low != 0 ? low : high) / 8;
}
