/* Turns indexed records into columns of values and runs of formulas, a block of rows to a task.
 *
 * A column's format depends on all its rows, yet parsing twice would double the time. So the rows
 * are read with the formats that a sample suggests, and surveyed meanwhile. Only a column that the
 * sample got wrong is read again. */

#pragma once

#include "formats/csv/record-index.h"
#include "formats/typing.h"

typedef struct {
  const WsCsvText *text;
  const WsRecordIndex *index;
  WsRow first_data_row; /* the rows above it have no say in the formats */
  const WsReadOptions *options;
  WsProgress *progress;
  GCancellable *cancellable;
} WsCellsRequest;

/* Consecutive records with one number of fields. */
typedef struct {
  WsRows rows;
  int width;
} WsRecordStretch;

typedef struct {
  WsSheet *sheet;
  GArray *typings;   /* a WsColumnTyping for each column */
  GArray *stretches; /* of WsRecordStretch, in row order */

  /* The first field that starts like a formula, but is none. */
  int unparsed_column; /* or -1 */
  WsRow unparsed_row;
} WsFileCells;

gboolean ws_file_cells_read (const WsCellsRequest *request, WsFileCells *cells, GError **error);
void ws_file_cells_clear (WsFileCells *cells);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsFileCells, ws_file_cells_clear)
