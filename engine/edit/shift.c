/* Inserting and deleting rows and columns. */

#include <string.h>

#include "base/memory.h"
#include "edit/edit.h"
#include "edit/rewriter.h"

/* About what a formula takes for each of its nodes. */
#define BYTES_PER_NODE 256

/* Along one axis: what lies before `at` stays, and what lies from `from` on moves by `distance`.
 * Anything between is deleted. */
typedef struct {
  gint32 at, from, distance, limit;
} Shift;

static Shift
shift_new (gint32 at, gint32 distance, gint32 limit)
{
  return (Shift){ at, at + MAX (-distance, 0), distance, limit };
}

/* Where `index` goes. A deleted one goes to the first that follows. */
static gint32
shift_index (Shift shift, gint32 index)
{
  return index < shift.at ? index : MAX (index + shift.distance, shift.at);
}

/* A range keeps what is left of its cells, and takes in those inserted inside it. */
static void
shift_ends (Shift shift, WsCoordinate ends[2], gint32 old_origin, gint32 origin)
{
  gint32 at[2] = { ws_coordinate_at (ends[0], old_origin), ws_coordinate_at (ends[1], old_origin) };
  int low = at[0] > at[1], high = !low;

  if (ends[0].absolute && ends[1].absolute && at[low] == 0 && at[high] == shift.limit - 1)
    return;
  at[low] = shift_index (shift, at[low]);
  if (at[high] >= shift.at)
    at[high] = CLAMP (at[high] + shift.distance, shift.at - 1, shift.limit - 1);
  for (int i = 0; i < 2; i++) {
    if (at[low] > at[high])
      ends[i] = (WsCoordinate){ -1, TRUE };
    else
      ends[i].index = ends[i].absolute ? at[i] : at[i] - origin;
  }
}

/* Cuts `rows` where the row at `offset` from them starts to move in another way. */
static void
cut_at_borders (Shift shift, gint32 offset, WsRows *rows)
{
  const gint32 borders[] = { shift.at, shift.from, shift.limit - MAX (shift.distance, 0) };

  for (gsize i = 0; i < G_N_ELEMENTS (borders); i++) {
    if (borders[i] - offset > rows->first)
      rows->end = MIN (rows->end, borders[i] - offset);
  }
}

static WsRows
cut_to_like_rows (Shift shift, const WsFormula *formula, WsRows rows)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (formula, &n_references);

  cut_at_borders (shift, 0, &rows);
  for (guint i = 0; i < n_references; i++) {
    for (int corner = 0; corner < 2; corner++) {
      if (!references[i].rows[corner].absolute)
        cut_at_borders (shift, references[i].rows[corner].index, &rows);
    }
  }
  return rows;
}

/* Not so when the end of a range is deleted: it stops at one row, whichever cell it belongs to. */
static gboolean
stays_one_run (Shift shift, const WsFormula *formula, WsRows rows)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (formula, &n_references);

  for (guint i = 0; i < n_references; i++) {
    WsReference first = references[i], last = references[i];

    shift_ends (shift, first.rows, rows.first, shift_index (shift, rows.first));
    shift_ends (shift, last.rows, rows.end - 1, shift_index (shift, rows.end - 1));
    if (memcmp (&first, &last, sizeof first) != 0)
      return FALSE;
  }
  return TRUE;
}

