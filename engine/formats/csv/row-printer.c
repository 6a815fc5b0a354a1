#include "formats/csv/row-printer-private.h"

#include "base/append.h"
#include "formats/csv/json.h"

static WsRow
count_used_rows (const WsPrintColumn *column)
{
  const GArray *runs = column->cells->runs;
  WsRow used = ws_column_get_used_rows (column->values);

  return runs->len > 0 ? MAX (used, g_array_index (runs, WsRun, runs->len - 1).rows.end) : used;
}

static void
find_columns (WsRowPrinter *self)
{
  const WsWriteRequest *request = &self->request;
  const WsSheet *file_sheet = ws_source_get_sheet (request->source);
  gboolean with_results = request->results != NULL && request->mode != WS_WRITE_FORMULAS;

  self->n_columns = with_results ? ws_results_get_n_columns (request->results)
                                 : ws_sheet_get_n_columns (request->sheet);
  self->same_columns = self->n_columns == ws_sheet_get_n_columns (file_sheet);
  self->columns = g_new0 (WsPrintColumn, self->n_columns);
  for (int i = 0; i < self->n_columns; i++) {
    WsPrintColumn *column = &self->columns[i];

    column->cells = ws_sheet_get_column (request->sheet, i);
    column->values =
        with_results ? ws_results_get_column (request->results, i) : column->cells->inputs;
    column->spilled = with_results ? ws_results_get_spilled (request->results, i) : NULL;
    column->index = i;
    column->origin = column->cells->origin;
    self->same_columns &= column->origin == i;
    if (column->origin >= 0)
      column->file_runs = ws_sheet_get_column (file_sheet, column->origin)->runs;
  }
}

static void
inspect_records (WsRowPrinter *self)
{
  const WsSource *source = self->request.source;
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (WsSpan));

  self->n_records = ws_sheet_get_n_rows (ws_source_get_sheet (source));
  if (self->n_records > 0) {
    WsSpan line_end = ws_source_split_record (source, self->n_records - 1, fields);

    self->ends_open = line_end.start == line_end.end;
  }
  for (WsRow record = MAX (ws_source_get_header_row (source), 0);
       record < self->n_records && self->usual_fields == 0; record++) {
    if (!ws_row_set_contains (ws_source_get_ragged_rows (source), record)) {
      ws_source_split_record (source, record, fields);
      self->usual_fields = fields->len;
    }
  }
}

static void
measure (WsRowPrinter *self)
{
  WsRow used_rows = 0;

  for (int i = 0; i < self->n_columns; i++) {
    const WsPrintColumn *column = &self->columns[i];
    WsRow used = count_used_rows (column);

    used_rows = MAX (used_rows, used);
    if (column->origin >= 0 ? (guint) column->origin < self->usual_fields : used > 0)
      self->usual_width = i + 1;
  }
  self->n_rows = MAX (ws_sheet_get_n_rows (self->request.sheet), used_rows);
  while (self->n_rows > used_rows &&
         ws_sheet_get_row_origin (self->request.sheet, self->n_rows - 1) < 0)
    self->n_rows--;
  while (self->n_rows > 0 && ws_row_mask_has (self->request.skipped, self->n_rows - 1))
    self->n_rows--;
  self->first_row = ws_row_mask_from_place (self->request.skipped, 0);
}

WsRowPrinter *
ws_row_printer_new (const WsWriteRequest *request)
{
  WsRowPrinter *self = g_new0 (WsRowPrinter, 1);

  self->request = *request;
  self->dialect = ws_source_get_dialect (request->source);
  self->text.bytes = g_bytes_get_data (ws_source_get_text (request->source), &self->text.length);
  self->text.delimiter = self->dialect->delimiter;
  find_columns (self);
  inspect_records (self);
  measure (self);
  return self;
}

void
ws_row_printer_free (WsRowPrinter *self)
{
  g_free (self->columns);
  g_free (self);
}

WsRow
ws_row_printer_get_n_rows (const WsRowPrinter *self)
{
  return self->n_rows;
}

gboolean
ws_row_printer_is_unchanged (const WsRowPrinter *self)
{
  const WsWriteRequest *request = &self->request;

  if (request->mode == WS_WRITE_JSON || request->skipped != NULL ||
      !ws_sheet_has_same_cells (request->sheet, ws_source_get_sheet (request->source)))
    return FALSE;
  for (int i = 0; i < self->n_columns && request->mode == WS_WRITE_VALUES; i++) {
    if (self->columns[i].cells->runs->len > 0)
      return FALSE;
  }
  return TRUE;
}

void
ws_row_printer_print_start (const WsRowPrinter *self, GString *out)
{
  gsize end = ws_source_get_record_start (self->request.source, 0);

  if (self->request.mode == WS_WRITE_JSON)
    return;
  ws_append (out, self->text.bytes, end);

  /* A sep= line was all that the file held. */
  if (self->n_rows > 0 && end > strlen (WS_BOM) && !strchr ("\r\n", self->text.bytes[end - 1]))
    g_string_append (out, self->dialect->line_end);
}

static void
print_json_row (const WsRowPrinter *self, WsPrintCursor *cursors, WsRow row, GString *out)
{
  ws_append (out, "[", 1);
  for (int column = 0; column < self->n_columns; column++) {
    const WsPrintCursor *cursor = ws_row_printer_seek (self, cursors, column, row);
    WsValue value = ws_print_cursor_get (cursor, cursor->values, row);

    if (column > 0)
      ws_append (out, ",", 1);
    ws_json_append_value (out, value, ws_row_printer_get_text (self, value));
  }
  ws_append (out, "]\n", 2);
}

WsRow
ws_row_printer_print (const WsRowPrinter *self, WsRows rows, gsize limit, GString *out)
{
  g_autofree WsPrintCursor *cursors = NULL;

  if (self->request.mode != WS_WRITE_JSON)
    return ws_row_printer_print_csv (self, rows, limit, out);
  cursors = g_new0 (WsPrintCursor, self->n_columns);
  for (; rows.first < rows.end && out->len <= limit; rows.first++) {
    if (!ws_row_printer_skips (self, rows.first))
      print_json_row (self, cursors, rows.first, out);
  }
  return rows.first;
}
