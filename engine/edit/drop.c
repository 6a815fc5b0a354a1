/* Deleting any set of rows in one pass. Unlike shift.c it never breaks a run up at each gap: there
 * may be millions. */

#include "base/memory.h"
#include "base/workers.h"
#include "edit/edit.h"
#include "edit/rewriter.h"

typedef struct {
  const WsRowMask *dropped;
  WsRow first; /* nothing before it moves */
} Drop;

typedef struct {
  const WsRowMask *dropped;
  const WsColumn *source;
  WsColumn *target;
  WsRows rows; /* of the target */
} Compaction;

/* Where the rows that are left of `rows` go. */
static WsRows
move_rows (const WsRowMask *dropped, WsRows rows)
{
  return (WsRows){ ws_row_mask_to_place (dropped, rows.first),
                   ws_row_mask_to_place (dropped, rows.end) };
}

static gboolean
is_stored (const WsColumn *column, WsRows rows)
{
  for (WsRow row = rows.first; row < rows.end;) {
    if (ws_column_peek (column, row, &row) != NULL)
      return TRUE;
  }
  return FALSE;
}

static void
compact_chunk (gpointer data, guint task, guint worker)
{
  const Compaction *job = data;
  WsRow base = (job->rows.first / WS_CHUNK_ROWS + (WsRow) task) * WS_CHUNK_ROWS;
  WsRows rows = ws_rows_intersect (job->rows, (WsRows){ base, base + WS_CHUNK_ROWS });
  WsRows from = { ws_row_mask_from_place (job->dropped, rows.first),
                  ws_row_mask_from_place (job->dropped, rows.end - 1) + 1 };
  WsValue *out;

  if (!is_stored (job->source, from))
    return;
  out = ws_column_overwrite (job->target, rows);
  for (WsRows part; from.first < from.end; from.first = part.end) {
    guint64 word = ws_row_mask_get_word (job->dropped, from.first / WS_MASK_WORD_ROWS);
    WsValue scratch[WS_MASK_WORD_ROWS];
    const WsValue *values;

    part = (WsRows){ from.first, MIN (from.end, (from.first | (WS_MASK_WORD_ROWS - 1)) + 1) };
    values = ws_column_read (job->source, part, scratch);
    /* A dropped value is overwritten by the next; the last row of `from` is kept. */
    for (WsRow row = part.first; row < part.end; row++) {
      *out = *values++;
      out += ~word >> (row % WS_MASK_WORD_ROWS) & 1;
    }
  }
}

static gboolean
drop_values (const Drop *drop, WsColumn **column, GError **error)
{
  WsRow n_used = ws_column_get_used_rows (*column);
  WsRows rows = { drop->first, ws_row_mask_to_place (drop->dropped, n_used) };
  g_autoptr (WsColumn) source = NULL;

  if (n_used <= drop->first)
    return TRUE;
  if (!ws_memory_check ((guint64) ws_rows_count (rows) * sizeof (WsValue), error))
    return FALSE;
  source = *column;
  *column = ws_column_copy (source);
  ws_column_resize (*column, rows.first);
  ws_column_resize (*column, rows.end);
  if (ws_rows_count (rows) > 0)
    ws_workers_run ((rows.end - 1) / WS_CHUNK_ROWS - rows.first / WS_CHUNK_ROWS + 1, compact_chunk,
                    &(Compaction){ drop->dropped, source, *column, rows });
  return TRUE;
}

/* Whether the cells of `rows`, and those that the relative ends reach, each move as a block. */
static gboolean
moves_as_block (const WsRowMask *dropped, const WsCoordinate ends[2], WsRows rows)
{
  for (int i = 0; i < 2; i++) {
    WsRows reached = { rows.first + ends[i].index, rows.end + ends[i].index };

    if (!ends[i].absolute && ws_row_mask_count (dropped, reached) > 0)
      return FALSE;
  }
  return ws_row_mask_count (dropped, rows) == 0;
}

/* The ends keep what is left of their cells; but relative ones keep their offsets, unless they are
 * to `follow`. */
static void
move_ends (const WsRowMask *dropped, WsCoordinate ends[2], WsRow old_row, gboolean follow)
{
  WsRow at[2] = { ws_coordinate_at (ends[0], old_row), ws_coordinate_at (ends[1], old_row) };
  int low = at[0] > at[1] || (at[0] == at[1] && !ends[0].absolute), high = !low;
  WsRows left = move_rows (dropped, (WsRows){ at[low], at[high] + 1 });
  gboolean fixed = ends[0].absolute && ends[1].absolute;

  if (fixed && at[low] == 0 && at[high] == WS_MAX_ROWS - 1)
    return;
  if (ws_rows_count (left) == 0 && (fixed || follow)) {
    ends[0] = ends[1] = (WsCoordinate){ -1, TRUE };
    return;
  }
  at[low] = left.first;
  at[high] = MAX (left.end - 1, 0);
  for (int i = 0; i < 2; i++) {
    if (ends[i].absolute)
      ends[i].index = at[i];
    else if (follow)
      ends[i].index = at[i] - ws_row_mask_to_place (dropped, old_row);
  }
}

