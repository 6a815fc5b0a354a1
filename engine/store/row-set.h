/* A set of rows, kept as sorted ranges that neither overlap nor touch. Zeroed, it is empty. */

#pragma once

#include "store/value.h"

typedef struct {
  WsRows *ranges;
  guint n_ranges, capacity;
} WsRowSet;

void ws_row_set_clear (WsRowSet *set);
WsRowSet ws_row_set_copy (const WsRowSet *set);
void ws_row_set_add (WsRowSet *set, WsRows rows);
void ws_row_set_add_all (WsRowSet *set, const WsRowSet *other);
void ws_row_set_remove (WsRowSet *set, WsRows rows);
gboolean ws_row_set_overlaps (const WsRowSet *set, WsRows rows);
gboolean ws_row_set_contains (const WsRowSet *set, WsRow row);

WsRow ws_row_set_count_in (const WsRowSet *set, WsRows within);

/* The first stretch of `within` that is in the set; empty if there is none. */
WsRows ws_row_set_first_in (const WsRowSet *set, WsRows within);

/* Among items of `size` bytes that start with their WsRows, in order: the index of the first that
 * ends after `row`, or `n_items`. */
static inline guint
ws_rows_search (const void *items, guint n_items, gsize size, WsRow row)
{
  guint low = 0, high = n_items;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (((const WsRows *) ((const char *) items + middle * size))->end > row)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsRowSet, ws_row_set_clear)
