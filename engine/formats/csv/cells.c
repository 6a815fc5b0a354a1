/* The sample, the two passes over the blocks, and the sheet that their findings make. */

#include "formats/csv/cells-private.h"

#include "base/memory.h"
#include "base/workers.h"
#include "workbook/sheet-private.h"

#define SAMPLE_RECORDS 1024
#define SAMPLE_BYTES (1 << 20)

/* Each block parses its formulas anew, which has to be worth it. */
#define MIN_BLOCK_ROWS 256
#define BLOCK_BYTES ((gsize) 4 << 20)

/* Of values. Their chunks then come from a cache, which spares most page faults. */
#define BYTES_WORTH_HUGE_PAGES ((guint64) 4 << 20)

/* The shares of the progress bar at which the passes start. */
#define FIRST_PASS_STARTS 0.1
#define SECOND_PASS_STARTS 0.95

static GArray *
typings_new (void)
{
  return g_array_new (FALSE, TRUE, sizeof (WsColumnTyping));
}

static WsSurvey *
get_survey (GArray *typings, guint column)
{
  if (column >= typings->len)
    g_array_set_size (typings, column + 1);
  return &g_array_index (typings, WsColumnTyping, column).survey;
}

const WsColumnFormat *
ws_loader_get_format (const WsLoader *loader, guint column)
{
  if (column < loader->decided->len)
    return &g_array_index (loader->decided, WsColumnTyping, column).format;
  return &loader->usual_format;
}

/* Sets the formats of the next pass. */
static void
decide_formats (WsLoader *loader, GArray *typings)
{
  WsReadOptions options = *loader->request->options;

  options.delimiter = loader->request->text->delimiter;
  loader->usual_format = ws_typing_decide (typings, &options);
  g_clear_pointer (&loader->decided, g_array_unref);
  loader->decided = g_array_ref (typings);
}

/* Surveys records from all over the file. Returns how many values it is likely to hold. */
static guint64
guess_formats (WsLoader *loader)
{
  const WsCellsRequest *request = loader->request;
  const WsColumnFormat any_format = { 0 };
  g_autoptr (GArray) typings = typings_new ();
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (WsSpan));
  g_autoptr (GString) field = g_string_new (NULL);
  WsRow n_rows = request->index->n_records, step = n_rows / SAMPLE_RECORDS + 1;
  guint64 n_bytes = 0, n_values = 0;

  for (WsRow row = request->first_data_row; row < n_rows && n_bytes < SAMPLE_BYTES; row += step) {
    gsize start = ws_record_index_get_start (request->index, row);

    n_bytes += ws_csv_split_record (request->text, start, fields).end - start;
    for (guint i = 0; i < fields->len; i++) {
      WsFieldScan scan;

      ws_csv_unquote (request->text, g_array_index (fields, WsSpan, i),
                      g_string_truncate (field, 0));
      if (field->len == 0 || (field->str[0] == '=' && !request->options->no_formulas))
        continue;
      ws_field_scan (&any_format, field->str, field->len, &scan);
      ws_survey_add_field (get_survey (typings, i), row, (WsText){ field->str, field->len }, &scan);
      n_values++;
    }
  }

  /* A column whose format is given may have no values but in the rows above the data. */
  g_array_set_size (typings, MAX (typings->len, request->options->n_column_formats));
  decide_formats (loader, typings);
  return n_bytes > 0
             ? (guint64) ((double) n_values / (double) n_bytes * (double) request->text->length)
             : 0;
}

static WsColumn *
get_inputs (WsLoader *loader, guint column)
{
  while (loader->inputs->len <= column) {
    WsColumn *inputs = ws_column_new (loader->request->index->n_records);

    ws_column_use_cache (inputs, loader->chunk_cache);
    g_ptr_array_add (loader->inputs, inputs);
  }
  return g_ptr_array_index (loader->inputs, column);
}

