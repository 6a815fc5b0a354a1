/* Putting rows in another order. */

#include "sheet/edit.h"
#include "sheet/rewriter.h"
#include "store/memory.h"
#include "store/workers.h"

#define NO_PLACE G_MAXUINT32

/* The arrays are indexed from rows.first, and so are the rows in them. */
typedef struct {
  WsRows rows;
  guint32 n_rows;
  const guint32 *sources; /* where each row comes from */
  guint32 *places;        /* where each row goes */
  WsValue *scratch;
  WsWorkers *workers;
} Order;

typedef struct {
  const Order *order;
  const WsValue *values;
  WsColumn *column;
} Gather;

/* What a cell takes along besides its input: the index of its run plus one, and this bit. */
typedef guint32 Tag;
#define TAG_EDITED (1U << 31)

static gboolean
find_places (Order *order)
{
  for (guint32 i = 0; i < order->n_rows; i++)
    order->places[i] = NO_PLACE;
  for (guint32 i = 0; i < order->n_rows; i++) {
    if (order->sources[i] >= order->n_rows || order->places[order->sources[i]] != NO_PLACE)
      return FALSE;
    order->places[order->sources[i]] = i;
  }
  return TRUE;
}

static void
gather_chunk (gpointer data, guint task, guint worker)
{
  const Gather *gather = data;
  WsRows all = gather->order->rows;
  WsRow base = (all.first / WS_CHUNK_ROWS + (WsRow) task) * WS_CHUNK_ROWS;
  WsRows rows = ws_rows_intersect (all, (WsRows){ base, base + WS_CHUNK_ROWS });
  const guint32 *sources = gather->order->sources + (rows.first - all.first);
  WsValue *out = ws_column_overwrite (gather->column, rows);

  for (WsRow i = 0; i < ws_rows_count (rows); i++)
    out[i] = gather->values[sources[i]];
}

static gboolean
reorder_values (const Order *order, WsColumn **column, GError **error)
{
  guint n_chunks = (order->rows.end - 1) / WS_CHUNK_ROWS - order->rows.first / WS_CHUNK_ROWS + 1;
  g_autoptr (WsColumn) source = NULL;

  if (ws_column_get_used_rows (*column) <= order->rows.first)
    return TRUE;
  if (!ws_memory_check (2 * (guint64) order->n_rows * sizeof (WsValue), error))
    return FALSE;
  source = *column;
  *column = ws_column_copy (source);
  ws_column_resize (*column, MAX (ws_column_get_n_rows (source), order->rows.end));
  ws_workers_run (
      order->workers, n_chunks, gather_chunk,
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
      guint32 source = rows[0].index - order->rows.first;

      if (rows[0].absolute && source < order->n_rows)
        rows[0].index = rows[1].index = order->rows.first + (WsRow) order->places[source];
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

static void
tag_rows (const Order *order, Tag *tags, WsRows rows, Tag tag)
{
  rows = ws_rows_intersect (rows, order->rows);
  for (WsRow row = rows.first; row < rows.end; row++)
    tags[row - order->rows.first] |= tag;
}

/* The tags in their new order. */
static const Tag *
reorder_tags (const Order *order, const WsSheetColumn *column)
{
  Tag *tags = (Tag *) order->scratch, *reordered = tags + order->n_rows;
  guint32 n_alike = 1;

  for (guint32 i = 0; i < order->n_rows; i++)
    tags[i] = 0;
  for (guint i = 0; i < column->runs->len; i++)
    tag_rows (order, tags, g_array_index (column->runs, WsRun, i).rows, i + 1);
  for (guint i = 0; i < column->edited.n_ranges; i++)
    tag_rows (order, tags, column->edited.ranges[i], TAG_EDITED);

  /* Most columns are all inputs or all one run. */
  while (n_alike < order->n_rows && tags[n_alike] == tags[0])
    n_alike++;
  if (n_alike == order->n_rows)
    return tags;
  for (guint32 i = 0; i < order->n_rows; i++)
    reordered[i] = tags[order->sources[i]];
  return reordered;
}

/* The end of the rows from `first` on that have its tag, and that stay or move as it does. */
static guint32
end_of_stretch (const Order *order, const Tag *tags, guint32 first)
{
  gboolean stays = order->sources[first] == first;
  guint32 end = first + 1;

  while (end < order->n_rows && tags[end] == tags[first] && (order->sources[end] == end) == stays)
    end++;
  return end;
}

static guint64
count_stretches (const Order *order, const Tag *tags)
{
  guint64 count = 0;

  for (guint32 first = 0; first < order->n_rows; first = end_of_stretch (order, tags, first))
    count++;
  return count;
}

static gboolean
move_runs (const Order *order, WsRewriter *rewriter, const WsSheetColumn *column, WsRowSet *edited,
           GError **error)
{
  const Tag *tags;
  g_autofree gboolean *lone = NULL;
  WsRow base = order->rows.first;

  if (column->runs->len == 0 && column->edited.n_ranges == 0)
    return TRUE;
  tags = reorder_tags (order, column);
  if (!ws_memory_check (count_stretches (order, tags) * 2 * (sizeof (WsRun) + sizeof (WsRows)),
                        error))
    return FALSE;
  lone = ws_runs_find_lone (column->runs);
  for (guint32 first = 0, end; first < order->n_rows; first = end) {
    guint run = tags[first] & ~TAG_EDITED;
    WsRows rows;

    end = end_of_stretch (order, tags, first);
    rows = (WsRows){ base + (WsRow) first, base + (WsRow) end };
    if (tags[first] & TAG_EDITED)
      ws_row_set_add (edited, rows);
    if (run > 0 &&
        !place_formula (order, rewriter, g_array_index (column->runs, WsRun, run - 1).formula,
                        lone[run - 1], base + (WsRow) order->sources[first], rows, error))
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
  g_autoptr (WsWorkers) workers = ws_workers_new (0);
  Order order = { rows, ws_rows_count (rows), sources, .workers = workers };
  g_autofree guint32 *places = NULL;
  g_autofree WsValue *scratch = NULL;

  if (order.n_rows == 0)
    return TRUE;
  if (!ws_memory_check ((guint64) order.n_rows * (sizeof *places + sizeof *scratch), error))
    return FALSE;
  order.places = places = g_new (guint32, order.n_rows);
  order.scratch = scratch = g_new (WsValue, order.n_rows);
  if (!find_places (&order))
    return ws_edit_refuse_command (error);
  if (!ws_sheet_track_row_origins (sheet, error) ||
      !reorder_values (&order, &sheet->row_origins, error))
    return FALSE;
  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    if (!reorder_column (&order, sheet, column, error))
      return FALSE;
  }
  return TRUE;
}
