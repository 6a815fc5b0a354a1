/* Strongly connected components, for graphs whose edges go to whole stretches of nodes: a total
 * over a million cells is one such stretch. The time is O(log n) a stretch, and nothing recurses.
 */

#pragma once

#include <gio/gio.h>

#define WS_COMPONENTS_BYTES_PER_NODE 56

typedef struct {
  guint first, end;
} WsNodes;

/* Gives the next stretch that `node` depends on, or returns FALSE. `cursor` is the callee's, and is
 * zero at the first call for a node. */
typedef gboolean (*WsNeedsFunc) (gpointer data, guint node, guint cursor[2], WsNodes *needed);

/* Each component comes after all that it depends on. `nodes` may be reordered. */
typedef void (*WsComponentFunc) (gpointer data, guint *nodes, guint n_nodes, gboolean cyclic);

/* It starts from the stretches in `early`, an array of WsNodes or NULL, and stops if cancelled. */
void ws_components_find (guint n_nodes, const GArray *early, WsNeedsFunc needs,
                         WsComponentFunc found, gpointer data, GCancellable *cancellable);