/* Counts `size` more bytes, and now and then asks whether the system has them. */
static gboolean
take_memory (WsLoader *loader, guint64 size, GError **error)
{
  loader->bytes_taken += size;
  if (loader->bytes_taken <= loader->bytes_checked)
    return TRUE;
  if (!ws_memory_check (WS_BYTES_BETWEEN_MEMORY_CHECKS, error))
    return FALSE;
  loader->bytes_checked = loader->bytes_taken + WS_BYTES_BETWEEN_MEMORY_CHECKS;
  return TRUE;
}

WsValue *
ws_loader_open_values (WsLoader *loader, int column, WsRows rows, GError **error)
{
  GMutex *chunk_lock =
      &loader->chunk_locks[(rows.first / WS_CHUNK_ROWS + column) % WS_N_CHUNK_LOCKS];
  g_autoptr (GMutexLocker) chunk_locker G_GNUC_UNUSED = g_mutex_locker_new (chunk_lock);
  WsRow first = rows.first - rows.first % WS_CHUNK_ROWS, end;
  WsRows chunk = ws_rows_in_chunk ((WsRows){ first, loader->request->index->n_records });
  WsColumn *inputs;
  gboolean has_memory;

  g_mutex_lock (&loader->lock);
  inputs = get_inputs (loader, column);
  has_memory = ws_column_peek (inputs, rows.first, &end) != NULL ||
               take_memory (loader, ws_rows_count (chunk) * sizeof (WsValue), error);
  g_mutex_unlock (&loader->lock);
  return has_memory ? ws_column_edit (inputs, rows) : NULL;
}

void
ws_loader_add_survey (WsLoader *loader, int column, const WsSurvey *survey)
{
  g_mutex_lock (&loader->lock);
  ws_survey_add_survey (get_survey (loader->typings, column), survey);
  g_mutex_unlock (&loader->lock);
}

static void
report_block (WsLoader *loader, int index)
{
  double from = loader->rereads == NULL ? FIRST_PASS_STARTS : SECOND_PASS_STARTS;
  double to = loader->rereads == NULL ? SECOND_PASS_STARTS : 1;

  g_mutex_lock (&loader->lock);
  if (loader->blocks[index].error != NULL && index < loader->first_failed_block)
    g_atomic_int_set (&loader->first_failed_block, index);
  loader->n_blocks_done++;
  ws_progress_set (loader->request->progress,
                   from + (to - from) * loader->n_blocks_done / loader->n_blocks);
  g_mutex_unlock (&loader->lock);
}

static void
read_block (gpointer data, guint task, guint worker)
{
  WsLoader *loader = data;
  WsBlock *block = &loader->blocks[task];
  gpointer *cache = &loader->text_caches->pdata[worker];

  /* Earlier blocks go on, so that the error is the file's first with any number of threads. */
  if ((int) task > g_atomic_int_get (&loader->first_failed_block))
    return;
  if (*cache == NULL)
    *cache = ws_text_cache_new (loader->strings);
  if (!g_cancellable_set_error_if_cancelled (loader->request->cancellable, &block->error))
    ws_loader_read_block (loader, block, *cache);
  report_block (loader, (int) task);
}

static void
free_cells (gpointer cells)
{
  if (cells != NULL)
    g_array_unref (cells);
}

/* A column's all at once, as several blocks may share a chunk. */
static void
place_strays (WsLoader *loader)
{
  g_autoptr (GPtrArray) by_column = g_ptr_array_new_with_free_func (free_cells);

  for (guint index = 0; index < loader->n_blocks; index++) {
    GArray *strays = loader->blocks[index].strays;

    for (guint i = 0; i < strays->len; i++) {
      const WsColumnStrays *found = &g_array_index (strays, WsColumnStrays, i);

      g_ptr_array_set_size (by_column, MAX ((int) by_column->len, found->column + 1));
      if (by_column->pdata[found->column] == NULL)
        by_column->pdata[found->column] = g_array_ref (found->cells);
      else
        g_array_append_vals (by_column->pdata[found->column], found->cells->data,
                             found->cells->len);
    }
    g_array_set_size (strays, 0);
  }
  for (guint column = 0; column < by_column->len; column++) {
    if (by_column->pdata[column] != NULL)
      ws_column_set_many (get_inputs (loader, column), by_column->pdata[column]);
  }
}

