/* One block of rows. They are split in batches, and a batch is read column by column, as the fields
 * of a column take the same branches. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/csv/cells-private.h"
#include "formats/csv/splitter.h"
#include "formats/foreign.h"
#include "formula/address.h"
#include "formula/runs.h"

#define ROWS_PER_STRAY 128

/* What one column gets from one block. */
typedef struct {
  WsValue *values; /* NULL while it has only strays */
  GArray *strays;
  WsColumnReader *reader; /* NULL until it has a value */
  WsRunFinder *finder;
} Lane;

typedef struct {
  WsLoader *loader;
  WsTextCache *cache;
  WsBlock block; /* a copy: neighbours would share its cache lines */
  GArray *lanes;
  WsRow error_row; /* of the block's error; rows from there on do not matter */
} Reading;

static unsigned long long
get_line (const Reading *reading, WsRow row)
{
  const WsCellsRequest *request = reading->loader->request;

  return ws_csv_count_lines (request->text->bytes, ws_record_index_get_start (request->index, row));
}

/* Where to put an error in that row, which comes before any that the block has. */
static GError **
replace_error (Reading *reading, WsRow row)
{
  reading->error_row = row;
  g_clear_error (&reading->block.error);
  return &reading->block.error;
}

/* Returns whether the field is dealt with; if not, it is text. */
static gboolean
add_formula (Reading *reading, Lane *lane, WsPlace place, WsText field)
{
  g_autoptr (GError) failure = NULL;
  WsBlock *block = &reading->block;

  if (lane->finder == NULL)
    lane->finder = ws_run_finder_new (place.column);
  if (place.row >= reading->error_row ||
      ws_run_finder_add (lane->finder, place.row, field.bytes, field.length, &failure))
    return TRUE;
  if (g_error_matches (failure, WS_ERROR, WS_FAILED_LIMIT)) {
    g_autofree char *name = ws_column_name (place.column);

    g_set_error (replace_error (reading, place.row), WS_ERROR, WS_FAILED_LIMIT,
                 /* Translators: a line of the file, a column's letter, and what is wrong there. */
                 _ ("Line %llu, column %s: %s"), get_line (reading, place.row), name,
                 failure->message);
    return TRUE;
  }

  /* Rules such as ===== were never meant as formulas. */
  if ((block->unparsed_column < 0 || place.row < block->unparsed_row) && field.length > 1 &&
      field.bytes[1] != '=') {
    block->unparsed_column = place.column;
    block->unparsed_row = place.row;
  }
  return FALSE;
}

/* Takes them out of the fields. */
static void
read_formulas (Reading *reading, Lane *lane, int column, WsFields *fields)
{
  guint n_left = 0;

  for (guint i = 0; i < fields->count; i++) {
    WsPlace place = { column, fields->first_row + fields->offsets[i] };

    if (fields->texts[i].bytes[0] != '=' ||
        (reading->loader->rereads == NULL && !add_formula (reading, lane, place, fields->texts[i])))
      ws_fields_move (fields, i, n_left++);
  }
  fields->count = n_left;
}

static void
read_strays (Reading *reading, Lane *lane, WsFields *fields)
{
  WsValue values[WS_MOST_FIELDS];
  guint first = lane->strays->len;

  for (guint i = 0; i < fields->count; i++)
    g_array_append_vals (lane->strays,
                         &(WsColumnCell){ .row = fields->first_row + fields->offsets[i] }, 1);
  ws_column_reader_read (lane->reader, reading->cache, fields, values);
  for (guint i = first; i < lane->strays->len; i++) {
    WsColumnCell *stray = &g_array_index (lane->strays, WsColumnCell, i);

    stray->value = values[stray->row - fields->first_row];
  }
}

static gboolean
read_values (Reading *reading, Lane *lane, int column, WsFields *fields, GError **error)
{
  WsRows rows = reading->block.rows;

  if (lane->reader == NULL) {
    lane->reader = g_new0 (WsColumnReader, 1);
    lane->reader->format = ws_loader_get_format (reading->loader, column);
    lane->strays = g_array_new (FALSE, FALSE, sizeof (WsColumnCell));
    g_array_append_vals (reading->block.strays, &(WsColumnStrays){ column, lane->strays }, 1);
  }
  if (lane->values == NULL &&
      lane->strays->len + fields->count <= (guint) ws_rows_count (rows) / ROWS_PER_STRAY + 1) {
    read_strays (reading, lane, fields);
    return TRUE;
  }
  if (lane->values == NULL &&
      (lane->values = ws_loader_open_values (reading->loader, column, rows, error)) == NULL)
    return FALSE;
  ws_column_reader_read (lane->reader, reading->cache, fields,
                         lane->values + (fields->first_row - rows.first));
  return TRUE;
}

