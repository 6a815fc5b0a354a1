/* Where the rows that one tile reads and writes lie in the buffers that stand in for columns. */

#pragma once

#include "opencl/tree-layout.h"

typedef struct {
  int column;
  WsRows rows;
  guint argument; /* which of the buffers */
  gsize offset;   /* in values */
} WsTilePiece;

typedef struct {
  GArray *reads, *stores; /* WsTilePiece; the second in the order of the code's */
  gsize *lengths;         /* by argument, in values */
} WsTileMap;

/* For `tile` of a step over `rows`; with an empty tile, for the trees alone. It sets the views in
 * `parameters`. */
WsTileMap *ws_tile_map_new (const WsKernel *kernel, const WsCells *cells, const WsTreeLayout *trees,
                            WsRows rows, WsRows tile, WsValue *parameters);
void ws_tile_map_free (WsTileMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsTileMap, ws_tile_map_free)
