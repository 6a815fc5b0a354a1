/* Words for what was guessed or is odd in a file. Each function adds to an array of WsNotice. */

#pragma once

#include "formats/csv/cells.h"
#include "store/row-set.h"

/* The doubts about each column. */
void ws_notices_add_columns (GArray *notices, const WsFileCells *cells, WsRow header_row);

void ws_notices_add_ragged (GArray *notices, const WsRowSet *ragged, int usual_width);

/* A doubtful delimiter, stray quotes, NULs and formulas that do not parse. */
void ws_notices_add_oddities (GArray *notices, const WsCellsRequest *request,
                              const WsFileCells *cells);
