#include "formats/csv/print-cursor.h"

static const WsValue *
peek_until (const WsColumn *column, WsRow row, WsRow *end)
{
  WsRow stored_end;
  const WsValue *values = ws_column_peek (column, row, &stored_end);

  *end = MIN (*end, stored_end);
  return values;
}

/* Whether `rows`, which end after `row`, hold it; `end` is cut to where that changes. */
static gboolean
within_until (WsRows rows, WsRow row, WsRow *end)
{
  *end = MIN (*end, rows.first > row ? rows.first : rows.end);
  return rows.first <= row;
}

/* The run that holds `row`, or NULL; likewise. */
static const WsRun *
run_until (const GArray *runs, WsRow row, WsRow *end)
{
  guint next = ws_runs_search (runs, row);

  return next < runs->len && within_until (g_array_index (runs, WsRun, next).rows, row, end)
             ? &g_array_index (runs, WsRun, next)
             : NULL;
}

void
ws_print_cursor_move (WsPrintCursor *cursor, const WsWriteRequest *request,
                      const WsPrintColumn *column, WsRow row)
{
  WsRows edited = ws_row_set_first_in (&column->cells->edited, (WsRows){ row, WS_MAX_ROWS });

  *cursor = (WsPrintCursor){ .first = row, .end = WS_MAX_ROWS };
  cursor->values = peek_until (column->values, row, &cursor->end);
  cursor->inputs = peek_until (column->cells->inputs, row, &cursor->end);
  cursor->edited = ws_rows_count (edited) > 0 && within_until (edited, row, &cursor->end);
  cursor->run = run_until (column->cells->runs, row, &cursor->end);
  if (column->spilled != NULL && run_until (column->spilled, row, &cursor->end) != NULL)
    cursor->format = ws_results_get_format (request->results, column->index, row);
  else
    cursor->format = ws_sheet_get_format (request->sheet, column->index, row);
}
