/* Moving a block of cells, with the references to them. docs/editing.md gives the rules. */

#include <string.h>

#include "base/memory.h"
#include "edit/edit.h"
#include "edit/rewriter.h"

typedef struct {
  const WsSheet *before;
  WsArea source, target;
  int right;
  WsRow down;
} Move;

/* Along one axis: from `first` up to, but without, `end`. */
typedef WsRows Extent;

static Extent
columns_of (WsArea area)
{
  return (Extent){ area.first_column, area.end_column };
}

static gboolean
holds (Extent outer, Extent inner)
{
  return outer.first <= inner.first && inner.end <= outer.end;
}

static gboolean
holds_area (WsArea outer, WsArea inner)
{
  return holds (columns_of (outer), columns_of (inner)) && holds (outer.rows, inner.rows);
}

static gboolean
holds_index (Extent extent, gint32 index)
{
  return extent.first <= index && index < extent.end;
}

/* A range stretches or shrinks when one of its sides moves, unless that passes the other side. */
static void
move_side (WsCoordinate ends[2], gint32 origin, Extent moved, gint32 distance, gint32 limit)
{
  gint32 at[2] = { ws_coordinate_at (ends[0], origin), ws_coordinate_at (ends[1], origin) };
  int side = holds_index (moved, at[1]);
  gint32 gap = at[side] - at[!side];

  if (holds_index (moved, at[0]) != side && ABS (gap) < limit - 1 &&
      (gap > 0 ? gap + distance >= 0 : gap + distance <= 0))
    ends[side].index += distance;
}

static void
add_offsets (WsReference *reference, int right, WsRow down, gboolean also_absolute)
{
  for (int corner = 0; corner < 2; corner++) {
    if (also_absolute || !reference->columns[corner].absolute)
      reference->columns[corner].index += right;
    if (also_absolute || !reference->rows[corner].absolute)
      reference->rows[corner].index += down;
  }
}

static void
follow_cells (const Move *move, WsReference *reference, int column, WsRow row)
{
  WsArea area = ws_reference_area (reference, column, (WsRows){ row, row + 1 });

  if (holds_area (move->source, area))
    add_offsets (reference, move->right, move->down, TRUE);
  else if (holds_area (move->target, area))
    reference->rows[0] = reference->rows[1] = (WsCoordinate){ -1, TRUE };
  else if (move->right == 0 && holds (columns_of (move->source), columns_of (area)))
    move_side (reference->rows, row, move->source.rows, move->down, WS_MAX_ROWS);
  else if (move->down == 0 && holds (move->source.rows, area.rows))
    move_side (reference->columns, column, columns_of (move->source), move->right, WS_MAX_COLUMNS);
}

/* Cuts `rows` where the corner at `offset` from them starts to be treated in another way. */
static void
cut_at_borders (const Move *move, gint32 offset, WsCoordinate other, WsRows *rows)
{
  const gint32 borders[] = {
    move->source.rows.first,      move->source.rows.end,        move->target.rows.first,
    move->target.rows.end,        other.index + move->down,     other.index - move->down,
    other.index + move->down + 1, other.index - move->down + 1,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (borders) / (other.absolute ? 1 : 2); i++) {
    if (borders[i] - offset > rows->first)
      rows->end = MIN (rows->end, borders[i] - offset);
  }
}

static gboolean
rewrite_run (const Move *move, WsRewriter *rewriter, WsFormula *formula, WsRows rows, WsRow down,
             GError **error)
{
  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    guint n_references;
    WsReference *references = ws_rewriter_begin (rewriter, formula, &n_references);

    part = rows;
    for (WsReference *reference = references; reference < references + n_references; reference++) {
      for (int corner = 0; corner < 2; corner++) {
        if (!reference->rows[corner].absolute)
          cut_at_borders (move, reference->rows[corner].index, reference->rows[!corner], &part);
      }
      follow_cells (move, reference, rewriter->old_column, part.first);
      add_offsets (reference, rewriter->old_column - rewriter->column, -down, FALSE);
    }
    if (!ws_rewriter_add (rewriter, formula, part.first,
                          (WsRows){ part.first + down, part.end + down }, error))
      return FALSE;
  }
  return TRUE;
}

/* Adds the formulas in `rows` of `column`, `down` rows lower. */
static gboolean
rewrite_runs (const Move *move, WsRewriter *rewriter, int column, WsRows rows, WsRow down,
              GError **error)
{
  const GArray *runs = ws_sheet_get_column (move->before, column)->runs;

  rewriter->old_column = column;
  for (guint i = ws_runs_search (runs, rows.first);
       i < runs->len && g_array_index (runs, WsRun, i).rows.first < rows.end; i++) {
    const WsRun *run = &g_array_index (runs, WsRun, i);

    if (!rewrite_run (move, rewriter, run->formula, ws_rows_intersect (run->rows, rows), down,
                      error))
      return FALSE;
  }
  return TRUE;
}