/* Ends `rows` where they start to move, and where the ends of a range such as $B$5:B2 cross. */
static WsRows
cut_to_like_rows (const Drop *drop, const WsFormula *formula, WsRows rows)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (formula, &n_references);

  if (drop->first > rows.first)
    rows.end = MIN (rows.end, drop->first);
  for (guint i = 0; i < n_references; i++) {
    const WsCoordinate *ends = references[i].rows;
    WsRow crossing = (ends[0].index - ends[1].index) * (ends[0].absolute ? 1 : -1);

    if (ends[0].absolute != ends[1].absolute && crossing > rows.first)
      rows.end = MIN (rows.end, crossing);
  }
  return rows;
}

/* Places what is left of `part` of a run, which has at least its first row. */
static gboolean
place_part (const Drop *drop, WsRewriter *rewriter, const WsRun *run, gboolean alone, WsRows part,
            GError **error)
{
  guint n_references;
  WsReference *references = ws_rewriter_begin (rewriter, run->formula, &n_references);
  WsRows rows = move_rows (drop->dropped, part);

  for (guint i = 0; i < n_references; i++)
    move_ends (drop->dropped, references[i].rows, part.first,
               alone || moves_as_block (drop->dropped, references[i].rows, run->rows));

  /* A kept offset may reach above the sheet, and then from the first rows alone. */
  for (WsRows piece; rows.first < rows.end; rows.first = piece.end) {
    piece = rows;
    for (guint i = 0; i < n_references; i++) {
      for (int corner = 0; corner < 2; corner++) {
        WsCoordinate end = references[i].rows[corner];

        if (!end.absolute && -end.index > piece.first)
          piece.end = MIN (piece.end, -end.index);
      }
    }
    if (!ws_rewriter_add (rewriter, run->formula,
                          ws_row_mask_from_place (drop->dropped, piece.first), piece, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
drop_from_run (const Drop *drop, WsRewriter *rewriter, const WsRun *run, gboolean alone,
               GError **error)
{
  for (WsRows rows = run->rows, part; rows.first < rows.end; rows.first = part.end) {
    rows.first =
        ws_row_mask_from_place (drop->dropped, ws_row_mask_to_place (drop->dropped, rows.first));
    part = cut_to_like_rows (drop, run->formula, rows);
    if (ws_rows_count (part) > 0 && !place_part (drop, rewriter, run, alone, part, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
drop_from_column (const Drop *drop, WsSheet *sheet, int column, GError **error)
{
  WsSheetColumn *target = ws_sheet_edit_column (sheet, column);
  g_autofree gboolean *lone = ws_runs_find_lone (target->runs);
  g_auto (WsRewriter) rewriter = { 0 };
  g_auto (WsRowSet) edited = { 0 };

  for (guint i = 0; i < target->edited.n_ranges; i++)
    ws_row_set_add (&edited, move_rows (drop->dropped, target->edited.ranges[i]));
  ws_rewriter_init (&rewriter, column, column);
  for (guint i = 0; i < target->runs->len; i++) {
    if (!drop_from_run (drop, &rewriter, &g_array_index (target->runs, WsRun, i), lone[i], error))
      return FALSE;
  }
  ws_rewriter_finish (&rewriter, target, &edited);
  return drop_values (drop, &target->inputs, error);
}

static WsRow
get_place (gconstpointer dropped, WsRow row)
{
  return ws_row_mask_has (dropped, row) ? -1 : ws_row_mask_to_place (dropped, row);
}

static WsRow
move_border (WsRow row, gconstpointer dropped)
{
  return ws_row_mask_to_place (dropped, row);
}

gboolean
ws_edit_drop_rows (WsSheet *sheet, const WsRowMask *dropped, GError **error)
{
  Drop drop = { dropped, ws_row_mask_first_in (dropped, WS_ALL_ROWS).first };

  if (dropped == NULL)
    return TRUE;
  ws_edit_move_filtered_rows (sheet, 0, get_place, dropped);
  ws_edit_map_number_formats (sheet, move_border, dropped);
  if (drop.first < sheet->n_rows) {
    if (!ws_sheet_track_row_origins (sheet, error) ||
        !drop_values (&drop, &sheet->row_origins, error))
      return FALSE;
    sheet->n_rows = ws_row_mask_to_place (dropped, sheet->n_rows);
  }
  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    if (!drop_from_column (&drop, sheet, column, error))
      return FALSE;
  }
  return TRUE;
}
