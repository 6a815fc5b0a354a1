/* Putting rows in another order. */

#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "edit/edit.h"
#include "edit/rewriter.h"

#define NO_PLACE G_MAXUINT32

/* A column that fills less than this part of the rows is scattered, and keeps its blank chunks. */
#define SPARSE_FRACTION 64

/* What a cell takes along besides its input: the index of its run plus one, and this bit. */
typedef guint32 Tag;
#define TAG_EDITED (1U << 31)

/* The arrays are indexed from rows.first, and so are the rows in them. */
typedef struct {
  WsRows rows;
  guint32 n_rows;
  const guint32 *sources; /* where each row comes from */
  guint32 *places;        /* where each row goes */
  WsValue *scratch;
  Tag *tags; /* in the scratch, which serves one purpose at a time */
} Order;

typedef struct {
  const Order *order;
  const WsValue *values;
  WsColumn *column;
} Gather;

static void
for_each_chunk (const Order *order, WsTaskFunc func, gconstpointer data)
{
  ws_workers_run (ws_rows_count_chunks (order->rows), func, (gpointer) data);
}

/* A damaged order may name a row twice, so that two threads write one place. */
static void
place_chunk (gpointer data, guint task, guint worker)
{
  const Order order = *(const Order *) data;
  WsRows rows = ws_rows_get_chunk (order.rows, task);

  for (WsRow i = rows.first - order.rows.first; i < rows.end - order.rows.first; i++) {
    if (order.sources[i] < order.n_rows)
      __atomic_store_n (&order.places[order.sources[i]], i, __ATOMIC_RELAXED);
  }
}

/* The sources are a permutation if every row gets a place. */
static gboolean
find_places (const Order *order)
{
  memset (order->places, 0xFF, order->n_rows * sizeof *order->places);
  for_each_chunk (order, place_chunk, order);
  for (guint32 i = 0; i < order->n_rows; i++) {
    if (order->places[i] == NO_PLACE)
      return FALSE;
  }
  return TRUE;
}

static WsRow
get_place (gconstpointer data, WsRow row)
{
  const Order *order = data;
  guint32 index = row - order->rows.first;

  return index < order->n_rows ? order->rows.first + (WsRow) order->places[index] : row;
}

static void
gather_chunk (gpointer data, guint task, guint worker)
{
  const Gather *gather = data;
  WsRows all = gather->order->rows, rows = ws_rows_get_chunk (all, task);
  const guint32 *sources = gather->order->sources + (rows.first - all.first);
  WsValue *out = ws_column_overwrite (gather->column, rows);

  for (WsRow i = 0; i < rows.end - rows.first; i++)
    out[i] = gather->values[sources[i]];
}

/* The next stored rows of `column` from `row` on; empty if the order has no more. */
static WsRows
find_stored (const Order *order, const WsColumn *column, WsRow row)
{
  WsRow end = row;

  while (row < order->rows.end && ws_column_peek (column, row, &end) == NULL)
    row = end;
  return (WsRows){ row, MIN (end, order->rows.end) };
}

static gboolean
is_sparse (const Order *order, const WsColumn *column)
{
  guint32 n_stored = 0;

  for (WsRows part = find_stored (order, column, order->rows.first); part.first < part.end;
       part = find_stored (order, column, part.end))
    n_stored += ws_rows_count (part);
  return n_stored <= order->n_rows / SPARSE_FRACTION;
}

static void
scatter_values (const Order *order, const WsColumn *source, WsColumn *column)
{
  ws_column_fill (column, order->rows, WS_BLANK);
  for (WsRows part = find_stored (order, source, order->rows.first); part.first < part.end;
       part = find_stored (order, source, part.end)) {
    for (WsRow row = part.first; row < part.end; row++) {
      if (ws_column_get (source, row) != WS_BLANK)
        ws_column_set (column, get_place (order, row), ws_column_get (source, row));
    }
  }
}

static gboolean
reorder_values (const Order *order, WsColumn **column, GError **error)
{
  g_autoptr (WsColumn) source = NULL;

  if (ws_column_get_used_rows (*column) <= order->rows.first)
    return TRUE;
  if (!ws_memory_check ((guint64) order->n_rows * sizeof (WsValue), error))
    return FALSE;
  source = *column;
  *column = ws_column_copy (source);
  ws_column_resize (*column, MAX (ws_column_get_n_rows (source), order->rows.end));
  if (is_sparse (order, source))
    scatter_values (order, source, *column);
  else
    for_each_chunk (
        order, gather_chunk,
        &(Gather){ order, ws_column_read (source, order->rows, order->scratch), *column });
  return TRUE;
}

