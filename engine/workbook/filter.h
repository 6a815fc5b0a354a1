/* The filters of a sheet. Each belongs to a column, and keeps the rows that its condition rejected
 * when it was applied: edits do not evaluate it again. workbook/condition.h makes and reads
 * conditions.
 */

#pragma once

#include "store/row-mask.h"
#include "workbook/sheet.h"

typedef struct {
  int column;
  GVariant *condition;
  WsRowMask *rejected;
} WsFilter;

gboolean ws_sheet_has_filters (const WsSheet *sheet);

/* In the order of their columns. */
const WsFilter *ws_sheet_get_filters (const WsSheet *sheet, guint *n_filters);

/* The column's, or NULL. */
const WsFilter *ws_sheet_find_filter (const WsSheet *sheet, int column);

/* A new mask of the rows that the filters of all the other columns hide. */
WsRowMask *ws_sheet_find_hidden_by_others (const WsSheet *sheet, int column);
