#include "calc/results-private.h"

struct WsResults {
  WsWorkbook *workbook;
  WsSheet *sheet; /* its main one */
  WsTexts *texts;
  WsReport *report;
  guint64 generation;
  int n_columns;
  WsRow n_rows;
  GPtrArray *spilled;
  WsColumn **columns;
  WsRowSet *missing; /* by column */
};

WsResults *
ws_results_new (const WsWorkspace *workspace, guint64 generation, WsReport *report)
{
  WsResults *results = g_atomic_rc_box_new (WsResults);
  const WsCells *cells = &workspace->cells;

  *results = (WsResults){
    .workbook = ws_workbook_ref (workspace->workbook),
    .sheet = workspace->sheet,
    .texts = ws_texts_ref (cells->texts),
    .report = ws_report_ref (report),
    .generation = generation,
    .n_columns = cells->n_columns,
    .n_rows = cells->n_rows,
    .spilled = g_ptr_array_ref (workspace->spilled),
    .columns = g_new (WsColumn *, cells->n_columns),
    .missing = g_new0 (WsRowSet, cells->n_columns),
  };
  for (int column = 0; column < cells->n_columns; column++) {
    results->columns[column] = ws_column_ref (cells->columns[column]);
    if (workspace->launcher != NULL)
      results->missing[column] =
          ws_row_set_copy (ws_mirror_get_only_here (workspace->launcher->mirror, column));
  }
  return results;
}

WsResults *
ws_results_ref (WsResults *results)
{
  return g_atomic_rc_box_acquire (results);
}

static void
results_clear (gpointer data)
{
  WsResults *results = data;

  for (int column = 0; column < results->n_columns; column++) {
    ws_column_unref (results->columns[column]);
    ws_row_set_clear (&results->missing[column]);
  }
  g_ptr_array_unref (results->spilled);
  g_free (results->columns);
  g_free (results->missing);
  ws_report_unref (results->report);
  ws_texts_unref (results->texts);
  ws_workbook_unref (results->workbook);
}

void
ws_results_unref (WsResults *results)
{
  g_atomic_rc_box_release_full (results, results_clear);
}

WsWorkbook *
ws_results_get_workbook (const WsResults *results)
{
  return results->workbook;
}

WsSheet *
ws_results_get_sheet (const WsResults *results)
{
  return results->sheet;
}

guint64
ws_results_get_generation (const WsResults *results)
{
  return results->generation;
}

WsReport *
ws_results_get_report (const WsResults *results)
{
  return results->report;
}

int
ws_results_get_n_columns (const WsResults *results)
{
  return results->n_columns;
}

WsRow
ws_results_get_n_rows (const WsResults *results)
{
  return results->n_rows;
}

const GPtrArray *
ws_results_get_spills (const WsResults *results)
{
  return results->spilled;
}

const GArray *
ws_results_get_spilled (const WsResults *results, int column)
{
  return (guint) column < results->spilled->len
             ? results->spilled->pdata[column]
             : ws_sheet_get_column (results->sheet, WS_MAX_COLUMNS)->runs;
}

WsColumnFormat
ws_results_get_format (const WsResults *results, int column, WsRow row)
{
  const WsRun *spilled = ws_runs_find (ws_results_get_spilled (results, column), row);
  WsArea anchor;

  if (spilled == NULL)
    return ws_sheet_get_format (results->sheet, column, row);
  anchor = ws_reference_area (&ws_formula_get_root (spilled->formula)->reference, column,
                              (WsRows){ row, row + 1 });
  return ws_sheet_get_spilled_format (results->sheet, anchor.first_column, anchor.rows.first,
                                      column);
}

gboolean
ws_results_has_cell (const WsResults *results, int column, WsRow row)
{
  return column >= results->n_columns || !ws_row_set_contains (&results->missing[column], row);
}

gboolean
ws_results_has_rows (const WsResults *results, WsRows rows)
{
  for (int column = 0; column < results->n_columns; column++) {
    if (ws_row_set_overlaps (&results->missing[column], rows))
      return FALSE;
  }
  return TRUE;
}

const WsColumn *
ws_results_get_column (const WsResults *results, int column)
{
  return column < results->n_columns ? results->columns[column]
                                     : ws_sheet_get_column (results->sheet, column)->inputs;
}

WsText
ws_results_get_text (const WsResults *results, WsValue value)
{
  return ws_texts_get (results->texts, value);
}

WsTexts *
ws_results_get_texts (const WsResults *results)
{
  return results->texts;
}
