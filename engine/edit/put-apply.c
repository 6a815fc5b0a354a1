/* Carries out the steps of a "put-values" command. */

#include <string.h>

#include "base/memory.h"
#include "edit/carrier.h"
#include "edit/edit.h"
#include "edit/put-reader.h"
#include "formula/separators.h"

#define CHUNKS_BETWEEN_CHECKS 256

/* A column that is written from the top down. */
typedef struct {
  WsColumn *values;
  WsRows open_rows; /* of the chunk that is being written */
  WsValue *open_values;
  guint n_opened;
  WsRow used_end; /* it was blank from there on */
} Output;

typedef struct {
  WsSheet *sheet;
  int column;
  WsCursor steps;
  WsRow row;
  GArray *texts; /* of WsValue */
  WsPutTexts ahead;
  GPtrArray *formulas;

  /* The last cell: a formula, or else a value. */
  WsFormula *formula;
  WsValue value, spelling;

  WsSheetColumn target; /* only its format and variety */
  Output inputs, spellings;

  GArray *runs;
  WsRowSet edited;
  WsRows written; /* the latest rows that touch, not yet among the edited */
  WsRow used_end;
  guint64 n_formula_cells;
} Writer;

static void
writer_clear (Writer *writer)
{
  g_array_unref (writer->texts);
  ws_put_texts_clear (&writer->ahead);
  g_ptr_array_unref (writer->formulas);
  g_clear_pointer (&writer->inputs.values, ws_column_unref);
  g_clear_pointer (&writer->spellings.values, ws_column_unref);
  g_clear_pointer (&writer->runs, g_array_unref);
  ws_row_set_clear (&writer->edited);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

static gboolean
take_number (WsCursor *steps, WsValue *value)
{
  if ((gsize) (steps->end - steps->at) < sizeof *value)
    return FALSE;
  memcpy (value, steps->at, sizeof *value);
  steps->at += sizeof *value;
  *value = ws_number (ws_real_of (GINT64_FROM_LE (*value)));
  return ws_is_number (*value);
}

static gboolean
take_error (WsCursor *steps, WsValue *value)
{
  guint64 type;

  if (!ws_put_take_operand (steps, G_MAXUINT8, &type))
    return FALSE;
  *value = WS_ERROR_TAG + (WsValue) type;
  return (*value >= WS_ERROR_NULL && *value <= WS_ERROR_NA) || *value == WS_ERROR_SPILL ||
         *value == WS_ERROR_CALC || *value == WS_ERROR_CYCLE;
}

static gboolean
take_text (Writer *writer)
{
  if (!ws_put_texts_take (&writer->ahead, &writer->steps, writer->sheet->strings, &writer->value))
    return FALSE;
  g_array_append_val (writer->texts, writer->value);
  return TRUE;
}

static gboolean
take_formula (Writer *writer, gboolean is_foreign)
{
  g_autofree char *mended = NULL;
  guint64 column, row;
  WsText text;

  if (!ws_put_take_operand (&writer->steps, WS_MAX_COLUMNS, &column) ||
      !ws_put_take_operand (&writer->steps, WS_MAX_ROWS, &row) ||
      !ws_put_take_string (&writer->steps, &text) || !ws_put_string_is_valid (text) ||
      text.length == 0 || text.bytes[0] != '=')
    return FALSE;
  mended = g_strndup (text.bytes, text.length);
  ws_formula_text_mend_stored (mended);
  writer->formula = ws_formula_parse (mended, -1, (int) column, (WsRow) row, NULL, NULL);
  if (writer->formula == NULL)
    return FALSE;
  if (is_foreign)
    ws_formula_mark_foreign (writer->formula);
  g_ptr_array_add (writer->formulas, writer->formula);
  return TRUE;
}

static gboolean
take_cell (Writer *writer, WsPutStep step)
{
  guint64 operand;

  writer->formula = NULL;
  writer->value = writer->spelling = WS_BLANK;
  switch (step) {
  case WS_PUT_BLANK:
    return TRUE;
  case WS_PUT_FALSE:
  case WS_PUT_TRUE:
    writer->value = ws_boolean (step == WS_PUT_TRUE);
    return TRUE;
  case WS_PUT_ERROR:
    return take_error (&writer->steps, &writer->value);
  case WS_PUT_WHOLE:
    if (!ws_put_take_operand (&writer->steps, G_MAXINT64, &operand))
      return FALSE;
    writer->value = ws_number ((double) operand);
    return TRUE;
  case WS_PUT_NUMBER:
    return take_number (&writer->steps, &writer->value);
  case WS_PUT_TEXT:
    return take_text (writer);
  case WS_PUT_KNOWN_TEXT:
    if (!ws_put_take_operand (&writer->steps, writer->texts->len, &operand))
      return FALSE;
    writer->value = g_array_index (writer->texts, WsValue, operand);
    return TRUE;
  case WS_PUT_FORMULA:
  case WS_PUT_FOREIGN:
    return take_formula (writer, step == WS_PUT_FOREIGN);
  case WS_PUT_KNOWN_FORMULA:
    if (!ws_put_take_operand (&writer->steps, writer->formulas->len, &operand))
      return FALSE;
    writer->formula = writer->formulas->pdata[operand];
    return TRUE;
  default:
    return FALSE;
  }
}

static gboolean
take_value (Writer *writer)
{
  return !ws_cursor_is_done (&writer->steps) && take_cell (writer, (guchar) *writer->steps.at++) &&
         writer->formula == NULL;
}

static gboolean
take_spelled (Writer *writer)
{
  WsValue value;

  if (!take_value (writer))
    return FALSE;
  value = writer->value;
  if (!take_value (writer))
    return FALSE;
  writer->spelling =
      ws_sheet_column_admit_spelling (&writer->target, writer->sheet->strings, value,
                                      ws_sheet_get_text (writer->sheet, writer->value));
  writer->value = value;
  return TRUE;
}

static gboolean
open_chunk (Output *output, WsRow row, GError **error)
{
  if (++output->n_opened % CHUNKS_BETWEEN_CHECKS == 0 &&
      !ws_memory_check (sizeof (WsValue) * CHUNKS_BETWEEN_CHECKS * WS_CHUNK_ROWS, error))
    return FALSE;
  output->open_rows = ws_rows_in_chunk ((WsRows){ row, WS_MAX_ROWS });
  if (output->open_rows.end > ws_column_get_n_rows (output->values))
    ws_column_resize (output->values, output->open_rows.end);
  output->open_values = ws_column_edit (output->values, output->open_rows);
  return TRUE;
}

static gboolean
write_rows (Output *output, WsRows rows, WsValue value, GError **error)
{
  if (rows.end > output->open_rows.end &&
      (value == WS_BLANK || ws_rows_count (rows) > WS_CHUNK_ROWS)) {
    ws_column_fill (output->values, rows, value);
    output->open_rows = (WsRows){ 0 };
    return TRUE;
  }
  for (WsRow row = rows.first; row < rows.end; row++) {
    if (row >= output->open_rows.end && !open_chunk (output, row, error))
      return FALSE;
    output->open_values[row - output->open_rows.first] = value;
  }
  return TRUE;
}

static inline gboolean
write_values (Output *output, WsRows rows, WsValue value, GError **error)
{
  if (rows.end == rows.first + 1 && rows.first < output->open_rows.end) {
    output->open_values[rows.first - output->open_rows.first] = value;
    return TRUE;
  }
  return (value == WS_BLANK && rows.first >= output->used_end &&
          rows.first >= output->open_rows.end) ||
         write_rows (output, rows, value, error);
}

/* Replaces `*column` by what was written. */
static void
close_output (Output *output, WsRow n_rows, WsColumn **column)
{
  if (ws_column_get_n_rows (output->values) > n_rows)
    ws_column_resize (output->values, n_rows);
  ws_column_unref (*column);
  *column = g_steal_pointer (&output->values);
}

/* Ends the rows that were written, and keeps the formulas from there up to `next`. */
static void
skip_to (Writer *writer, WsRow next)
{
  ws_row_set_add (&writer->edited, writer->written);
  ws_runs_append_slice (writer->runs, ws_sheet_get_column (writer->sheet, writer->column)->runs,
                        (WsRows){ writer->written.end, next });
  writer->written = (WsRows){ next, next };
}

static gboolean
write_cells (Writer *writer, WsRows rows, GError **error)
{
  if (rows.first > writer->written.end)
    skip_to (writer, rows.first);
  writer->written.end = rows.end;
  if (writer->formula != NULL || writer->value != WS_BLANK)
    writer->used_end = rows.end;
  if (writer->formula != NULL) {
    writer->n_formula_cells += ws_rows_count (rows);
    if (!ws_runs_append_filled (writer->runs, writer->column, rows, writer->formula, error))
      return FALSE;
  }
  return write_values (&writer->inputs, rows, writer->value, error) &&
         write_values (&writer->spellings, rows, writer->spelling, error);
}

static gboolean
take_step (Writer *writer, GError **error)
{
  WsPutStep step = (guchar) *writer->steps.at++;
  guint64 n_rows = 1;
  gboolean is_sound;
  WsRows rows;

  if (step == WS_PUT_FORGET) {
    g_array_set_size (writer->texts, 0);
    return TRUE;
  }
  if (step <= WS_PUT_REPEAT)
    is_sound = ws_put_take_operand (&writer->steps, G_MAXINT32, &n_rows);
  else
    is_sound = step == WS_PUT_SPELLED ? take_spelled (writer) : take_cell (writer, step);
  if (!is_sound)
    return ws_edit_refuse_command (error);
  if (writer->row + n_rows > WS_MAX_ROWS)
    return ws_edit_refuse_size (error);
  rows = (WsRows){ writer->row, writer->row + (WsRow) n_rows };
  writer->row = rows.end;
  return step == WS_PUT_SKIP || n_rows == 0 || write_cells (writer, rows, error);
}

/* The value of a step that needs nothing else, which it then takes. */
static inline gboolean
take_plain_value (WsCursor *steps, const GArray *texts, WsValue *value)
{
  WsCursor rest = { steps->at + 1, steps->end };
  guint64 operand;

  if (*steps->at == WS_PUT_KNOWN_TEXT && ws_put_take_operand (&rest, texts->len, &operand))
    *value = g_array_index (texts, WsValue, operand);
  else if (*steps->at == WS_PUT_WHOLE && ws_put_take_operand (&rest, G_MAXINT64, &operand))
    *value = ws_number ((double) operand);
  else if (*steps->at != WS_PUT_NUMBER || !take_number (&rest, value))
    return FALSE;
  *steps = rest;
  return TRUE;
}

/* Most steps are such values, right below the last cell. They go straight into the open chunk. */
static void
take_plain_steps (Writer *writer)
{
  const Output *inputs = &writer->inputs, *spellings = &writer->spellings;
  WsRow first = writer->row, row = first;
  gboolean has_spellings = first < spellings->open_rows.end;
  WsCursor steps = writer->steps;
  WsValue value;

  if (first != writer->written.end || (!has_spellings && first < spellings->used_end))
    return;
  for (; row < inputs->open_rows.end && !ws_cursor_is_done (&steps) &&
         take_plain_value (&steps, writer->texts, &value);
       row++) {
    inputs->open_values[row - inputs->open_rows.first] = value;
    if (has_spellings)
      spellings->open_values[row - spellings->open_rows.first] = WS_BLANK;
  }
  if (row == first)
    return;
  writer->steps = steps;
  writer->row = writer->written.end = writer->used_end = row;
  writer->formula = NULL;
  writer->value = inputs->open_values[row - 1 - inputs->open_rows.first];
  writer->spelling = WS_BLANK;
}

static void
commit (Writer *writer)
{
  WsSheet *sheet = writer->sheet;
  WsSheetColumn *target;

  if (writer->used_end == 0 && writer->column >= ws_sheet_get_n_columns (sheet))
    return;
  skip_to (writer, WS_MAX_ROWS);
  sheet->n_rows = MAX (sheet->n_rows, writer->used_end);
  ws_row_set_remove (&writer->edited, (WsRows){ sheet->n_rows, WS_MAX_ROWS });

  target = ws_sheet_edit_column (sheet, writer->column);
  ws_sheet_column_take_runs (target, g_steal_pointer (&writer->runs));
  ws_row_set_add_all (&target->edited, &writer->edited);
  close_output (&writer->inputs, sheet->n_rows, &target->inputs);
  close_output (&writer->spellings, sheet->n_rows, &target->spellings);
  target->variety |= writer->target.variety;
}

gboolean
ws_edit_put (WsSheet *sheet, int column, const char *steps, gsize size, GError **error)
{
  const WsSheetColumn *cells = ws_sheet_get_column (sheet, column);
  g_auto (Writer) writer = {
    .sheet = sheet,
    .column = column,
    .steps = { steps, size > 0 ? steps + size : steps },
    .texts = g_array_new (FALSE, FALSE, sizeof (WsValue)),
    .formulas = g_ptr_array_new_with_free_func ((GDestroyNotify) ws_formula_unref),
    .value = WS_BLANK,
    .spelling = WS_BLANK,
    .target.format = cells->format,
    .runs = ws_runs_new (),
    .inputs = { ws_column_copy (cells->inputs), .used_end = WS_MAX_ROWS },
    .spellings = { ws_column_copy (cells->spellings),
                   .used_end = ws_column_get_n_rows (cells->spellings) },
  };

  while (!ws_cursor_is_done (&writer.steps)) {
    if (!take_step (&writer, error))
      return FALSE;
    take_plain_steps (&writer);
  }
  /* A formula takes nothing now, but there must be room for its results. */
  if (!ws_strings_check (sheet->strings, error) ||
      !ws_memory_check (writer.n_formula_cells * sizeof (WsValue), error))
    return FALSE;
  commit (&writer);
  return TRUE;
}
