/* The runs of one column: a GArray of WsRun in row order, in which no two neighbours that touch
 * have equal formulas, and no reference of any cell leaves the sheet. It owns its formulas, and is
 * not changed once shared. */

#pragma once

#include "formula/formula.h"
#include "store/row-set.h"

typedef struct WsRun {
  WsRows rows;
  WsFormula *formula;
} WsRun;

GArray *ws_runs_new (void);
GArray *ws_runs_copy (const GArray *runs);

/* Puts all of `others` in place of the runs from index `first` to before `end`. */
void ws_runs_replace (GArray *runs, guint first, guint end, const GArray *others);

/* Adds rows below all the others, to the last run if they continue it. */
void ws_runs_append (GArray *runs, WsRows rows, WsFormula *formula);

/* The same for any formula: in cells where a reference would leave the sheet, it becomes #REF!.
 * Fails if the formula gets too long. */
gboolean ws_runs_append_filled (GArray *runs, int column, WsRows rows, WsFormula *formula,
                                GError **error);

/* Ends `rows` where a reference enters or leaves the sheet. Returns whether all are on it. */
gboolean ws_runs_cut_at_edge (const WsFormula *formula, int column, WsRows *rows);

/* Appends the parts of `source` that lie in `rows`. */
void ws_runs_append_slice (GArray *runs, const GArray *source, WsRows rows);

/* The index of the first run that ends after `row`; runs->len if there is none. */
guint ws_runs_search (const GArray *runs, WsRow row);

/* The run that holds `row`, or NULL. The second brings `*end` forward to where that changes. */
const WsRun *ws_runs_find (const GArray *runs, WsRow row);
const WsRun *ws_runs_find_until (const GArray *runs, WsRow row, WsRow *end);

gboolean ws_runs_overlap (const GArray *runs, WsRows rows);
WsRow ws_runs_get_end (const GArray *runs);

/* Adds the rows whose formulas differ to `changed`. */
void ws_runs_compare (const GArray *a, const GArray *b, WsRowSet *changed);

/* For each run, whether it is the only cell of the column with its formula. Free it. */
gboolean *ws_runs_find_lone (const GArray *runs);

/* Finds the runs among a column's fields, given in row order. A field that is the one before it,
 * moved down, is recognised without being parsed. */
typedef struct WsRunFinder WsRunFinder;

WsRunFinder *ws_run_finder_new (int column);

/* Fails if `text`, which starts with "=", is no formula; with WS_FAILED_LIMIT if it would be one
 * but for its length or depth. */
gboolean ws_run_finder_add (WsRunFinder *finder, WsRow row, const char *text, gsize length,
                            GError **error);

/* Frees the finder. */
GArray *ws_run_finder_finish (WsRunFinder *finder);
