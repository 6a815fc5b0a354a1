/* Each anchor in turn takes the cells of its array, unless something is there already. */

#include "calc/spills.h"

#include "formula/address.h"
#include "workbook/sheet-column.h"
#include "store/scan.h"

typedef struct {
  GArray *runs; /* in any order; the table of markers owns their formulas */
  WsRowSet taken;
} Column;

typedef struct {
  const WsSheet *sheet;
  GArray *columns;
  GHashTable *markers, *old_markers;
} Layout;

static void
column_clear (gpointer data)
{
  Column *column = data;

  g_clear_pointer (&column->runs, g_array_unref);
  ws_row_set_clear (&column->taken);
}

/* The area's rows in that column, without the anchor. */
static WsRows
spilled_rows (WsArea area, int column)
{
  return (WsRows){ area.rows.first + (column == area.first_column), area.rows.end };
}

static gboolean
is_blocked (const Layout *layout, WsArea area)
{
  if (area.end_column > WS_MAX_COLUMNS || area.rows.end > WS_MAX_ROWS)
    return TRUE;
  for (int index = area.first_column; index < area.end_column; index++) {
    const WsSheetColumn *column = ws_sheet_get_column (layout->sheet, index);
    WsRows rows = spilled_rows (area, index);

    if (ws_runs_overlap (column->runs, rows) ||
        ((guint) index < layout->columns->len &&
         ws_row_set_overlaps (&g_array_index (layout->columns, Column, index).taken, rows)) ||
        ws_column_find (column->inputs, rows, ws_is_filled) < rows.end)
      return TRUE;
  }
  return FALSE;
}

/* Spills of one row share a marker that moves, so that they make runs. A marker that was there
 * before stays the same object, which the graph may hold. */
static WsFormula *
get_marker (Layout *layout, WsArea area)
{
  g_autofree char *name = ws_column_name (area.first_column);
  g_autofree char *text = g_strdup_printf (
      "=$%s%s%d#", name, ws_rows_count (area.rows) > 1 ? "$" : "", area.rows.first + 1);
  g_autoptr (WsFormula) parsed =
      ws_formula_parse (text, -1, area.first_column, area.rows.first, NULL, NULL);
  WsFormula *marker = g_hash_table_lookup (layout->markers, parsed);

  if (marker != NULL)
    return marker;
  if (layout->old_markers != NULL)
    marker = g_hash_table_lookup (layout->old_markers, parsed);
  marker = ws_formula_ref (marker != NULL ? marker : parsed);
  g_hash_table_add (layout->markers, marker);
  return marker;
}

static void
take_area (Layout *layout, WsArea area, WsFormula *marker)
{
  g_array_set_size (layout->columns, MAX (layout->columns->len, (guint) area.end_column));
  for (int index = area.first_column; index < area.end_column; index++) {
    Column *column = &g_array_index (layout->columns, Column, index);
    WsRun run = { spilled_rows (area, index), marker }, *last;

    if (ws_rows_count (run.rows) == 0)
      continue;
    if (column->runs == NULL)
      column->runs = g_array_new (FALSE, FALSE, sizeof (WsRun));
    last =
        column->runs->len > 0 ? &g_array_index (column->runs, WsRun, column->runs->len - 1) : NULL;
    if (last != NULL && last->formula == marker && last->rows.end == run.rows.first)
      last->rows.end = run.rows.end;
    else
      g_array_append_val (column->runs, run);
    ws_row_set_add (&column->taken, run.rows);
  }
}

static void
lay_out_run (Layout *layout, WsDynamic *run, WsRowSet *dirty)
{
  WsFormula *moving = NULL;

  for (WsRow row = run->rows.first; run->anchors != NULL && row < run->rows.end; row++) {
    WsAnchor *anchor = ws_dynamic_anchor (run, row);
    WsArea area;

    if (anchor->array == NULL)
      continue;
    area =
        (WsArea){ run->column, run->column + anchor->array->width, { row, row + anchor->height } };
    if (anchor->is_blocked != is_blocked (layout, area)) {
      anchor->is_blocked = !anchor->is_blocked;
      ws_row_set_add (dirty, (WsRows){ row, row + 1 });
    }
    if (anchor->is_blocked)
      continue;
    if (anchor->height == 1 && moving == NULL)
      moving = get_marker (layout, area);
    take_area (layout, area, anchor->height == 1 ? moving : get_marker (layout, area));
  }
}

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  return ((const WsRun *) a)->rows.first - ((const WsRun *) b)->rows.first;
}

static GArray *
finish_column (Column *column)
{
  GArray *runs = ws_runs_new ();

  if (column->runs == NULL)
    return runs;
  g_array_sort (column->runs, compare_runs);
  for (guint i = 0; i < column->runs->len; i++) {
    const WsRun *run = &g_array_index (column->runs, WsRun, i);

    ws_runs_append (runs, run->rows, run->formula);
  }
  return runs;
}

GPtrArray *
ws_spills_lay_out (WsDynamics *dynamics, const WsSheet *sheet, WsRowSet *dirty)
{
  g_autoptr (GHashTable) old_markers = dynamics->markers;
  g_autoptr (GArray) columns = g_array_new (FALSE, TRUE, sizeof (Column));
  GPtrArray *spilled = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Layout layout = { .sheet = sheet, .columns = columns, .old_markers = old_markers };

  g_array_set_clear_func (columns, column_clear);
  layout.markers = dynamics->markers =
      g_hash_table_new_full ((GHashFunc) ws_formula_hash, (GEqualFunc) ws_formula_equal,
                             (GDestroyNotify) ws_formula_unref, NULL);
  for (guint i = 0; i < dynamics->runs->len; i++) {
    WsDynamic *run = dynamics->runs->pdata[i];

    lay_out_run (&layout, run, &dirty[run->column]);
  }
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (spilled, finish_column (&g_array_index (columns, Column, i)));
  return spilled;
}

/* Not by ws_runs_append(), which would join a marker to a typed formula that reads the same. */
GArray *
ws_spills_merge (const GArray *runs, const GArray *spilled)
{
  GArray *merged = ws_runs_new ();

  g_array_append_vals (merged, runs->data, runs->len);
  g_array_append_vals (merged, spilled->data, spilled->len);
  for (guint i = 0; i < merged->len; i++)
    ws_formula_ref (g_array_index (merged, WsRun, i).formula);
  g_array_sort (merged, compare_runs);
  return merged;
}
