/* A stable sort of rows by integer keys, on all cores. */

#pragma once

#include <gio/gio.h>

/* Puts `rows` in the order of their `keys`, which it spoils. It takes as much memory again, and
 * fails only if cancelled. */
gboolean ws_radix_sort (guint64 *keys, guint32 *rows, guint32 n_rows, GCancellable *cancellable,
                        GError **error);
