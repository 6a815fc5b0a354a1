/* The values of all cells for one state of a workbook. Immutable, so no reader mixes generations.
 */

#pragma once

#include "functions/cells.h"
#include "plan/report.h"
#include "workbook/workbook.h"

typedef struct WsResults WsResults;

WsResults *ws_results_ref (WsResults *results);
void ws_results_unref (WsResults *results);

/* What was calculated, and its main sheet. */
WsWorkbook *ws_results_get_workbook (const WsResults *results);
WsSheet *ws_results_get_sheet (const WsResults *results);

/* Rises with each recalculation; a fetch keeps it. */
guint64 ws_results_get_generation (const WsResults *results);

/* Of the recalculation that made this generation. */
WsReport *ws_results_get_report (const WsResults *results);

/* The sheet's size, or more where arrays spill beyond it. */
int ws_results_get_n_columns (const WsResults *results);
WsRow ws_results_get_n_rows (const WsResults *results);

/* The spilled cells of any column, as runs whose formula is a reference to their anchor. */
const GArray *ws_results_get_spilled (const WsResults *results, int column);

/* Those of all columns, as far as there are any. */
const GPtrArray *ws_results_get_spills (const WsResults *results);

/* How the cell's value is spelled: as its column does, but as a date or time if its formula gives
 * one. Where values decide that, it takes results with every row and a while, so ask in a worker.
 *
 * The second is for the first of `rows`, which lie in one run, and ends them where that may change.
 */
WsColumnFormat ws_results_get_format (const WsResults *results, int column, WsRow row);
WsColumnFormat ws_results_find_format (const WsResults *results, int column, WsRows *rows);

/* Whether these rows have come from the device yet: in one column, or in all. */
gboolean ws_results_has_cell (const WsResults *results, int column, WsRow row);
gboolean ws_results_has_rows (const WsResults *results, WsRows rows);

/* Inputs and results together, for any column. Rows that are not here yet hold no meaning. */
const WsColumn *ws_results_get_column (const WsResults *results, int column);

/* The text of a value of these results or their sheet; empty if it is not text. */
WsText ws_results_get_text (const WsResults *results, WsValue value);
WsTexts *ws_results_get_texts (const WsResults *results);

/* For the evaluator to read. */
const WsCells *ws_results_get_cells (const WsResults *results);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsResults, ws_results_unref)
