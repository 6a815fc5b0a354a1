/* The order of values in a sort. */

#pragma once

#include <gio/gio.h>

#include "text/texts.h"

/* Sorts `rows`, which are indexes into `values`. Numbers come first, by their 15 significant
 * digits; then text, FALSE, TRUE and errors. Blanks are last in both directions, and ties keep
 * their order. */
gboolean ws_order_by_values (WsTexts *texts, guint32 *rows, guint32 n_rows, const WsValue *values,
                             gboolean descending, GCancellable *cancellable, GError **error);
