/* Where two states of a sheet differ, so that a window can show what undo did. It reads only a
 * bounded number of cells, whatever the sheets' size. */

#pragma once

#include "workbook/sheet.h"

/* A rectangle around every cell that differs, perhaps with more. Where rows have moved, it is those
 * rows in all columns. It has no rows if the cells are the same. */
WsArea ws_change_find (const WsSheet *before, const WsSheet *after);

/* Whether columns were inserted or deleted, other than empty ones at the end. */
gboolean ws_change_moves_columns (const WsSheet *before, const WsSheet *after);
