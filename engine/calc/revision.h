/* Between the passes of a recalculation: takes in what plan/dynamic.h has found. */

#pragma once

#include "calc/workspace.h"

/* Zeroed for each recalculation. */
typedef struct {
  guint n_passes, n_doubts;
} WsRevision;

/* Before a pass: makes sure of the graph. */
gboolean ws_revision_prepare (WsRevision *revision, WsWorkspace *workspace,
                              GCancellable *cancellable, GError **error);

/* After one, whose plan is freed: leaves dirty just what needs another. Fails if an array was
 * too large, and no other pass could change that. */
gboolean ws_revision_conclude (WsRevision *revision, WsWorkspace *workspace, GError **error);
