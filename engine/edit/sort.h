/* Finds the order of a sort. The command holds that order, so replaying it needs no results. */

#pragma once

#include <gio/gio.h>

#include "edit/command.h"
#include "index/order.h"
#include "store/row-mask.h"
#include "store/column.h"

typedef struct {
  const WsColumn *values; /* a column's inputs, or its results if it has formulas */
  gboolean descending;
} WsSortKey;

typedef struct {
  WsRows rows;
  const WsRowMask *hidden; /* rows that keep their places, or NULL */
  const WsSortKey *keys;   /* the first decides, and the others break its ties */
  guint n_keys;
  WsTexts *texts;
} WsSort;

/* A floating ws_command_reorder_rows(). It is in the order of ws_order_by_values(), and
 * takes a while, so call it in a worker. */
GVariant *ws_sort_to_command (const WsSort *sort, GCancellable *cancellable, GError **error);
