/* The cells of results, for the engine to read. */

#pragma once

#include "calc/results.h"
#include "functions/cells.h"
#include "workbook/sheet-column.h"

WsWorkbook *ws_results_get_workbook (const WsResults *results);

/* The spilled cells of any column, as runs whose formula is a reference to their anchor. */
const GArray *ws_results_get_spilled (const WsResults *results, int column);

/* How the cell's value is spelled: as its column does, but as a date or time if its formula gives
 * one. Where values decide that, it takes results with every row and a while, so ask in a worker.
 *
 * The second is for the first of `rows`, which lie in one run, and ends them where that may change.
 */
WsColumnFormat ws_results_get_format (const WsResults *results, int column, WsRow row);
WsColumnFormat ws_results_find_format (const WsResults *results, int column, WsRows *rows);

/* For figures about `rows`: that of the first, but general if the others in its run may differ. */
WsColumnFormat ws_results_get_common_format (const WsResults *results, int column, WsRows rows);

/* Inputs and results together, for any column. Rows that are not here yet hold no meaning. */
const WsColumn *ws_results_get_column (const WsResults *results, int column);

/* The text of a value of these results or their sheet; empty if it is not text. */
WsText ws_results_get_text (const WsResults *results, WsValue value);
WsTexts *ws_results_get_texts (const WsResults *results);

/* For the evaluator to read. */
const WsCells *ws_results_get_cells (const WsResults *results);

/* Whether that row of one column has come from the device yet. */
gboolean ws_results_has_cell (const WsResults *results, int column, WsRow row);
