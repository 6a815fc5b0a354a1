/* Rows of a sheet as UTF-8 text. */

#pragma once

#include "formats/csv/writer.h"

/* It does not change, so threads may share it. It borrows what the request points to. */
typedef struct WsRowPrinter WsRowPrinter;

WsRowPrinter *ws_row_printer_new (const WsWriteRequest *request);
void ws_row_printer_free (WsRowPrinter *self);

/* Blank rows at the end that were never in the file are not printed. */
WsRow ws_row_printer_get_n_rows (const WsRowPrinter *self);

/* Whether all the rows together are just the source's text. */
gboolean ws_row_printer_is_unchanged (const WsRowPrinter *self);

/* Appends what precedes the first row. */
void ws_row_printer_print_start (const WsRowPrinter *self, GString *out);

/* Appends `rows`, but stops after the one that makes `out` longer than `limit`. Returns the first
 * row that is left. */
WsRow ws_row_printer_print (const WsRowPrinter *self, WsRows rows, gsize limit, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsRowPrinter, ws_row_printer_free)