static gboolean
shift_like_rows (WsRewriter *rewriter, Shift shift, WsFormula *formula, WsRows rows, GError **error)
{
  gboolean whole = stays_one_run (shift, formula, rows);
  WsRow step = whole ? ws_rows_count (rows) : 1;
  guint n_nodes, n_references;

  ws_formula_get_nodes (formula, &n_nodes);
  if (!whole && !ws_memory_check ((guint64) ws_rows_count (rows) * n_nodes * BYTES_PER_NODE, error))
    return FALSE;
  for (WsRow old_row = rows.first; old_row < rows.end; old_row += step) {
    WsReference *references = ws_rewriter_begin (rewriter, formula, &n_references);
    WsRow row = shift_index (shift, old_row);

    for (guint i = 0; i < n_references; i++)
      shift_ends (shift, references[i].rows, old_row, row);
    if (!ws_rewriter_add (rewriter, formula, old_row, (WsRows){ row, row + step }, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
shift_run (WsRewriter *rewriter, Shift shift, const WsRun *run, GError **error)
{
  for (WsRows rows = run->rows, part; rows.first < rows.end; rows.first = part.end) {
    part = cut_to_like_rows (shift, run->formula, rows);
    if ((part.first < shift.at || part.first >= shift.from) &&
        !shift_like_rows (rewriter, shift, run->formula, part, error))
      return FALSE;
  }
  return TRUE;
}

static WsRowSet
shift_row_set (Shift shift, const WsRowSet *set)
{
  WsRowSet shifted = { 0 };

  for (guint i = 0; i < set->n_ranges; i++) {
    WsRows rows = set->ranges[i];

    ws_row_set_add (&shifted, (WsRows){ rows.first, MIN (rows.end, shift.at) });
    ws_row_set_add (&shifted, (WsRows){ MAX (rows.first, shift.from) + shift.distance,
                                        rows.end + shift.distance });
  }
  return shifted;
}

static gboolean
shift_values (Shift shift, WsColumn **column, GError **error)
{
  g_autoptr (WsColumn) source = NULL;
  WsRow n_used = ws_column_get_used_rows (*column);

  if (n_used <= shift.at)
    return TRUE;
  if (!ws_memory_check ((guint64) MAX (n_used - shift.from, 0) * sizeof (WsValue), error))
    return FALSE;
  source = *column;
  *column = ws_column_copy (source);
  ws_column_resize (*column, shift.at);
  ws_column_resize (*column, shift_index (shift, n_used));

  for (WsRow row = shift.from, end; row < n_used; row = end) {
    const WsValue *values = ws_column_peek (source, row, &end);
    WsRows target =
        ws_rows_in_chunk ((WsRows){ row + shift.distance, MIN (end, n_used) + shift.distance });

    end = target.end - shift.distance;
    if (values != NULL)
      memcpy (ws_column_overwrite (*column, target), values, (end - row) * sizeof (WsValue));
  }
  return TRUE;
}

static gboolean
shift_rows_of_column (WsSheet *sheet, int column, Shift shift, GError **error)
{
  WsSheetColumn *target = ws_sheet_edit_column (sheet, column);
  g_auto (WsRowSet) edited = shift_row_set (shift, &target->edited);
  g_auto (WsRewriter) rewriter = { 0 };

  ws_rewriter_init (&rewriter, column, column);
  for (guint i = 0; i < target->runs->len; i++) {
    if (!shift_run (&rewriter, shift, &g_array_index (target->runs, WsRun, i), error))
      return FALSE;
  }
  ws_rewriter_finish (&rewriter, target, &edited);
  return shift_values (shift, &target->inputs, error);
}

static WsRow
get_place (gconstpointer data, WsRow row)
{
  const Shift *shift = data;

  return row >= shift->at && row < shift->from ? -1 : shift_index (*shift, row);
}

/* So inserted rows take the number format of the row above them. */
static WsRow
shift_border (WsRow row, gconstpointer shift)
{
  return shift_index (*(const Shift *) shift, row);
}

gboolean
ws_edit_shift_rows (WsSheet *sheet, WsRow at, WsRow distance, GError **error)
{
  Shift shift = shift_new (at, distance, WS_MAX_ROWS);

  ws_edit_move_filtered_rows (sheet, MAX (distance, 0), get_place, &shift);
  if (at < sheet->n_rows) {
    if (sheet->n_rows + distance > WS_MAX_ROWS)
      return ws_edit_refuse_size (error);
    if (!ws_sheet_track_row_origins (sheet, error) ||
        !shift_values (shift, &sheet->row_origins, error))
      return FALSE;
    sheet->n_rows = shift_index (shift, sheet->n_rows);
  }
  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    if (!shift_rows_of_column (sheet, column, shift, error))
      return FALSE;
  }
  ws_edit_map_number_formats (sheet, shift_border, &shift);
  return TRUE;
}

static gboolean
shift_references_of_column (WsSheet *sheet, int old_column, Shift shift, GError **error)
{
  WsSheetColumn *target = ws_sheet_edit_column (sheet, old_column);
  g_auto (WsRewriter) rewriter = { 0 };

  ws_rewriter_init (&rewriter, old_column, shift_index (shift, old_column));
  for (guint i = 0; i < target->runs->len; i++) {
    const WsRun *run = &g_array_index (target->runs, WsRun, i);
    guint n_references;
    WsReference *references = ws_rewriter_begin (&rewriter, run->formula, &n_references);

    for (guint j = 0; j < n_references; j++)
      shift_ends (shift, references[j].columns, old_column, rewriter.column);
    if (!ws_rewriter_add (&rewriter, run->formula, run->rows.first, run->rows, error))
      return FALSE;
  }
  ws_rewriter_finish (&rewriter, target, &target->edited);
  return TRUE;
}

gboolean
ws_edit_shift_columns (WsSheet *sheet, int at, int distance, GError **error)
{
  Shift shift = shift_new (at, distance, WS_MAX_COLUMNS);
  int n_columns = ws_sheet_get_n_columns (sheet);

  if (at < n_columns && n_columns + distance > WS_MAX_COLUMNS)
    return ws_edit_refuse_size (error);
  for (int column = 0; column < n_columns; column++) {
    if ((column < at || column >= shift.from) &&
        !shift_references_of_column (sheet, column, shift, error))
      return FALSE;
  }
  ws_edit_splice_filters (sheet, at, shift.from - at, MAX (distance, 0));
  ws_edit_splice_number_formats (sheet, at, distance);
  if (at < n_columns)
    ws_sheet_splice_columns (sheet, at, MIN (shift.from, n_columns) - at, MAX (distance, 0));
  return TRUE;
}
