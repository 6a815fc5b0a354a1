#include "traffic.h"

#include "calc/workspace.h"
#include "workbook/workbook-private.h"

/* `reads` is by column. */
static void
add_reads (const WsGraph *graph, const WsGraphRun *run, const WsRowSet *dirty, WsRowSet *reads)
{
  guint cursor[2] = { 0 };
  const WsRead *read;
  int column;

  while ((read = ws_graph_next_read (graph, run, cursor, &column)) != NULL) {
    for (guint i = 0; i < dirty->n_ranges; i++)
      ws_row_set_add (&reads[column], ws_range_reach (&read->range, dirty->ranges[i]));
  }
}

/* A cell that the step both makes and reads passes in a register, so it counts once. */
static guint64
count_cells (const WsPlan *plan, const WsStep *step, WsRow n_rows)
{
  const guint *members = ws_group_members (plan->graph, step->group);
  g_autofree WsRowSet *touched = g_new0 (WsRowSet, plan->graph->n_columns);
  guint64 n_cells = 0;

  for (guint i = 0; i < step->group->n_members; i++) {
    const WsGraphRun *run = ws_graph_run (plan->graph, members[i]);

    add_reads (plan->graph, run, &plan->dirty[members[i]], touched);
    ws_row_set_add_all (&touched[run->column], &plan->dirty[members[i]]);
  }
  for (int column = 0; column < plan->graph->n_columns; column++) {
    n_cells += ws_row_set_count_in (&touched[column], (WsRows){ 0, n_rows });
    ws_row_set_clear (&touched[column]);
  }
  return n_cells;
}

guint64
bench_count_traffic_bytes (WsSheet *before, WsSheet *after)
{
  g_autoptr (WsWorkbook) first = ws_workbook_new (before);
  g_autoptr (WsWorkbook) second = ws_workbook_new (after);
  WsWorkspace workspace;
  WsPlan *plan;
  guint64 n_cells = 0;

  ws_workspace_init (&workspace);
  ws_workspace_set_workbook (&workspace, first, TRUE);
  ws_workspace_mark_clean (&workspace);
  ws_workspace_set_workbook (&workspace, second, FALSE);
  ws_workspace_build_graph (&workspace, NULL, NULL);
  plan = ws_plan_new (workspace.graph, workspace.dirty, workspace.n_slots);
  for (guint i = 0; i < plan->steps->len; i++)
    n_cells += count_cells (plan, ws_plan_step (plan, i), ws_sheet_get_n_rows (after));
  ws_plan_free (plan);
  ws_workspace_clear (&workspace);
  return n_cells * sizeof (WsValue);
}
