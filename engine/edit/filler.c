/* Builds a column's new runs and edited rows in one pass down the old ones. */

#include "config.h"

#include "edit/filler.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "edit/carrier.h"
#include "store/row-mask-private.h"

void
ws_filler_clear (WsFiller *filler)
{
  if (filler->runs != NULL)
    g_array_unref (g_steal_pointer (&filler->runs));
  ws_row_set_clear (&filler->written);
  filler->target = NULL;
  filler->n_writes = 0;
}

gboolean
ws_filler_take_visible (const WsFiller *filler, WsRows *rest, WsRows *visible)
{
  *visible = ws_row_mask_first_out (filler->hidden, *rest);
  rest->first = visible->end;
  return ws_rows_count (*visible) > 0;
}

/* One write in each column is always allowed: only scattered ones can multiply the runs. */
static guint
count_added_runs (const WsFiller *filler)
{
  guint before = filler->target->runs->len;

  return filler->n_writes > 1 ? MAX (filler->n_kept + filler->runs->len, before) - before : 0;
}

static gboolean
refuse_runs (const WsFiller *filler, GError **error)
{
  g_set_error (error, WS_ERROR, WS_FAILED_LIMIT,
               filler->hidden != NULL
                   ? _ ("This would break the formulas into more than %'d runs, between the rows "
                        "that the filter hides. Sort by the filtered column first, or give all "
                        "rows one formula with IF.")
                   : _ ("This would make more than %'d separate runs of formulas. Fill fewer rows, "
                        "or give all rows one formula with IF."),
               WS_MAX_FILL_RUNS);
  return FALSE;
}

static gboolean
write_runs (WsFiller *filler, WsRows rows, WsFormula *formula, GError **error)
{
  const GArray *old = filler->target->runs;

  /* They start with the one that these rows may continue. */
  if (filler->runs == NULL) {
    filler->runs = ws_runs_new ();
    filler->n_kept = ws_runs_search (old, rows.first - 1);
    filler->end = filler->n_kept > 0 ? g_array_index (old, WsRun, filler->n_kept - 1).rows.end : 0;
  }
  ws_runs_append_slice (filler->runs, old, (WsRows){ filler->end, rows.first });
  filler->end = rows.end;
  if (formula != NULL &&
      !ws_runs_append_filled (filler->runs, filler->column, rows, formula, error))
    return FALSE;
  return count_added_runs (filler) <= filler->spare_runs || refuse_runs (filler, error);
}

gboolean
ws_filler_write (WsFiller *filler, int column, WsRows rows, WsFormula *formula, GError **error)
{
  if (filler->target == NULL) {
    filler->column = column;
    filler->target = ws_sheet_edit_column (filler->sheet, column);
    ws_column_unshare (&filler->target->inputs);
    ws_column_unshare (&filler->target->spellings);
  }
  ws_column_fill (filler->target->spellings, rows, WS_BLANK);
  filler->n_writes++;
  filler->sheet->n_rows = MAX (filler->sheet->n_rows, rows.end);
  /* All at once: a column that grew row by row would copy its last chunk each time. */
  if (formula == NULL && filler->n_writes > 1 &&
      ws_column_get_n_rows (filler->target->inputs) < rows.end)
    ws_column_resize (filler->target->inputs, filler->sheet->n_rows);
  ws_row_set_add (&filler->written, rows);
  return (formula == NULL && !ws_runs_overlap (filler->target->runs, rows)) ||
         write_runs (filler, rows, formula, error);
}

static gboolean
has_shared_runs (const WsFiller *filler)
{
  const WsSheet *shared = filler->sheet->last_shared;

  return shared == NULL || filler->target->runs == filler->sheet->empty->runs ||
         filler->target->runs == ws_sheet_get_column (shared, filler->column)->runs;
}

static void
put_runs (WsFiller *filler)
{
  WsSheetColumn *target = filler->target;
  guint n_before = target->runs->len, end = ws_runs_search (target->runs, filler->end);

  /* They end with the one that may continue them. */
  if (end < n_before) {
    WsRows rest = { filler->end, g_array_index (target->runs, WsRun, end).rows.end };

    ws_runs_append_slice (filler->runs, target->runs, rest);
    end++;
  }
  if (has_shared_runs (filler))
    ws_sheet_column_take_runs (target, ws_runs_copy (target->runs));
  ws_runs_replace (target->runs, filler->n_kept, end, filler->runs);
  if (filler->n_writes > 1 && target->runs->len > n_before)
    filler->spare_runs -= MIN (target->runs->len - n_before, filler->spare_runs);
}

void
ws_filler_end_column (WsFiller *filler)
{
  if (filler->runs != NULL)
    put_runs (filler);
  if (filler->target != NULL)
    ws_row_set_add_all (&filler->target->edited, &filler->written);
  ws_filler_clear (filler);
}

gboolean
ws_filler_set (WsFiller *filler, int column, WsRows rows, WsFormula *formula, WsValue value,
               WsText spelling, GError **error)
{
  if (formula == NULL && value == WS_BLANK) {
    if (column >= ws_sheet_get_n_columns (filler->sheet))
      return TRUE;
    rows.end = MIN (rows.end, filler->sheet->n_rows);
  }
  for (WsRows visible; ws_filler_take_visible (filler, &rows, &visible);) {
    if (!ws_filler_write (filler, column, visible, formula, error))
      return FALSE;
    ws_column_fill (filler->target->inputs, visible, value);
    ws_column_fill (
        filler->target->spellings, visible,
        ws_sheet_column_admit_spelling (filler->target, filler->sheet->strings, value, spelling));
  }
  ws_filler_end_column (filler);
  return TRUE;
}

void
ws_filler_put (WsFiller *filler, WsSheetColumn *target, WsRow row, WsValue value, WsText spelling)
{
  if (spelling.length > 0 && ws_column_get_n_rows (target->spellings) <= row)
    ws_column_resize (target->spellings, ws_rows_in_chunk ((WsRows){ row, WS_MAX_ROWS }).end);
  ws_column_set (target->inputs, row, value);
  ws_column_set (target->spellings, row,
                 ws_sheet_column_admit_spelling (target, filler->sheet->strings, value, spelling));
}

/* A value fills the chunks at both ends and one that all between share, unless rows are hidden. A
 * formula takes nothing now, but there must be room for its results. */
guint64
ws_filler_count_bytes (const WsFiller *filler, WsRows rows, gboolean with_formula)
{
  WsRow n_values = ws_rows_count (rows);

  if (!with_formula && ws_row_mask_count (filler->hidden, rows) == 0)
    n_values = MIN (n_values, 3 * WS_CHUNK_ROWS);
  return (guint64) (n_values + rows.end / WS_CHUNK_ROWS) * sizeof (WsValue);
}
