/* Where the data of a sheet starts and stops. */

#pragma once

#include "calc/results.h"
#include "store/place.h"

/* Where a function takes results, what they spill counts as data too. They may be NULL. */

/* Whether the cell holds an input or a formula. */
gboolean ws_extent_is_filled (const WsSheet *sheet, const WsResults *results, WsPlace place);

/* The bottom right cell; and the same among the rows that the filter leaves. */
WsPlace ws_extent_get_last (const WsSheet *sheet, const WsResults *results);
WsPlace ws_extent_get_last_visible (const WsSheet *sheet, const WsResults *results);

/* What Ctrl and an arrow key reach: the end of this block of filled cells, or the start of the
 * next. Past the last block it stops once at the end of the data, then at the sheet's edge.
 * It goes as if hidden rows were not there. */
WsPlace ws_extent_jump (const WsSheet *sheet, const WsResults *results, WsPlace from,
                        WsDirection direction);
