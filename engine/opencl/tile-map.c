/* The rows that a column's views reach are merged into pieces, which lie end to end. */

#include "opencl/tile-map.h"

static WsRows
find_viewed_rows (const WsKernelView *view, const WsTreeLayout *trees, WsRows rows, WsRows tile)
{
  if (view->kind == WS_VIEW_ELEMENT) {
    WsRows part = trees[view->tree].parts[view->side];

    return ws_rows_count (part) > 0 ? ws_range_reach (&view->range, part) : part;
  }
  if (ws_rows_count (tile) == 0)
    return tile;
  return ws_range_reach (&view->range, view->kind == WS_VIEW_INDEXED ? rows : tile);
}

static WsTilePiece *
add_piece (WsTileMap *map, GArray *pieces, const WsKernel *kernel, guint slot, WsRows rows)
{
  guint argument = ws_kernel_get_argument (kernel, slot);
  WsTilePiece piece = { g_array_index (kernel->columns, int, slot), rows, argument,
                        map->lengths[argument] };

  map->lengths[argument] += ws_rows_count (rows);
  g_array_append_val (pieces, piece);
  return &g_array_index (pieces, WsTilePiece, pieces->len - 1);
}

static WsValue
view_piece (const WsTilePiece *piece)
{
  return ws_view_word ((gint64) piece->offset - piece->rows.first,
                       piece->offset + ws_rows_count (piece->rows));
}

WsTileMap *
ws_tile_map_new (const WsKernel *kernel, const WsCells *cells, const WsTreeLayout *trees,
                 WsRows rows, WsRows tile, WsValue *parameters)
{
  const WsKernelView *views = (const WsKernelView *) kernel->views->data;
  guint n_slots = kernel->columns->len;
  g_autofree WsRows *viewed = g_new0 (WsRows, kernel->views->len);
  g_autofree WsRowSet *read = g_new0 (WsRowSet, n_slots);
  g_autofree guint *first_pieces = g_new (guint, n_slots);
  WsTileMap *map = g_new (WsTileMap, 1);

  map->reads = g_array_new (FALSE, FALSE, sizeof (WsTilePiece));
  map->stores = g_array_new (FALSE, FALSE, sizeof (WsTilePiece));
  map->lengths = g_new0 (gsize, ws_kernel_count_column_arguments (kernel));
  for (guint i = 0; i < kernel->views->len; i++) {
    const WsColumn *column = cells->columns[g_array_index (kernel->columns, int, views[i].slot)];

    if (views[i].kind != WS_VIEW_STORE && views[i].kind != WS_VIEW_KEYS)
      viewed[i] = ws_rows_intersect (find_viewed_rows (&views[i], trees, rows, tile),
                                     (WsRows){ 0, ws_column_get_n_rows (column) });
    ws_row_set_add (&read[views[i].slot], viewed[i]);
  }

  for (guint slot = 0; slot < n_slots; slot++) {
    first_pieces[slot] = map->reads->len;
    for (guint i = 0; i < read[slot].n_ranges; i++)
      add_piece (map, map->reads, kernel, slot, read[slot].ranges[i]);
    ws_row_set_clear (&read[slot]);
  }

  for (guint i = 0; i < kernel->views->len; i++) {
    const WsTilePiece *piece = NULL;

    if (views[i].kind == WS_VIEW_STORE) {
      piece = add_piece (map, map->stores, kernel, views[i].slot, tile);
    } else if (ws_rows_count (viewed[i]) > 0) {
      piece = &g_array_index (map->reads, WsTilePiece, first_pieces[views[i].slot]);
      while (piece->rows.end < viewed[i].end)
        piece++;
    }
    parameters[views[i].parameter] = piece != NULL ? view_piece (piece) : 0;
  }
  return map;
}

void
ws_tile_map_free (WsTileMap *map)
{
  g_array_unref (map->reads);
  g_array_unref (map->stores);
  g_free (map->lengths);
  g_free (map);
}
