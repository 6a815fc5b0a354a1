/* Ranges are found by binary search, and merged or split in place. */

#include "store/row-set.h"

#include <string.h>

#define FEW_RANGES 16

/* The index of the first range that ends after `row`. */
static guint
search (const WsRowSet *set, WsRow row)
{
  return ws_rows_search (set->ranges, set->n_ranges, sizeof (WsRows), row);
}

static void
splice (WsRowSet *set, guint first, guint end, const WsRows *added, guint n_added)
{
  guint n_ranges = set->n_ranges - (end - first) + n_added;

  if (n_ranges > set->capacity) {
    set->capacity = 2 * n_ranges;
    set->ranges = g_renew (WsRows, set->ranges, set->capacity);
  }
  memmove (set->ranges + first + n_added, set->ranges + end,
           (set->n_ranges - end) * sizeof (WsRows));
  memcpy (set->ranges + first, added, n_added * sizeof (WsRows));
  set->n_ranges = n_ranges;
}

void
ws_row_set_clear (WsRowSet *set)
{
  g_free (set->ranges);
  *set = (WsRowSet){ 0 };
}

WsRowSet
ws_row_set_copy (const WsRowSet *set)
{
  return (WsRowSet){ g_memdup2 (set->ranges, set->n_ranges * sizeof (WsRows)), set->n_ranges,
                     set->n_ranges };
}

void
ws_row_set_add (WsRowSet *set, WsRows rows)
{
  guint first, end;

  if (ws_rows_count (rows) == 0)
    return;
  first = search (set, rows.first - 1);
  for (end = first; end < set->n_ranges && set->ranges[end].first <= rows.end; end++) {
    rows.first = MIN (rows.first, set->ranges[end].first);
    rows.end = MAX (rows.end, set->ranges[end].end);
  }
  splice (set, first, end, &rows, 1);
}

/* Each range that goes between others moves all those after it, so many are merged in order. */
void
ws_row_set_add_all (WsRowSet *set, const WsRowSet *other)
{
  g_auto (WsRowSet) own = { 0 };
  guint next = 0;

  if (other->n_ranges > FEW_RANGES) {
    own = *set;
    *set = (WsRowSet){ 0 };
  }
  for (guint i = 0; i < other->n_ranges; i++) {
    while (next < own.n_ranges && own.ranges[next].first < other->ranges[i].first)
      ws_row_set_add (set, own.ranges[next++]);
    ws_row_set_add (set, other->ranges[i]);
  }
  while (next < own.n_ranges)
    ws_row_set_add (set, own.ranges[next++]);
}

void
ws_row_set_remove (WsRowSet *set, WsRows rows)
{
  guint first = search (set, rows.first), end = first, n_kept = 0;
  WsRows kept[2];

  while (end < set->n_ranges && ws_rows_overlap (set->ranges[end], rows))
    end++;
  if (end == first)
    return;
  if (set->ranges[first].first < rows.first)
    kept[n_kept++] = (WsRows){ set->ranges[first].first, rows.first };
  if (set->ranges[end - 1].end > rows.end)
    kept[n_kept++] = (WsRows){ rows.end, set->ranges[end - 1].end };
  splice (set, first, end, kept, n_kept);
}

WsRows
ws_row_set_first_in (const WsRowSet *set, WsRows within)
{
  guint index = search (set, within.first);

  if (index == set->n_ranges || !ws_rows_overlap (set->ranges[index], within))
    return (WsRows){ within.end, within.end };
  return ws_rows_intersect (set->ranges[index], within);
}

gboolean
ws_row_set_overlaps (const WsRowSet *set, WsRows rows)
{
  return ws_rows_count (ws_row_set_first_in (set, rows)) > 0;
}

gboolean
ws_row_set_contains (const WsRowSet *set, WsRow row)
{
  return ws_row_set_overlaps (set, (WsRows){ row, row + 1 });
}

WsRow
ws_row_set_count_in (const WsRowSet *set, WsRows within)
{
  WsRow count = 0;

  for (guint i = search (set, within.first); i < set->n_ranges && set->ranges[i].first < within.end;
       i++)
    count += ws_rows_count (ws_rows_intersect (set->ranges[i], within));
  return count;
}
