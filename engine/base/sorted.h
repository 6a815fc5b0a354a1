/* Searching numbers that are in order. */

#pragma once

#include <glib.h>

/* How many of them are less than `limit`. */
static inline guint32
ws_count_below (const guint32 *sorted, guint32 length, guint32 limit)
{
  guint32 low = 0;

  while (low < length) {
    guint32 middle = low + (length - low) / 2;

    if (sorted[middle] < limit)
      low = middle + 1;
    else
      length = middle;
  }
  return low;
}
