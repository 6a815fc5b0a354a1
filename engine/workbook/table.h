/* The part of a sheet that sorting, filters and the other data tools work on, and its header. */

#pragma once

#include "workbook/sheet.h"

typedef struct {
  WsRow header; /* the row that names the columns, or -1 */
  WsArea body;  /* the rows below it; there may be none */
} WsTable;

/* The file's header, wherever edits have taken it, or -1. In a sheet that was typed rather than
 * read it is the first row, if that holds only text and is not the only one. */
WsRow ws_sheet_get_header_row (const WsSheet *sheet);

/* The table at `column`, or the nearest one to its left, or else the first. It reaches to either
 * side as far as a wholly empty column, and down to its last filled row. `spills`, from
 * ws_results_get_spills(), count as filled; they may be NULL. */
WsTable ws_sheet_find_table (const WsSheet *sheet, const GPtrArray *spills, int column);

/* The text in the column's header, or in that row, which may be -1; else "Column C". */
char *ws_sheet_name_column (const WsSheet *sheet, int column);
char *ws_sheet_name_column_by_row (const WsSheet *sheet, int column, WsRow row);
