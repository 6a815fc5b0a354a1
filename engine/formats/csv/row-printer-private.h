#pragma once

#include "formats/csv/print-cursor.h"
#include "formats/csv/row-printer.h"
#include "formats/csv/syntax.h"

#define WS_BOM "\xEF\xBB\xBF"

struct WsRowPrinter {
  WsWriteRequest request;
  const WsDialect *dialect;
  WsCsvText text;
  WsPrintColumn *columns;
  int n_columns;
  WsRow first_row, n_rows; /* those outside are not printed */
  WsRow n_records;
  guint usual_fields;    /* how many a record has that is not ragged */
  int usual_width;       /* and how many it has now, with new and deleted columns */
  gboolean same_columns; /* as the file has, in its order */
  gboolean ends_open;    /* the file's last record has no line end */
};

/* ws_row_printer_print(), for all modes but JSON. */
WsRow ws_row_printer_print_csv (const WsRowPrinter *self, WsRows rows, gsize limit, GString *out);

/* `cursors` has one for each column. */
static inline const WsPrintCursor *
ws_row_printer_seek (const WsRowPrinter *self, WsPrintCursor *cursors, int column, WsRow row)
{
  if (G_UNLIKELY (row >= cursors[column].end))
    ws_print_cursor_move (&cursors[column], &self->request, &self->columns[column], row);
  return &cursors[column];
}

static inline gboolean
ws_row_printer_skips (const WsRowPrinter *self, WsRow row)
{
  return self->request.skipped != NULL && ws_row_mask_has (self->request.skipped, row);
}

static inline WsText
ws_row_printer_get_text (const WsRowPrinter *self, WsValue value)
{
  if (!ws_is_text (value))
    return (WsText){ "", 0 };
  if (self->request.results != NULL)
    return ws_results_get_text (self->request.results, value);
  return ws_strings_get (ws_sheet_get_strings (self->request.sheet), value);
}
