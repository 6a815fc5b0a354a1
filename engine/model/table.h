/* The part of a sheet that sorting, filters and the other data tools work on. */

#pragma once

#include "calc/results.h"

typedef struct {
  WsRow header; /* the row that names the columns, or -1 */
  WsArea body;  /* the rows below it; there may be none */
} WsTable;

/* The table at `column`, or the nearest one to its left, or else the first. It reaches to either
 * side as far as a wholly empty column, and down to its last filled row. What `results` spill
 * counts as filled; they may be NULL. */
WsTable ws_table_find (const WsSheet *sheet, const WsResults *results, WsRow header, int column);

/* For a sheet that was typed rather than read: 0 if the first row holds only text, and is not the
 * only one; else -1. */
WsRow ws_table_guess_header (const WsSheet *sheet);

/* The text in the column's header, or else "Column C". */
char *ws_table_name_column (const WsSheet *sheet, WsRow header, int column);
