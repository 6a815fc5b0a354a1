/* Copying and picking an argument's cells by blocks, and on all cores if there are many. */

#pragma once

#include "functions/call.h"

typedef struct {
  const WsCells *cells;
  const WsArgument *source;

  /* These rows and columns of it. Without a list they are consecutive, from its top and from
   * `first_column`. */
  const guint32 *picked, *picked_columns;
  WsRow n_rows;
  int first_column, n_columns;

  WsValue *out;
  gsize row_stride, column_stride; /* in values */
  gboolean zeroes_blanks;
} WsCopy;

void ws_copy_cells (const WsCopy *copy);

/* Lists those of the `rows` in which the first column of `conditions` is true; free the list. Gives
 * the first error there, or else 0. */
WsValue ws_pick_rows (const WsCells *cells, const WsArgument *conditions, WsRows rows,
                      guint32 **picked, WsRow *n_picked);

/* A long column of conditions may come packed, so that it takes no memory to speak of. Its array
 * then holds this mark, the number of its own rows, and a bit for each of those. */
#define WS_PACKED (WS_ERROR_TAG + 254)
#define WS_PACKED_HEADER 2
#define WS_PACKED_WORD_ROWS 64

static inline gboolean
ws_argument_is_packed (const WsArgument *conditions)
{
  return conditions->is_range && conditions->array != NULL &&
         conditions->array->values[0] == WS_PACKED;
}

/* Writes whole words. Fails if any value is text or an error. */
gboolean ws_pack_conditions (const WsValue *values, int count, guint64 *words);
