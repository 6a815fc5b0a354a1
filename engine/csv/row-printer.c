#include "csv/row-printer.h"

#include <string.h>

#include "csv/json.h"

#define BOM "\xEF\xBB\xBF"

typedef struct {
  const WsSheetColumn *cells;
  const WsColumn *values;
  const GArray *spilled;   /* NULL unless results are printed */
  const GArray *file_runs; /* the formulas that the file has in this column */
  int origin;
} Column;

struct WsRowPrinter {
  WsWriteRequest request;
  const WsDialect *dialect;
  const char *text;
  Column *columns;
  int n_columns;
  WsRow first_row, n_rows; /* those outside are not printed */
  WsRow n_records;
  guint usual_fields;    /* how many a record has that is not ragged */
  int usual_width;       /* and how many it has now, with new and deleted columns */
  gboolean same_columns; /* as the file has, in its order */
  gboolean ends_open;    /* the file's last record has no line end */
};

/* Where one call has come to in a column. It holds for the rows before `end`. */
typedef struct {
  WsRow first, end;
  const WsValue *values, *inputs; /* from `first` on; NULL where they are blank */
  const WsRun *run;
  gboolean edited;
  WsColumnFormat format;
} Cursor;

typedef struct {
  const WsRowPrinter *printer;
  GString *out;
  Cursor *cursors;
  GArray *fields; /* of the row's record */
  GString *field, *old_formula;
  WsRow row, record;

  /* What all the cursors say together, for the rows before `survey_end`. */
  WsRow survey_end;
  gboolean untouched, has_formulas;
} Printing;

