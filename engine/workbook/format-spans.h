/* Which rows have which number format. The spans of a column are a GArray of WsDisplaySpan in row
 * order, which is not changed once shared. A whole column's span ends at WS_MAX_ROWS.
 *
 * They are kept apart from the columns, so that formatting an empty one adds none to the file. */

#pragma once

#include "workbook/number-format.h"
#include "workbook/sheet.h"

typedef struct {
  WsRows rows;
  WsDisplay display;
} WsDisplaySpan;

GArray *ws_display_spans_new (void);

/* Adds rows below all the others, to the last span if they continue it. */
void ws_display_spans_append (GArray *spans, WsRows rows, const WsDisplay *display);

/* The span at `row`, or the general rows between two; from `row` on. `spans` may be NULL. */
WsDisplaySpan ws_display_spans_find (const GArray *spans, WsRow row);

/* A sheet's spans, none of which is general; NULL if the column has none. */
GArray *ws_sheet_get_display_spans (const WsSheet *sheet, int column);

WsDisplay ws_sheet_get_display (const WsSheet *sheet, int column, WsRow row);

/* One past the last column that may have any. */
int ws_sheet_count_displayed_columns (const WsSheet *sheet);

/* "set-number-formats", (iasa(iiu)): a column, formats as ws_display_print() spells them, and spans
 * in row order: the first row, the one after the last, and an index into the formats. Other rows
 * keep theirs. */
GVariant *ws_command_set_displays (int column, const GArray *spans);
