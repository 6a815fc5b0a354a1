/* Rows of a sheet as the UTF-8 records of its CSV. */

#pragma once

#include "formats/csv/csv.h"
#include "formats/printer.h"

/* It does not change, so threads may share it. */
typedef struct {
  WsPrinter base;
  const WsCsvSource *csv;
  WsCsvText text;
  const char *encoding;  /* that the records are to have; NULL for UTF-8 */
  WsRow first_row;       /* that is not skipped */
  guint usual_fields;    /* how many a record has that is not ragged */
  int usual_width;       /* and how many it has now, with new and deleted columns */
  gboolean same_columns; /* as the file has, in its order */
  gboolean ends_open;    /* the file's last record has no line end */
} WsRowPrinter;

/* As a WsPrintFunc. */
WsRow ws_row_printer_print (const WsRowPrinter *self, WsRows rows, GString *out);
