/* A printer's way down one column, in stretches of rows that are all printed alike. */

#pragma once

#include "formats/csv/writer.h"

typedef struct {
  const WsSheetColumn *cells;
  const WsColumn *values;
  const GArray *spilled;   /* NULL unless results are printed */
  const GArray *file_runs; /* the formulas that the file has in this column */
  int index, origin;
} WsPrintColumn;

/* It holds for the rows before `end`; zeroed, for none. */
typedef struct {
  WsRow first, end;
  const WsValue *values, *inputs; /* from `first` on; NULL where they are blank */
  const WsRun *run;
  gboolean edited;
  WsColumnFormat format;
} WsPrintCursor;

void ws_print_cursor_move (WsPrintCursor *cursor, const WsWriteRequest *request,
                           const WsPrintColumn *column, WsRow row);

/* `values` are the cursor's values or its inputs. */
static inline WsValue
ws_print_cursor_get (const WsPrintCursor *cursor, const WsValue *values, WsRow row)
{
  return values != NULL ? values[row - cursor->first] : WS_BLANK;
}
