#include "tools/duplicates.h"

#include "base/memory.h"
#include "base/workers.h"
#include "edit/command.h"
#include "functions/criterion.h"
#include "index/grouping.h"

#define BYTES_PER_ROW (WS_GROUPING_BYTES_PER_ROW + sizeof (WsValue) + sizeof (guint32))

typedef struct {
  WsTexts *texts;
  const WsRowMask *hidden;
  const WsColumn *column;
  WsRows rows;
  WsValue *keys; /* of the visible ones */
  GCancellable *cancellable;
} Reading;

static void
read_keys (gpointer data, guint task, guint worker)
{
  const Reading *job = data;
  WsRow first = job->rows.first + (WsRow) task * WS_CHUNK_ROWS;
  WsRow end = MIN (first + WS_CHUNK_ROWS, job->rows.end);
  WsValue *key = job->keys + ws_row_mask_to_place (job->hidden, first) -
                 ws_row_mask_to_place (job->hidden, job->rows.first);

  if (g_cancellable_is_cancelled (job->cancellable))
    return;
  for (WsRow row = first; row < end; row++) {
    if (!ws_row_mask_has (job->hidden, row))
      *key++ = ws_group_key (job->texts, ws_column_get (job->column, row));
  }
}

static WsRowMask *
mask_repeats (const WsRowMask *hidden, WsRows rows, const guint32 *firsts)
{
  guint64 *words = g_new0 (guint64, ws_mask_count_words (rows.end));
  guint32 place = 0;

  for (WsRow row = rows.first; row < rows.end; row++) {
    if (ws_row_mask_has (hidden, row))
      continue;
    if (firsts[place] != place)
      ws_mask_words_add (words, row);
    place++;
  }
  return ws_row_mask_new (words, ws_mask_count_words (rows.end));
}

static gboolean
holds_something (const WsSheetColumn *column, const WsRowMask *rows)
{
  WsRow n_used = ws_column_get_used_rows (column->inputs);

  for (guint i = 0; i < column->runs->len; i++) {
    if (ws_row_mask_count (rows, g_array_index (column->runs, WsRun, i).rows) > 0)
      return TRUE;
  }
  for (WsRow row = 0; row < n_used; row++) {
    if (ws_row_mask_has (rows, row) && ws_column_get (column->inputs, row) != WS_BLANK)
      return TRUE;
  }
  return FALSE;
}

static gboolean
holds_other_cells (const WsSheet *sheet, WsArea body, const WsRowMask *rows)
{
  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    if ((column < body.first_column || column >= body.end_column) &&
        holds_something (ws_sheet_get_column (sheet, column), rows))
      return TRUE;
  }
  return FALSE;
}

GVariant *
ws_command_remove_duplicates (const WsResults *results, WsArea body, const int *keys, guint n_keys,
                              WsDuplicates *found, GCancellable *cancellable, GError **error)
{
  const WsSheet *sheet = ws_results_get_sheet (results);
  Reading reading = { .texts = ws_results_get_texts (results),
                      .hidden = ws_sheet_get_hidden (sheet),
                      .rows = body.rows,
                      .cancellable = cancellable };
  guint32 n_rows = ws_rows_count (body.rows) - ws_row_mask_count (reading.hidden, body.rows);
  guint32 n_kinds = 0;
  g_autoptr (WsRowMask) repeats = NULL;
  g_autofree WsValue *values = NULL;
  g_autofree guint32 *firsts = NULL;

  *found = (WsDuplicates){ 0 };
  if (n_rows == 0 || n_keys == 0 || !ws_memory_check (n_rows * BYTES_PER_ROW, error))
    return NULL;
  reading.keys = values = g_new (WsValue, n_rows);
  firsts = g_new0 (guint32, n_rows);
  for (guint i = 0; i < n_keys && n_kinds < n_rows; i++) {
    reading.column = ws_results_get_column (results, keys[i]);
    ws_workers_run ((ws_rows_count (body.rows) + WS_CHUNK_ROWS - 1) / WS_CHUNK_ROWS, read_keys,
                    &reading);
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !ws_texts_check (reading.texts, error))
      return NULL;
    n_kinds = ws_grouping_refine (firsts, values, n_rows);
  }
  if (n_kinds == n_rows)
    return NULL;
  repeats = mask_repeats (reading.hidden, body.rows, firsts);
  *found = (WsDuplicates){ (WsRow) (n_rows - n_kinds), holds_other_cells (sheet, body, repeats) };
  return ws_command_drop_rows (repeats);
}
