/* Passes repeat until no run finds new reads or a new size; one that never settles is refused. */

#include "calc/revision.h"

/* Each pass settles at least one more link of a chain of sizes or addresses that depend on each
 * other. A run that still changes after so many is refused. */
#define MAX_PASSES 100

static void
mark_dirty (WsWorkspace *workspace, const WsDynamic *run)
{
  ws_row_set_add (&workspace->dirty[run->column], run->rows);
}

static void
start_afresh (WsDynamic *run, gboolean keep_blocked)
{
  if (ws_dynamic_forget (run, keep_blocked))
    run->findings |= WS_FOUND_NEW_READS | WS_FOUND_UNREADY;
}

/* Returns whether the cells may now be different. */
static gboolean
take_findings (WsWorkspace *workspace)
{
  GPtrArray *runs = workspace->cells.dynamics->runs;
  guint all = 0;

  for (guint i = 0; i < runs->len; i++) {
    WsDynamic *run = runs->pdata[i];

    if (run->findings & WS_FOUND_NEW_READS) {
      ws_dynamic_learn (run);
      g_clear_pointer (&workspace->graph, ws_graph_free);
    }
    if (run->findings & WS_FOUND_UNREADY)
      mark_dirty (workspace, run);
    all |= run->findings;
    run->findings = 0;
  }
  if (all & WS_FOUND_NEW_SIZE)
    ws_workspace_lay_out_spills (workspace);
  return (all & (WS_FOUND_UNREADY | WS_FOUND_NEW_SIZE)) != 0;
}

gboolean
ws_revision_prepare (WsRevision *revision, WsWorkspace *workspace, GCancellable *cancellable,
                     GError **error)
{
  WsDynamics *dynamics = workspace->cells.dynamics;

  g_clear_error (&dynamics->failure);
  for (guint i = 0; revision->n_passes == 0 && i < dynamics->runs->len; i++) {
    WsDynamic *run = dynamics->runs->pdata[i];

    run->findings |= run->refusal != 0 ? WS_FOUND_UNREADY : 0;
    run->refusal = 0;
  }

  /* First those of a pass that did not finish, and then the graph's new runs. */
  take_findings (workspace);
  if (workspace->graph == NULL)
    ws_workspace_build_graph (workspace, cancellable, error);
  take_findings (workspace);
  return workspace->graph != NULL;
}

static void
refuse_restless_runs (WsWorkspace *workspace)
{
  GPtrArray *runs = workspace->cells.dynamics->runs;

  for (guint i = 0; i < runs->len; i++) {
    WsDynamic *run = runs->pdata[i];

    if (run->findings & (WS_FOUND_UNREADY | WS_FOUND_NEW_SIZE)) {
      run->refusal = run->findings & WS_FOUND_UNREADY ? WS_ERROR_CALC : WS_ERROR_SPILL;
      run->findings |= WS_FOUND_UNREADY;
      start_afresh (run, FALSE);
    }
  }
}

static GPtrArray *
list_cyclic_runs (const WsGraph *graph)
{
  GPtrArray *cyclic = g_ptr_array_new ();

  for (guint i = 0; i < graph->runs->len; i++) {
    const WsGraphRun *run = ws_graph_run (graph, i);

    if (run->kind == WS_STEP_CYCLE && run->dynamic != NULL)
      g_ptr_array_add (cyclic, run->dynamic);
  }
  return cyclic;
}

/* Cells on a cycle are not evaluated, so they cannot tell that it rests on what is no longer so.
 * They start afresh. If a cycle comes back, all runs do, and then those once more: that ends as a
 * first recalculation would, whatever came before. */
static void
doubt_cycles (WsRevision *revision, WsWorkspace *workspace, const GPtrArray *cyclic)
{
  const GPtrArray *runs = revision->n_doubts == 1 ? workspace->cells.dynamics->runs : cyclic;

  if (cyclic->len == 0 || revision->n_doubts++ > 2)
    return;
  for (guint i = 0; i < runs->len; i++)
    start_afresh (runs->pdata[i], runs == cyclic);
  take_findings (workspace);
}

gboolean
ws_revision_conclude (WsRevision *revision, WsWorkspace *workspace, GError **error)
{
  WsDynamics *dynamics = workspace->cells.dynamics;
  g_autoptr (GPtrArray) cyclic = NULL;

  if (++revision->n_passes >= MAX_PASSES)
    refuse_restless_runs (workspace);
  if (dynamics->failure != NULL) {
    if (take_findings (workspace))
      return TRUE;
    g_propagate_error (error, g_steal_pointer (&dynamics->failure));
    return FALSE;
  }

  ws_workspace_mark_clean (workspace);
  if (dynamics->runs->len == 0)
    return TRUE;
  cyclic = list_cyclic_runs (workspace->graph);
  take_findings (workspace);
  if (ws_workspace_is_clean (workspace))
    doubt_cycles (revision, workspace, cyclic);
  return TRUE;
}
