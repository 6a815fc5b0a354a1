/* Where a document's header and data are, as edits have moved them. */

#include "document/document-private.h"

/* A header that has more rows than this put above it is no longer looked for. */
#define MAX_HEADER_ROW 1000

WsRow
ws_document_get_header_row (WsDocument *self)
{
  const WsSheet *sheet = ws_model_get_sheet (self->model);
  WsRow record = ws_source_get_header_row (self->source);

  if (ws_sheet_get_n_rows (ws_source_get_sheet (self->source)) <= 1)
    return record >= 0 && ws_sheet_get_row_origin (sheet, 0) == record
               ? 0
               : ws_table_guess_header (sheet);
  for (WsRow row = 0; record >= 0 && row <= record + MAX_HEADER_ROW; row++)
    if (ws_sheet_get_row_origin (sheet, row) == record)
      return row;
  return -1;
}

WsTable
ws_document_get_table (WsDocument *self, int column)
{
  return ws_table_find (ws_model_get_sheet (self->model), ws_model_get_results (self->model),
                        ws_document_get_header_row (self), column);
}

char *
ws_document_name_column (WsDocument *self, int column)
{
  return ws_table_name_column (ws_model_get_sheet (self->model), ws_document_get_header_row (self),
                               column);
}
