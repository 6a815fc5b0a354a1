/* What the files that enqueue a step share. */

#pragma once

#include "opencl/launcher.h"
#include "opencl/tree-layout.h"

typedef struct {
  WsLauncher *launcher;
  const WsAssignment *assignment;
  const WsKernel *kernel;
  WsValue *parameters;
  WsTreeLayout *trees;    /* unused for the trees of groups */
  GArray *needs;          /* WsNeed: the kernel's arguments */
  gboolean meets_no_text; /* so it never reads its tables, and gets none */
} WsLaunching;

static inline const WsKernelTree *
ws_launching_get_tree (const WsLaunching *launch, guint tree)
{
  return &g_array_index (launch->kernel->trees, WsKernelTree, tree);
}

/* One of `buffers`, an array of WsBuffer that is long enough. */
static inline void
ws_launching_add_need (WsLaunching *launch, GArray *buffers, guint index, gsize size)
{
  WsNeed need = { &g_array_index (buffers, WsBuffer, index), MAX (size, sizeof (WsValue)) };

  g_array_append_val (launch->needs, need);
}

/* launcher.c. The first lists the arguments before the trees; the second fills them. */
void ws_launching_list_inputs (WsLaunching *launch);
gboolean ws_launching_upload_inputs (WsLaunching *launch, GError **error);

/* Puts a tree's layout into the parameters, and returns its size in bytes. */
gsize ws_launching_describe_tree (WsLaunching *launch, guint tree);
gboolean ws_launching_upload_parameters (WsLaunching *launch, GError **error);

/* Parts of a tree: the leaves and lower levels of one side; then the rest, once all leaves are
 * there. A tree of groups has only the rest. */
gboolean ws_launching_enqueue_lower (WsLaunching *launch, guint tree, WsSide side, GError **error);
gboolean ws_launching_enqueue_upper (WsLaunching *launch, guint tree, GError **error);

/* The invariants, the rows, and the read of whether one needs the host. */
gboolean ws_launching_enqueue_rows (WsLaunching *launch, WsRows rows, GError **error);

/* room.c: whether the needs fit the budget, if nothing else has to. */
gboolean ws_launching_can_fit (const WsLaunching *launch);

/* Frees what stands in the way of needs that can fit. */
gboolean ws_launching_make_room (WsLaunching *launch, GError **error);

/* Allocates the first `n_needs`. */
gboolean ws_launching_reserve (WsLaunching *launch, guint n_needs, GError **error);

/* tiles.c: computes the rows tile by tile, into the host's cells. */
WsLaunchOutcome ws_launching_run_tiles (WsLaunching *launch, GError **error);
