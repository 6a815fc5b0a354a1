/* Tries a sweep down and one up the rows, and failing both orders the cells one by one. */

#include "plan/serial.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sorted.h"

typedef struct {
  const WsGraph *graph;
  guint *members; /* by column, then by row */
  guint n_members;

  GArray *in_row_order; /* of the members, unless that has a cycle */
  gboolean row_has_cycle;

  guint *first_cells; /* by member: cells are numbered down each member in turn */
  GArray *visits;
} Tangle;

static int
compare_indexes (const void *a, const void *b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

static WsGraphRun *
member_run (const Tangle *tangle, guint member)
{
  return ws_graph_run (tangle->graph, tangle->members[member]);
}

static WsNodes
find_members (const Tangle *tangle, int column, WsRows rows)
{
  WsNodes runs = ws_graph_find_runs (tangle->graph, column, rows);

  return (WsNodes){ ws_count_below (tangle->members, tangle->n_members, runs.first),
                    ws_count_below (tangle->members, tangle->n_members, runs.end) };
}

/* The furthest that any cell of the run looks ahead of its own row, going in `direction`. */
static int
look_ahead (const WsRange *range, WsRows rows, int direction)
{
  WsRow start = direction > 0 ? rows.first : rows.end - 1;

  return MAX (direction * (ws_coordinate_at (range->rows[0], start) - start),
              direction * (ws_coordinate_at (range->rows[1], start) - start));
}

static gboolean
never_looks_ahead (const Tangle *tangle, int direction)
{
  for (guint member = 0; member < tangle->n_members; member++) {
    const WsGraphRun *run = member_run (tangle, member);
    guint cursor[2] = { 0 };
    const WsRead *read;
    int column;

    while ((read = ws_graph_next_read (tangle->graph, run, cursor, &column)) != NULL) {
      WsNodes needed = find_members (tangle, column, ws_range_reach (&read->range, run->rows));

      if (needed.first < needed.end && look_ahead (&read->range, run->rows, direction) > 0)
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
needs_in_row (gpointer data, guint member, guint cursor[2], WsNodes *needed)
{
  const Tangle *tangle = data;
  const WsGraphRun *run = member_run (tangle, member);
  const WsRead *read;
  int column;

  while ((read = ws_graph_next_read (tangle->graph, run, cursor, &column)) != NULL) {
    WsRows shared = ws_rows_intersect (ws_range_reach (&read->range, run->rows), run->rows);

    if (ws_rows_count (shared) > 0 && look_ahead (&read->range, run->rows, 1) >= 0 &&
        look_ahead (&read->range, run->rows, -1) >= 0) {
      *needed = find_members (tangle, column, shared);
      return TRUE;
    }
  }
  return FALSE;
}

static void
found_in_row (gpointer data, guint *members, guint n_members, gboolean cyclic)
{
  Tangle *tangle = data;

  tangle->row_has_cycle |= cyclic;
  g_array_append_val (tangle->in_row_order, tangle->members[members[0]]);
}

static gboolean
find_sweep (Tangle *tangle, WsGroup *group)
{
  g_autoptr (GArray) in_row_order = g_array_new (FALSE, FALSE, sizeof (guint));

  if (never_looks_ahead (tangle, 1))
    group->order = WS_ORDER_DOWN;
  else if (never_looks_ahead (tangle, -1))
    group->order = WS_ORDER_UP;
  else
    return FALSE;

  tangle->in_row_order = in_row_order;
  ws_components_find (tangle->n_members, NULL, needs_in_row, found_in_row, tangle, NULL);
  if (!tangle->row_has_cycle)
    memcpy (tangle->members, in_row_order->data, tangle->n_members * sizeof (guint));
  return !tangle->row_has_cycle;
}

static WsVisit
locate_cell (const Tangle *tangle, guint cell)
{
  guint member = ws_count_below (tangle->first_cells, tangle->n_members, cell + 1) - 1;
  WsRow row =
      member_run (tangle, member)->rows.first + (WsRow) (cell - tangle->first_cells[member]);

  return (WsVisit){ .member = member, .rows = { row, row + 1 } };
}

static guint
cell_at (const Tangle *tangle, guint member, WsRow row)
{
  WsRows rows = member_run (tangle, member)->rows;

  return tangle->first_cells[member] + (guint) (CLAMP (row, rows.first, rows.end) - rows.first);
}

static gboolean
cell_needs (gpointer data, guint cell, guint cursor[2], WsNodes *needed)
{
  const Tangle *tangle = data;
  WsVisit place = locate_cell (tangle, cell);
  const WsGraphRun *run = member_run (tangle, place.member);
  const WsRead *read;
  int column;

  while ((read = ws_graph_next_read (tangle->graph, run, cursor, &column)) != NULL) {
    WsArea area = read->areas != NULL ? read->areas[place.rows.first - run->rows.first]
                                      : ws_range_area (&read->range, place.rows.first);
    WsRows rows = area.rows;
    WsNodes members = find_members (tangle, column, rows);

    if (members.first < members.end && area.first_column <= column && column < area.end_column) {
      *needed = (WsNodes){ cell_at (tangle, members.first, rows.first),
                           cell_at (tangle, members.end - 1, rows.end) };
      return TRUE;
    }
  }
  return FALSE;
}

static void
found_cells (gpointer data, guint *cells, guint n_cells, gboolean cyclic)
{
  Tangle *tangle = data;
  GArray *visits = tangle->visits;

  qsort (cells, n_cells, sizeof (guint), compare_indexes);
  for (guint i = 0; i < n_cells; i++) {
    WsVisit visit = locate_cell (tangle, cells[i]);
    WsVisit *last = visits->len > 0 ? &g_array_index (visits, WsVisit, visits->len - 1) : NULL;

    visit.on_cycle = cyclic;
    if (cyclic)
      member_run (tangle, visit.member)->kind = WS_STEP_CYCLE;
    if (last != NULL && last->member == visit.member && last->on_cycle == cyclic &&
        last->rows.end == visit.rows.first)
      last->rows.end++;
    else
      g_array_append_val (visits, visit);
  }
}

/* The last resort, and the only place that looks at a run cell by cell. */
static gboolean
list_cells (Tangle *tangle, WsGroup *group, GCancellable *cancellable, GError **error)
{
  g_autofree guint *first_cells = g_new (guint, tangle->n_members);
  guint64 n_cells = 0;

  for (guint member = 0; member < tangle->n_members; member++) {
    if (member_run (tangle, member)->dynamic != NULL)
      member_run (tangle, member)->dynamic->is_listed = TRUE;
    first_cells[member] = n_cells;
    n_cells += ws_rows_count (member_run (tangle, member)->rows);
  }
  if (!ws_memory_check (n_cells > G_MAXINT32
                            ? G_MAXINT64
                            : n_cells * (WS_COMPONENTS_BYTES_PER_NODE + sizeof (WsVisit)),
                        error))
    return FALSE;

  group->order = WS_ORDER_LISTED;
  group->visits = tangle->visits = g_array_new (FALSE, FALSE, sizeof (WsVisit));
  tangle->first_cells = first_cells;
  ws_components_find (n_cells, NULL, cell_needs, found_cells, tangle, cancellable);
  return TRUE;
}

gboolean
ws_serial_find_order (WsGraph *graph, WsGroup *group, GCancellable *cancellable, GError **error)
{
  Tangle tangle = {
    .graph = graph,
    .members = ws_group_members (graph, group),
    .n_members = group->n_members,
  };

  qsort (tangle.members, tangle.n_members, sizeof (guint), compare_indexes);
  for (guint member = 0; member < tangle.n_members; member++) {
    WsGraphRun *run = member_run (&tangle, member);

    run->kind = MAX (run->kind, WS_STEP_SERIAL);
    run->obstacle = WS_HOST_SERIAL;
  }
  return find_sweep (&tangle, group) || list_cells (&tangle, group, cancellable, error);
}
