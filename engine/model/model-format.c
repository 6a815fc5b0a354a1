/* How the cells that are shown spell their numbers. Most formulas tell that at once. Where values
 * decide it, a worker finds it for a block of rows, and the last answer stands until the next. */

#include "model/model-private.h"
#include "calc/result-cells.h"

#define BLOCK_ROWS 256

/* A frame has no time to follow references through more runs than this. */
#define MAX_RUNS 256

/* Many times what a screen shows. */
#define MAX_BLOCKS 4096

typedef struct {
  gint64 key; /* its column and first row */
  guint64 generation;
  guint8 styles[BLOCK_ROWS];
} Block;

static gpointer
find_styles (const WsResults *results, gconstpointer question, GCancellable *cancellable,
             GError **error)
{
  GArray *blocks = g_array_ref ((GArray *) question);

  for (guint i = 0; i < blocks->len; i++) {
    Block *block = &g_array_index (blocks, Block, i);

    block->generation = ws_results_get_generation (results);
    for (WsRow row = 0; row < BLOCK_ROWS; row++)
      block->styles[row] =
          ws_results_get_format (results, (int) (block->key >> 32), (WsRow) block->key + row).style;
  }
  return blocks;
}

static void ask (WsModel *self);

static void
on_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  WsModel *self = WS_MODEL (source);
  g_autoptr (GArray) blocks = ws_model_query_finish (self, result, NULL, NULL);

  if (g_hash_table_size (self->formats.found) > MAX_BLOCKS)
    g_hash_table_remove_all (self->formats.found);
  for (guint i = 0; blocks != NULL && i < blocks->len; i++)
    g_hash_table_add (self->formats.found,
                      g_memdup2 (&g_array_index (blocks, Block, i), sizeof (Block)));
  self->formats.is_asking = FALSE;
  if (blocks == NULL)
    return;
  ask (self);
  g_signal_emit_by_name (self, "refreshed");
}

/* A calculation that was stopped, or has failed, is not started again for this. */
static void
ask (WsModel *self)
{
  static const WsQuery query = { find_styles, (GDestroyNotify) g_array_unref,
                                 (GDestroyNotify) g_array_unref };

  if (self->formats.is_asking || self->formats.wanted == NULL || ws_model_is_cancelled (self))
    return;
  self->formats.is_asking = TRUE;
  ws_model_glance_async (self, &query, g_steal_pointer (&self->formats.wanted), NULL, on_found,
                         NULL);
}

static void
want (WsModel *self, gint64 key)
{
  WsModelFormats *formats = &self->formats;

  if (formats->wanted == NULL)
    formats->wanted = g_array_new (FALSE, FALSE, sizeof (Block));
  for (guint i = 0; i < formats->wanted->len; i++) {
    if (g_array_index (formats->wanted, Block, i).key == key)
      return;
  }
  g_array_append_val (formats->wanted, (Block){ .key = key });
  ask (self);
}

static WsNumberStyle
get_style (WsModel *self, int column, WsRow row)
{
  WsModelFormats *formats = &self->formats;
  gint64 key = (gint64) column << 32 | (row - row % BLOCK_ROWS);
  const Block *block;
  WsNumberStyle style;

  if (formats->styles == NULL)
    formats->styles = ws_styles_new (ws_results_get_sheet (self->results),
                                     ws_results_get_cells (self->results), MAX_RUNS);
  if (ws_styles_foresee (formats->styles, column, row, &style))
    return style;
  if (formats->found == NULL)
    formats->found = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  block = g_hash_table_lookup (formats->found, &key);
  if (block == NULL || block->generation != ws_results_get_generation (self->results))
    want (self, key);
  return block != NULL ? block->styles[row % BLOCK_ROWS] : WS_STYLE_GENERAL;
}

WsColumnFormat
ws_model_get_format (WsModel *self, int column, WsRow row)
{
  const WsSheetColumn *stored = ws_sheet_get_column (self->sheet, column);
  WsCell cell = ws_model_get_cell (self, column, row);

  if (self->results == NULL || stored->format_chosen || (cell.run == NULL && !cell.spilled))
    return stored->format;
  return ws_column_format_with_style (&stored->format, get_style (self, column, row));
}