/* An absolute reference to one cell follows that cell. Ranges stay put if the formula moves by
 * `distance` alone, unless they lie within its row. */
static void
follow_cells (const Order *order, const WsFormula *formula, WsRow distance, WsReference *references)
{
  guint n_nodes;
  const WsNode *nodes = ws_formula_get_nodes (formula, &n_nodes);

  for (const WsNode *node = nodes; node < nodes + n_nodes; node++) {
    if (node->kind == WS_NODE_CELL || node->kind == WS_NODE_SPILL) {
      WsCoordinate *rows = (references++)->rows;

      if (rows[0].absolute)
        rows[0].index = rows[1].index = get_place (order, rows[0].index);
    } else if (node->kind == WS_NODE_RANGE) {
      WsCoordinate *rows = (references++)->rows;
      gboolean within_row =
          !rows[0].absolute && !rows[1].absolute && rows[0].index == 0 && rows[1].index == 0;

      for (int corner = 0; corner < 2 && !within_row; corner++)
        rows[corner].index -= rows[corner].absolute ? 0 : distance;
    }
  }
}

static gboolean
place_formula (const Order *order, WsRewriter *rewriter, WsFormula *formula, gboolean alone,
               WsRow old_row, WsRows rows, GError **error)
{
  WsRow distance = rows.first - old_row;

  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    guint n_references;
    WsReference *references = ws_rewriter_begin (rewriter, formula, &n_references);

    part = rows;
    ws_runs_cut_at_edge (formula, rewriter->column, &part);
    follow_cells (order, formula, alone ? distance : 0, references);
    if (!ws_rewriter_add (rewriter, formula, part.first - distance, part, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
keep_runs (const Order *order, WsRewriter *rewriter, const GArray *runs, WsRows within,
           GError **error)
{
  for (guint i = ws_runs_search (runs, within.first); i < runs->len; i++) {
    const WsRun *run = &g_array_index (runs, WsRun, i);
    WsRows rows = ws_rows_intersect (run->rows, within);

    if (ws_rows_count (rows) == 0)
      break;
    if (!place_formula (order, rewriter, run->formula, FALSE, rows.first, rows, error))
      return FALSE;
  }
  return TRUE;
}

/* The tag of `rows->first`. `rows` are cut to those that share it. */
static Tag
find_tag (const WsSheetColumn *column, WsRows *rows)
{
  guint index = ws_runs_search (column->runs, rows->first);
  WsRows marked[2] = { ws_row_set_first_in (&column->edited, *rows) };
  const Tag marks[2] = { TAG_EDITED, index + 1 };
  Tag tag = 0;

  if (index < column->runs->len)
    marked[1] = g_array_index (column->runs, WsRun, index).rows;
  for (int i = 0; i < 2; i++) {
    gboolean applies = marked[i].first <= rows->first;

    if (ws_rows_count (marked[i]) == 0)
      continue;
    rows->end = MIN (rows->end, applies ? marked[i].end : marked[i].first);
    tag |= applies ? marks[i] : 0;
  }
  return tag;
}

/* The tag of the longest stretch of rows, and how long that is. */
static Tag
find_usual_tag (const Order *order, const WsSheetColumn *column, guint32 *longest)
{
  Tag usual = 0;

  *longest = 0;
  for (WsRows rows = order->rows; rows.first < rows.end;
       rows = (WsRows){ rows.end, order->rows.end }) {
    Tag tag = find_tag (column, &rows);

    if ((guint32) ws_rows_count (rows) > *longest) {
      *longest = ws_rows_count (rows);
      usual = tag;
    }
  }
  return usual;
}

/* Puts the tags in their new order. Most columns have few that are not the usual one. */
static void
reorder_tags (const Order *order, const WsSheetColumn *column, Tag usual)
{
  for (guint32 i = 0, n_rows = order->n_rows; i < n_rows; i++)
    order->tags[i] = usual;
  for (WsRows rows = order->rows; rows.first < rows.end;
       rows = (WsRows){ rows.end, order->rows.end }) {
    Tag tag = find_tag (column, &rows);

    for (WsRow row = rows.first; tag != usual && row < rows.end; row++)
      order->tags[order->places[row - order->rows.first]] = tag;
  }
}

static guint32
end_of_stretch (const Order *order, guint32 first)
{
  guint32 end = first + 1;

  while (end < order->n_rows && order->tags[end] == order->tags[first])
    end++;
  return end;
}

static guint64
count_stretches (const Order *order)
{
  guint64 count = 0;

  for (guint32 first = 0; first < order->n_rows; first = end_of_stretch (order, first))
    count++;
  return count;
}

typedef struct {
  const Order *order;
  const GArray *runs;
  const gboolean *lone;
  WsRewriter *rewriter;
  WsRowSet *edited;
} Mover;

/* Gives new rows one tag. If some of them move, all count as moved: between the rows that a filter
 * hides, telling them apart would break the edited rows into millions of ranges. */
static gboolean
place_stretch (const Mover *mover, Tag tag, guint32 first, guint32 end, GError **error)
{
  const Order *order = mover->order;
  WsRows rows = { order->rows.first + (WsRow) first, order->rows.first + (WsRow) end };
  guint run = tag & ~TAG_EDITED;
  guint32 moved = first;

  if (tag & TAG_EDITED)
    ws_row_set_add (mover->edited, rows);
  if (run == 0)
    return TRUE;
  while (moved < end - 1 && order->sources[moved] == moved)
    moved++;
  return place_formula (order, mover->rewriter, g_array_index (mover->runs, WsRun, run - 1).formula,
                        mover->lone[run - 1],
                        rows.first + (WsRow) order->sources[moved] - (WsRow) moved, rows, error);
}

static gboolean
move_runs (const Order *order, WsRewriter *rewriter, const WsSheetColumn *column, WsRowSet *edited,
           GError **error)
{
  g_autofree gboolean *lone = ws_runs_find_lone (column->runs);
  Mover mover = { order, column->runs, lone, rewriter, edited };
  guint32 longest;
  Tag usual = find_usual_tag (order, column, &longest);

  if (longest == order->n_rows)
    return place_stretch (&mover, usual, 0, order->n_rows, error);
  reorder_tags (order, column, usual);
  if (!ws_memory_check (count_stretches (order) * 2 * (sizeof (WsRun) + sizeof (WsRows)), error))
    return FALSE;
  for (guint32 first = 0, end; first < order->n_rows; first = end) {
    end = end_of_stretch (order, first);
    if (!place_stretch (&mover, order->tags[first], first, end, error))
      return FALSE;
  }
  return TRUE;
}

static void
keep_edited (WsRowSet *edited, const WsRowSet *source, WsRows within)
{
  for (guint i = 0; i < source->n_ranges; i++)
    ws_row_set_add (edited, ws_rows_intersect (source->ranges[i], within));
}

static gboolean
reorder_column (const Order *order, WsSheet *sheet, int column, GError **error)
{
  WsSheetColumn *target = ws_sheet_edit_column (sheet, column);
  WsRows above = { 0, order->rows.first }, below = { order->rows.end, WS_MAX_ROWS };
  g_auto (WsRewriter) rewriter = { 0 };
  g_auto (WsRowSet) edited = { 0 };

  ws_rewriter_init (&rewriter, column, column);
  keep_edited (&edited, &target->edited, above);
  if (!keep_runs (order, &rewriter, target->runs, above, error) ||
      !move_runs (order, &rewriter, target, &edited, error) ||
      !keep_runs (order, &rewriter, target->runs, below, error))
    return FALSE;
  keep_edited (&edited, &target->edited, below);
  ws_rewriter_finish (&rewriter, target, &edited);
  return reorder_values (order, &target->inputs, error);
}

gboolean
ws_edit_reorder_rows (WsSheet *sheet, WsRows rows, const guint32 *sources, GError **error)
{
  Order order = { rows, ws_rows_count (rows), .sources = sources };
  g_autofree guint32 *places = NULL;
  g_autofree WsValue *scratch = NULL;

  if (order.n_rows == 0)
    return TRUE;
  if (!ws_memory_check ((guint64) order.n_rows * (sizeof *places + sizeof *scratch), error))
    return FALSE;
  order.places = places = ws_memory_new_large (order.n_rows * sizeof *places);
  order.scratch = scratch = ws_memory_new_large (order.n_rows * sizeof *scratch);
  order.tags = (Tag *) scratch;
  if (!find_places (&order))
    return ws_edit_refuse_command (error);
  ws_edit_move_filtered_rows (sheet, order.n_rows, get_place, &order);
  if (!ws_edit_reorder_number_formats (sheet, rows, sources, error) ||
      !ws_sheet_track_row_origins (sheet, error) ||
      !reorder_values (&order, &sheet->row_origins, error))
    return FALSE;
  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    if (!reorder_column (&order, sheet, column, error))
      return FALSE;
  }
  return TRUE;
}