static gboolean
read_column (Reading *reading, WsSplitter *splitter, int column, GError **error)
{
  WsFields fields;
  Lane *lane;

  if (!ws_splitter_take_column (splitter, column, &fields, error))
    return FALSE;
  if (fields.count == 0)
    return TRUE;
  if ((guint) column >= reading->lanes->len)
    g_array_set_size (reading->lanes, column + 1);
  lane = &g_array_index (reading->lanes, Lane, column);
  if (fields.may_have_formulas && !reading->loader->request->options->no_formulas)
    read_formulas (reading, lane, column, &fields);
  if (fields.count > 0 && !read_values (reading, lane, column, &fields, error))
    return FALSE;

  /* The rows above the data have no say in the formats. */
  if (fields.first_row < reading->loader->request->first_data_row && lane->reader != NULL)
    *lane->reader = (WsColumnReader){ .format = lane->reader->format };
  return TRUE;
}

static void
note_widths (Reading *reading, const WsBatch *batch)
{
  for (WsRow first = 0, end = 0, n_rows = ws_rows_count (batch->rows); first < n_rows;
       first = end) {
    WsRow top = batch->rows.first;

    while (end < n_rows && batch->widths[end] == batch->widths[first])
      end++;
    ws_stretches_append (reading->block.stretches,
                         (WsRecordStretch){ { top + first, top + end }, batch->widths[first] });
  }
}

/* After the columns that there may be, as an error in those comes first. */
static void
check_widths (Reading *reading, const WsBatch *batch)
{
  for (WsRow row = batch->rows.first; row < MIN (batch->rows.end, reading->error_row); row++) {
    if (batch->widths[row - batch->rows.first] > WS_MAX_COLUMNS)
      g_set_error (replace_error (reading, row), WS_ERROR, WS_FAILED_LIMIT,
                   _ ("There are more columns on line %llu than the limit of %d"),
                   get_line (reading, row), WS_MAX_COLUMNS);
  }
}

static gboolean
read_rows (Reading *reading, GError **error)
{
  const WsLoader *loader = reading->loader;
  const WsCellsRequest *request = loader->request;
  g_autoptr (WsSplitter) splitter = ws_splitter_new (request->text, request->index);

  for (WsRows rows = reading->block.rows; rows.first < rows.end && reading->block.error == NULL;) {
    WsRow end = rows.first < request->first_data_row ? request->first_data_row : rows.end;
    const WsBatch *batch =
        ws_splitter_split (splitter, (WsRows){ rows.first, MIN (end, rows.end) });

    for (int column = 0; column < MIN (batch->widest, WS_MAX_COLUMNS); column++) {
      if ((loader->rereads == NULL || loader->rereads[column]) &&
          !read_column (reading, splitter, column, error))
        return FALSE;
    }
    if (batch->widest > WS_MAX_COLUMNS)
      check_widths (reading, batch);
    if (loader->rereads == NULL)
      note_widths (reading, batch);
    rows.first = batch->rows.end;
  }
  return ws_strings_check (loader->strings, error);
}

static void
close_lanes (Reading *reading)
{
  for (int i = 0; i < (int) reading->lanes->len; i++) {
    Lane *lane = &g_array_index (reading->lanes, Lane, i);

    if (lane->finder != NULL) {
      WsColumnRuns found = { i, ws_run_finder_finish (lane->finder) };

      ws_runs_mark_foreign (found.runs);
      g_array_append_val (reading->block.runs, found);
    }
    if (lane->reader != NULL && reading->loader->rereads == NULL)
      ws_loader_add_survey (reading->loader, i, &lane->reader->survey);
    g_free (lane->reader);
  }
}

void
ws_loader_read_block (WsLoader *loader, WsBlock *block, WsTextCache *cache)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, TRUE, sizeof (Lane));
  g_autoptr (GError) failure = NULL;
  Reading reading = { loader, cache, *block, lanes, WS_MAX_ROWS };

  read_rows (&reading, &failure);
  close_lanes (&reading);
  *block = reading.block;

  /* Formulas that are all different take memory that nobody counts. */
  if (failure == NULL && block->runs->len > 0 && block->rows.first > 0)
    ws_memory_check (WS_BYTES_BETWEEN_MEMORY_CHECKS, &failure);
  if (block->error == NULL)
    block->error = g_steal_pointer (&failure);
}
