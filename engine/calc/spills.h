/* Where arrays spill. The spilled cells become runs of their own, which read the anchor, so the
 * graph, the plan and the device treat them as any other formulas. */

#pragma once

#include "plan/dynamic.h"
#include "workbook/sheet.h"

/* Decides which anchors are blocked, in order of column and then of row, and adds those for which
 * that changes to `dirty`. Returns the runs of spilled cells by column, as far as there are
 * any.
 */
GPtrArray *ws_spills_lay_out (WsDynamics *dynamics, const WsSheet *sheet, WsRowSet *dirty);

/* The runs of both, which do not overlap. */
GArray *ws_spills_merge (const GArray *runs, const GArray *spilled);