static WsRows
rows_in_column (WsArea area, int column)
{
  return holds_index (columns_of (area), column) ? area.rows : (WsRows){ 0, 0 };
}

static gboolean
keep_runs (const Move *move, WsRewriter *rewriter, WsRows rows, GError **error)
{
  WsRows gone = rows_in_column (move->source, rewriter->column);

  return rewrite_runs (move, rewriter, rewriter->column,
                       (WsRows){ rows.first, MIN (rows.end, gone.first) }, 0, error) &&
         rewrite_runs (move, rewriter, rewriter->column,
                       (WsRows){ MAX (rows.first, gone.end), rows.end }, 0, error);
}

static gboolean
copy_values (const WsColumn *source, WsRows rows, WsRow down, WsColumn *target, GError **error)
{
  if (!ws_memory_check (ws_rows_count (rows) * sizeof (WsValue), error))
    return FALSE;
  if (rows.first < rows.end)
    ws_column_resize (target, MAX (ws_column_get_n_rows (target), rows.end + down));
  for (WsRow row = rows.first, end; row < rows.end; row = end) {
    const WsValue *values = ws_column_peek (source, row, &end);
    WsRows part = ws_rows_in_chunk ((WsRows){ row + down, MIN (end, rows.end) + down });

    end = part.end - down;
    if (values != NULL)
      memcpy (ws_column_overwrite (target, part), values, (end - row) * sizeof (WsValue));
  }
  return TRUE;
}

/* The rows of the source that go to `column`, as far as they hold anything. */
static WsRows
find_arriving (const Move *move, int column)
{
  const WsSheetColumn *source = ws_sheet_get_column (move->before, column - move->right);
  WsRows rows = rows_in_column (move->source, column - move->right);
  WsRow used = ws_rows_count (rows) > 0 ? ws_column_get_used_rows (source->inputs) : 0;

  if (source->runs->len > 0)
    used = MAX (used, g_array_index (source->runs, WsRun, source->runs->len - 1).rows.end);
  return ws_rows_intersect (rows, (WsRows){ 0, used });
}

static gboolean
move_values (const Move *move, WsSheet *sheet, int column, WsSheetColumn *target, WsRows arriving,
             GError **error)
{
  const WsRows cleared[] = { rows_in_column (move->source, column),
                             rows_in_column (move->target, column) };

  if (ws_rows_count (arriving) > 0)
    sheet->n_rows = MAX (sheet->n_rows, arriving.end + move->down);
  for (gsize i = 0; i < G_N_ELEMENTS (cleared); i++) {
    if (ws_rows_count (cleared[i]) > 0) {
      ws_column_unshare (&target->inputs);
      ws_column_fill (target->inputs, cleared[i], WS_BLANK);
      ws_row_set_add (&target->edited,
                      ws_rows_intersect (cleared[i], (WsRows){ 0, sheet->n_rows }));
    }
  }
  return copy_values (ws_sheet_get_column (move->before, column - move->right)->inputs, arriving,
                      move->down, target->inputs, error);
}

static gboolean
move_column (const Move *move, WsSheet *sheet, int column, GError **error)
{
  WsRows replaced = rows_in_column (move->target, column), arriving = find_arriving (move, column);
  g_auto (WsRewriter) rewriter = { 0 };
  WsSheetColumn *target;

  if (column >= ws_sheet_get_n_columns (sheet) && ws_rows_count (arriving) == 0)
    return TRUE;
  ws_rewriter_init (&rewriter, column, column);
  if (!keep_runs (move, &rewriter, (WsRows){ 0, replaced.first }, error) ||
      !rewrite_runs (move, &rewriter, column - move->right, arriving, move->down, error) ||
      !keep_runs (move, &rewriter, (WsRows){ replaced.end, WS_MAX_ROWS }, error))
    return FALSE;
  target = ws_sheet_edit_column (sheet, column);
  ws_rewriter_finish (&rewriter, target, &target->edited);
  return move_values (move, sheet, column, target, arriving, error);
}

gboolean
ws_edit_move (WsSheet *sheet, WsArea source, WsArea target, GError **error)
{
  g_autoptr (WsSheet) before = ws_sheet_copy (sheet);
  Move move = { before, source, target, target.first_column - source.first_column,
                target.rows.first - source.rows.first };

  if (move.right == 0 && move.down == 0)
    return TRUE;
  for (int column = 0; column < MAX (ws_sheet_get_n_columns (before), target.end_column);
       column++) {
    if (!move_column (&move, sheet, column, error))
      return FALSE;
  }
  return TRUE;
}
