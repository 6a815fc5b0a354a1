/* Tests the cells of a column against a condition, on all cores. */

#pragma once

#include <gio/gio.h>

#include "calc/results.h"
#include "store/row-mask.h"

typedef struct {
  const WsResults *results;
  int column;
  WsRows rows;
  GVariant *condition;
  const WsRowMask *also_rejected; /* or NULL */
} WsMatch;

/* Sets `*rejected` to the rows that fail. */
gboolean ws_match_find_rejected (const WsMatch *match, WsRowMask **rejected,
                                 GCancellable *cancellable, GError **error);