static gboolean
run_pass (WsLoader *loader, GError **error)
{
  loader->n_blocks_done = 0;
  loader->first_failed_block = G_MAXINT;
  ws_workers_run (loader->n_blocks, read_block, loader);
  if (loader->first_failed_block == G_MAXINT) {
    place_strays (loader);
    return TRUE;
  }
  g_propagate_error (error, g_steal_pointer (&loader->blocks[loader->first_failed_block].error));
  return FALSE;
}

/* Joins what the blocks have found, and returns the number of columns. */
static guint
gather_blocks (const WsLoader *loader, WsFileCells *cells)
{
  int n_columns = 0;

  cells->stretches = g_array_new (FALSE, FALSE, sizeof (WsRecordStretch));
  cells->unparsed_column = -1;
  for (guint index = 0; index < loader->n_blocks; index++) {
    const WsBlock *block = &loader->blocks[index];

    for (guint i = 0; i < block->stretches->len; i++) {
      WsRecordStretch stretch = g_array_index (block->stretches, WsRecordStretch, i);

      ws_stretches_append (cells->stretches, stretch);
      n_columns = MAX (n_columns, stretch.width);
    }
    if (cells->unparsed_column < 0) {
      cells->unparsed_column = block->unparsed_column;
      cells->unparsed_row = block->unparsed_row;
    }
  }
  return n_columns;
}

/* Decides the formats for good. Returns whether a guessed one has given any column wrong values. */
static gboolean
settle_formats (WsLoader *loader)
{
  guint n_columns = loader->typings->len;
  g_autofree WsColumnFormat *guessed = g_new (WsColumnFormat, n_columns);
  gboolean any = FALSE;

  for (guint i = 0; i < n_columns; i++)
    guessed[i] = *ws_loader_get_format (loader, i);
  decide_formats (loader, loader->typings);
  loader->rereads = g_new (gboolean, n_columns);
  for (guint i = 0; i < n_columns; i++) {
    loader->rereads[i] = ws_survey_tells_apart (get_survey (loader->typings, i), &guessed[i],
                                                ws_loader_get_format (loader, i));
    any |= loader->rereads[i];
  }
  return any;
}

static WsSheet *
build_sheet (WsLoader *loader)
{
  WsSheet *sheet = ws_sheet_new (loader->strings, &loader->usual_format);
  guint n_columns = loader->typings->len;
  g_autofree GArray **runs = g_new (GArray *, n_columns);

  for (guint i = 0; i < n_columns; i++)
    runs[i] = ws_runs_new ();
  for (guint index = 0; index < loader->n_blocks; index++) {
    const WsBlock *block = &loader->blocks[index];

    for (guint i = 0; i < block->runs->len; i++) {
      const WsColumnRuns *found = &g_array_index (block->runs, WsColumnRuns, i);

      for (guint j = 0; j < found->runs->len; j++) {
        const WsRun *run = &g_array_index (found->runs, WsRun, j);

        ws_runs_append (runs[found->column], run->rows, run->formula);
      }
    }
  }

  ws_sheet_set_file_rows (sheet, loader->request->index->n_records);
  for (guint i = 0; i < n_columns; i++) {
    ws_column_use_cache (get_inputs (loader, i), NULL);
    ws_sheet_append_file_column (sheet, ws_column_ref (get_inputs (loader, i)), runs[i],
                                 ws_loader_get_format (loader, i));
    ws_sheet_edit_column (sheet, (int) i)->variety =
        ws_survey_get_variety (get_survey (loader->typings, i));
  }
  return sheet;
}

static void
column_runs_clear (gpointer data)
{
  g_array_unref (((WsColumnRuns *) data)->runs);
}

static void
column_strays_clear (gpointer data)
{
  g_array_unref (((WsColumnStrays *) data)->cells);
}