static WsRow
count_used_rows (const Column *column)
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
  self->columns = g_new0 (Column, self->n_columns);
  for (int i = 0; i < self->n_columns; i++) {
    Column *column = &self->columns[i];

    column->cells = ws_sheet_get_column (request->sheet, i);
    column->values =
        with_results ? ws_results_get_column (request->results, i) : column->cells->inputs;
    column->spilled = with_results ? ws_results_get_spilled (request->results, i) : NULL;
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
    const Column *column = &self->columns[i];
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
  self->text = g_bytes_get_data (ws_source_get_text (request->source), NULL);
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

static void
append_span (const WsRowPrinter *self, WsSpan span, GString *out)
{
  if (span.end > span.start)
    g_string_append_len (out, self->text + span.start, (gssize) (span.end - span.start));
}

void
ws_row_printer_print_start (const WsRowPrinter *self, GString *out)
{
  gsize end = ws_source_get_record_start (self->request.source, 0);

  if (self->request.mode == WS_WRITE_JSON)
    return;
  append_span (self, (WsSpan){ 0, end }, out);

  /* A sep= line was all that the file held. */
  if (self->n_rows > 0 && end > strlen (BOM) && !strchr ("\r\n", self->text[end - 1]))
    g_string_append (out, self->dialect->line_end);
}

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

static void
move_cursor (const WsRowPrinter *self, int index, WsRow row, Cursor *cursor)
{
  const Column *column = &self->columns[index];
  WsRows edited = ws_row_set_first_in (&column->cells->edited, (WsRows){ row, WS_MAX_ROWS });

  *cursor = (Cursor){ .first = row, .end = WS_MAX_ROWS };
  cursor->values = peek_until (column->values, row, &cursor->end);
  cursor->inputs = peek_until (column->cells->inputs, row, &cursor->end);
  cursor->edited = ws_rows_count (edited) > 0 && within_until (edited, row, &cursor->end);
  cursor->run = run_until (column->cells->runs, row, &cursor->end);
  if (column->spilled != NULL && run_until (column->spilled, row, &cursor->end) != NULL)
    cursor->format = ws_results_get_format (self->request.results, index, row);
  else
    cursor->format = ws_sheet_get_format (self->request.sheet, index, row);
}

static const Cursor *
cursor_at (Printing *printing, int column)
{
  Cursor *cursor = &printing->cursors[column];

  if (printing->row >= cursor->end)
    move_cursor (printing->printer, column, printing->row, cursor);
  return cursor;
}

static WsValue
value_in (const Cursor *cursor, const WsValue *values, WsRow row)
{
  return values != NULL ? values[row - cursor->first] : WS_BLANK;
}

static WsText
text_of (const WsRowPrinter *self, WsValue value)
{
  if (!ws_is_text (value))
    return (WsText){ "", 0 };
  if (self->request.results != NULL)
    return ws_results_get_text (self->request.results, value);
  return ws_strings_get (ws_sheet_get_strings (self->request.sheet), value);
}

static void
print_json_row (Printing *printing)
{
  const WsRowPrinter *self = printing->printer;

  g_string_append_c (printing->out, '[');
  for (int column = 0; column < self->n_columns; column++) {
    const Cursor *cursor = cursor_at (printing, column);
    WsValue value = value_in (cursor, cursor->values, printing->row);

    if (column > 0)
      g_string_append_c (printing->out, ',');
    ws_json_append_value (printing->out, value, text_of (self, value));
  }
  g_string_append (printing->out, "]\n");
}

static gboolean
needs_quotes (const Printing *printing, const GString *field)
{
  const WsRowPrinter *self = printing->printer;

  if (field->len == 0)
    return FALSE;
  for (gsize i = 0; i < field->len; i++) {
    char c = field->str[i];

    if (c == self->dialect->delimiter || c == '"' || c == '\n' || c == '\r')
      return TRUE;
  }
  /* Bare, these would be trimmed, or taken for a delimiter, a sep= line or a BOM. */
  return field->str[0] == ' ' || field->str[field->len - 1] == ' ' ||
         (self->usual_width == 1 && strpbrk (field->str, ",;\t|") != NULL) ||
         (printing->row == self->first_row &&
          (g_ascii_strncasecmp (field->str, "sep=", strlen ("sep=")) == 0 ||
           g_str_has_prefix (field->str, BOM)));
}

/* Appends `printing->field`, quoted as the file would have it. */
static void
append_new_field (Printing *printing, gboolean is_text)
{
  const WsDialect *dialect = printing->printer->dialect;
  const GString *field = printing->field;
  GString *out = printing->out;

  if (!dialect->quotes_all && !(is_text && dialect->quotes_text) &&
      !needs_quotes (printing, field)) {
    g_string_append_len (out, field->str, (gssize) field->len);
    return;
  }
  g_string_append_c (out, '"');
  for (gsize i = 0; i < field->len; i++) {
    if (field->str[i] == '"')
      g_string_append_c (out, '"');
    g_string_append_c (out, field->str[i]);
  }
  g_string_append_c (out, '"');
}

/* The cell's field in the file, or NULL. */
static const WsSpan *
find_field (const Printing *printing, int column)
{
  int origin = printing->printer->columns[column].origin;

  return (guint) origin < printing->fields->len ? &g_array_index (printing->fields, WsSpan, origin)
                                                : NULL;
}

/* A formula keeps its spelling in the file as long as it reads the same, even if it has moved. */
static void
append_formula (Printing *printing, int column, const WsFormula *formula)
{
  const Column *in = &printing->printer->columns[column];
  const WsSpan *field = find_field (printing, column);
  const WsRun *old = field != NULL ? ws_runs_find (in->file_runs, printing->record) : NULL;
  gboolean stands = old != NULL && old->formula == formula && in->origin == column &&
                    printing->record == printing->row;

  if (!stands)
    ws_formula_print (formula, column, printing->row, g_string_truncate (printing->field, 0));
  if (!stands && old != NULL) {
    ws_formula_print (old->formula, in->origin, printing->record,
                      g_string_truncate (printing->old_formula, 0));
    stands = g_string_equal (printing->field, printing->old_formula);
  }
  if (stands)
    append_span (printing->printer, *field, printing->out);
  else
    append_new_field (printing, TRUE);
}

/* Returns whether the row must have this field, as it is in the file or holds something. */
static gboolean
append_cell (Printing *printing, int column)
{
  const WsRowPrinter *self = printing->printer;
  const Cursor *cursor = cursor_at (printing, column);
  const WsSpan *field = find_field (printing, column);
  WsValue value = value_in (cursor, cursor->values, printing->row);

  if (cursor->run != NULL && self->request.mode == WS_WRITE_FORMULAS) {
    append_formula (printing, column, cursor->run->formula);
    return TRUE;
  }
  if (field != NULL && cursor->run == NULL && !cursor->edited &&
      value == value_in (cursor, cursor->inputs, printing->row)) {
    append_span (self, *field, printing->out);
    return TRUE;
  }
  g_string_truncate (printing->field, 0);
  if (value != WS_BLANK)
    ws_field_write (printing->field, &cursor->format, value, text_of (self, value));
  append_new_field (printing, ws_is_text (value));
  return field != NULL || value != WS_BLANK;
}

/* Ragged rows and blank lines are not padded, but the others stay as wide as each other. */
static void
append_cells (Printing *printing)
{
  const WsRowPrinter *self = printing->printer;
  GString *out = printing->out;
  gboolean is_usual =
      printing->record < 0 || (printing->fields->len == self->usual_fields && self->usual_fields);
  gsize start = out->len, end = start;
  gboolean has_field = FALSE;

  for (int column = 0; column < self->n_columns; column++) {
    if (column > 0)
      g_string_append_c (out, self->dialect->delimiter);
    if (append_cell (printing, column) || (is_usual && column < self->usual_width)) {
      end = out->len;
      has_field = TRUE;
    }
  }
  g_string_truncate (out, end);

  /* Most programs skip a blank line, which would move the rows below. */
  if (has_field && end == start)
    g_string_append (out, "\"\"");
}

static gboolean
follows_bare_return (Printing *printing)
{
  const WsRowPrinter *self = printing->printer;
  WsRow place = ws_row_mask_to_place (self->request.skipped, printing->row);
  WsRow above = ws_sheet_get_row_origin (self->request.sheet,
                                         ws_row_mask_from_place (self->request.skipped, place - 1));

  if (above < 0 || (above == self->n_records - 1 && self->ends_open))
    return g_str_equal (self->dialect->line_end, "\r");
  return self->text[ws_source_get_record_start (self->request.source, above + 1) - 1] == '\r';
}

static void
survey_cursors (Printing *printing)
{
  const WsRowPrinter *self = printing->printer;

  printing->survey_end = WS_MAX_ROWS;
  printing->untouched = self->same_columns;
  printing->has_formulas = FALSE;
  for (int i = 0; i < self->n_columns && printing->untouched; i++) {
    const Cursor *cursor = cursor_at (printing, i);
    const Column *column = &self->columns[i];

    printing->survey_end = MIN (printing->survey_end, cursor->end);
    printing->has_formulas |= cursor->run != NULL;
    printing->untouched = !cursor->edited && cursor->values == cursor->inputs &&
                          (cursor->run == NULL || (self->request.mode == WS_WRITE_FORMULAS &&
                                                   column->cells->runs == column->file_runs));
  }
}

/* Most rows need not be split into fields. Those whose line end may change are left to the rest. */
static gboolean
copy_untouched_record (Printing *printing)
{
  const WsRowPrinter *self = printing->printer;
  WsSpan span;

  if (printing->row >= printing->survey_end)
    survey_cursors (printing);
  if (!printing->untouched || printing->record < 0 || printing->record == self->n_records - 1 ||
      printing->row == self->n_rows - 1 ||
      (printing->has_formulas && printing->record != printing->row))
    return FALSE;
  span.start = ws_source_get_record_start (self->request.source, printing->record);
  span.end = ws_source_get_record_start (self->request.source, printing->record + 1);
  if (self->text[span.start] == '\n')
    return FALSE;
  append_span (self, span, printing->out);
  return TRUE;
}

static void
print_csv_row (Printing *printing)
{
  const WsRowPrinter *self = printing->printer;
  GString *out = printing->out;
  WsSpan line_end = { 0, 0 };
  gsize start = out->len;
  gboolean is_blank;

  printing->record = ws_sheet_get_row_origin (self->request.sheet, printing->row);
  if (copy_untouched_record (printing))
    return;
  if (printing->record >= 0)
    line_end = ws_source_split_record (self->request.source, printing->record, printing->fields);
  else
    g_array_set_size (printing->fields, 0);
  append_cells (printing);

  /* A blank line is nothing but its line end, which must not vanish or join the one above. */
  is_blank = out->len == start;
  if (printing->row == self->n_rows - 1 && self->ends_open && !is_blank)
    return;
  if (line_end.end > line_end.start)
    append_span (self, line_end, out);
  else
    g_string_append (out, self->dialect->line_end);
  if (is_blank && out->str[start] == '\n' && printing->row > self->first_row &&
      follows_bare_return (printing))
    g_string_insert_c (out, (gssize) start, '\r');
}

WsRow
ws_row_printer_print (const WsRowPrinter *self, WsRows rows, gsize limit, GString *out)
{
  g_autofree Cursor *cursors = g_new0 (Cursor, self->n_columns);
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (WsSpan));
  g_autoptr (GString) field = g_string_new (NULL);
  g_autoptr (GString) old_formula = g_string_new (NULL);
  Printing printing = { .printer = self,
                        .out = out,
                        .cursors = cursors,
                        .fields = fields,
                        .field = field,
                        .old_formula = old_formula,
                        .row = rows.first };

  for (; printing.row < rows.end && out->len <= limit; printing.row++) {
    if (self->request.skipped != NULL && ws_row_mask_has (self->request.skipped, printing.row))
      continue;
    if (self->request.mode == WS_WRITE_JSON)
      print_json_row (&printing);
    else
      print_csv_row (&printing);
  }
  return printing.row;
}
