/* Numbers the groups of keys that come from few different cells. Those cells are first told apart
 * by their bits, so a key is worked out once for each of them, and not once for each row. */

#pragma once

#include "index/grouping.h"

/* Gives one column's values for `count` positions, in place or in `scratch`. Several threads call
 * it. */
typedef const WsValue *(*WsValueReader) (gconstpointer data, guint column, guint32 first, int count,
                                         WsValue *scratch);

typedef struct {
  guint32 n_positions;
  guint n_keys;
  WsKeyReader read_keys;

  /* Positions that have the same bits in all these columns get the same from `read_keys`, which
   * may then be asked only for the first of them. */
  guint n_columns;
  WsValueReader read_cells;
  gconstpointer data;
} WsKeySource;

/* As ws_grouping_number(), but it soon fails unless there are many positions and they repeat. */
gboolean ws_repeats_number (const WsKeySource *source, guint32 *groups, WsGroupTable *table);