/* A wide file has few chunks for its size, too few to share out. */
static WsRow
choose_block_rows (const WsCellsRequest *request)
{
  gsize record_bytes = request->text->length / MAX (request->index->n_records, 1);
  WsRow block_rows = WS_CHUNK_ROWS;

  while (block_rows > MIN_BLOCK_ROWS && block_rows * record_bytes > BLOCK_BYTES)
    block_rows /= 2;
  return block_rows;
}

static void
loader_init (WsLoader *loader, const WsCellsRequest *request)
{
  WsRow n_rows = request->index->n_records, block_rows = choose_block_rows (request);

  loader->request = request;
  loader->strings = ws_strings_new ();
  loader->text_caches = g_ptr_array_new_with_free_func ((GDestroyNotify) ws_text_cache_free);
  g_ptr_array_set_size (loader->text_caches, (int) ws_workers_get_count ());
  for (guint i = 0; i < WS_N_CHUNK_LOCKS; i++)
    g_mutex_init (&loader->chunk_locks[i]);
  g_mutex_init (&loader->lock);
  loader->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) ws_column_unref);
  loader->typings = typings_new ();
  loader->bytes_checked = WS_BYTES_BETWEEN_MEMORY_CHECKS;
  loader->n_blocks = (n_rows + block_rows - 1) / block_rows;
  loader->blocks = g_new (WsBlock, loader->n_blocks);
  for (guint i = 0; i < loader->n_blocks; i++) {
    loader->blocks[i] = (WsBlock){
      .rows = { (WsRow) i * block_rows, MIN ((WsRow) (i + 1) * block_rows, n_rows) },
      .runs = g_array_new (FALSE, FALSE, sizeof (WsColumnRuns)),
      .strays = g_array_new (FALSE, FALSE, sizeof (WsColumnStrays)),
      .stretches = g_array_new (FALSE, FALSE, sizeof (WsRecordStretch)),
      .unparsed_column = -1,
    };
    g_array_set_clear_func (loader->blocks[i].runs, column_runs_clear);
    g_array_set_clear_func (loader->blocks[i].strays, column_strays_clear);
  }
}

static void
loader_clear (WsLoader *loader)
{
  for (guint i = 0; i < loader->n_blocks; i++) {
    g_array_unref (loader->blocks[i].runs);
    g_array_unref (loader->blocks[i].strays);
    g_array_unref (loader->blocks[i].stretches);
    g_clear_error (&loader->blocks[i].error);
  }
  g_free (loader->blocks);
  g_array_unref (loader->typings);
  g_ptr_array_unref (loader->inputs);
  g_mutex_clear (&loader->lock);
  for (guint i = 0; i < WS_N_CHUNK_LOCKS; i++)
    g_mutex_clear (&loader->chunk_locks[i]);
  g_free (loader->rereads);
  g_array_unref (loader->decided);
  g_clear_pointer (&loader->chunk_cache, ws_chunk_cache_unref);
  g_ptr_array_unref (loader->text_caches);
  ws_strings_unref (loader->strings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsLoader, loader_clear)

gboolean
ws_file_cells_read (const WsCellsRequest *request, WsFileCells *cells, GError **error)
{
  g_auto (WsLoader) loader = { 0 };
  guint64 n_bytes;

  loader_init (&loader, request);
  n_bytes = guess_formats (&loader) * sizeof (WsValue);
  if (n_bytes >= BYTES_WORTH_HUGE_PAGES)
    loader.chunk_cache = ws_chunk_cache_new ();
  if (!ws_memory_check (n_bytes, error) || !run_pass (&loader, error))
    return FALSE;

  g_array_set_size (loader.typings, gather_blocks (&loader, cells));
  if (settle_formats (&loader) && !run_pass (&loader, error))
    return FALSE;

  cells->sheet = build_sheet (&loader);
  cells->typings = g_array_ref (loader.typings);
  return TRUE;
}

void
ws_file_cells_clear (WsFileCells *cells)
{
  g_clear_pointer (&cells->sheet, ws_sheet_unref);
  g_clear_pointer (&cells->typings, g_array_unref);
  g_clear_pointer (&cells->stretches, g_array_unref);
}
