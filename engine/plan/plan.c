/* Spreads dirty rows through the graph's groups, in their order. */

#include "plan/plan.h"

#include "plan/lower.h"

/* With more stretches of dirty rows than this, a step takes the rows between them too. */
#define MAX_STRETCHES 8

#define RUNS_AHEAD 16

/* The rows of a run from which `range` reaches into `changed`. */
static WsRows
find_readers (const WsRange *range, WsRows rows, WsRows changed)
{
  WsRow first = G_MAXINT32, end = G_MININT32;

  /* One corner must lie above the end of the change, and one at or below its start. */
  for (int i = 0; i < 2; i++) {
    WsCoordinate corner = range->rows[i];

    if (!corner.absolute) {
      first = MIN (first, changed.first - corner.index);
      end = MAX (end, changed.end - corner.index);
      continue;
    }
    if (corner.index >= changed.first)
      first = 0;
    if (corner.index < changed.end)
      end = G_MAXINT32;
  }
  return ws_rows_intersect (rows, (WsRows){ first, MAX (end, 0) });
}

static gboolean
is_all_dirty (const WsGraphRun *run, const WsRowSet *dirty)
{
  return dirty->n_ranges == 1 && ws_rows_count (dirty->ranges[0]) == ws_rows_count (run->rows);
}

static void
add_readers (const WsGraphRun *run, const WsRange *range, const WsRowSet *changed, WsRowSet *dirty)
{
  WsRows reach = ws_range_reach (range, run->rows), part;

  for (; !is_all_dirty (run, dirty) && ws_rows_count (part = ws_row_set_first_in (changed, reach));
       reach.first = part.end)
    ws_row_set_add (dirty, find_readers (range, run->rows, part));
}

static void
find_dirty_rows (const WsGraph *graph, const WsGraphRun *run, const WsRowSet *dirty_cells,
                 int n_columns, WsRowSet *dirty)
{
  const WsRange itself = { run->column, run->column + 1, { { 0 }, { 0 } } };

  add_readers (run, &itself, &dirty_cells[run->column], dirty);
  for (guint i = 0; i < run->n_reads && !is_all_dirty (run, dirty); i++) {
    const WsRange *range = &g_array_index (graph->reads, WsRead, run->first_read + i).range;

    for (int column = range->first_column; column < MIN (range->end_column, n_columns); column++)
      add_readers (run, range, &dirty_cells[column], dirty);
  }
}

static WsRows
hull_of (const WsRowSet *set)
{
  return (WsRows){ set->ranges[0].first, set->ranges[set->n_ranges - 1].end };
}

/* A change in a serial group travels on to its end. */
static void
spread_through_group (WsPlan *plan, WsStep *step, WsRowSet *dirty_cells)
{
  const guint *members = ws_group_members (plan->graph, step->group);
  WsRows rows = WS_ALL_ROWS;

  if (step->group->order == WS_ORDER_DOWN)
    rows.first = hull_of (&step->rows).first;
  if (step->group->order == WS_ORDER_UP)
    rows.end = hull_of (&step->rows).end;
  for (guint i = 0; i < step->group->n_members; i++) {
    const WsGraphRun *run = ws_graph_run (plan->graph, members[i]);
    WsRows dirty = ws_rows_intersect (run->rows, rows);

    ws_row_set_add (&plan->dirty[members[i]], dirty);
    ws_row_set_add (&dirty_cells[run->column], dirty);
    ws_row_set_add (&step->rows, dirty);
  }
}

static void
plan_group (WsPlan *plan, const WsGroup *group, WsRowSet *dirty_cells, int n_columns)
{
  const guint *members = ws_group_members (plan->graph, group);
  WsStep step = { .group = group, .placement = ws_graph_run (plan->graph, members[0])->obstacle };

  for (guint i = 0; i < group->n_members; i++) {
    const WsGraphRun *run = ws_graph_run (plan->graph, members[i]);
    WsRowSet *dirty = &plan->dirty[members[i]];

    find_dirty_rows (plan->graph, run, dirty_cells, n_columns, dirty);
    ws_row_set_add_all (&dirty_cells[run->column], dirty);
    ws_row_set_add_all (&step.rows, dirty);
  }
  if (step.rows.n_ranges == 0)
    return;
  if (group->order != WS_ORDER_ANY)
    spread_through_group (plan, &step, dirty_cells);
  else if (step.rows.n_ranges > MAX_STRETCHES)
    ws_row_set_add (&step.rows, hull_of (&step.rows));
  g_array_append_val (plan->steps, step);
}

WsPlan *
ws_plan_new (const WsGraph *graph, WsRowSet *dirty_cells, int n_columns)
{
  WsPlan *plan = g_new0 (WsPlan, 1);

  plan->graph = graph;
  plan->dirty = g_new0 (WsRowSet, graph->runs->len);
  plan->steps = g_array_new (FALSE, FALSE, sizeof (WsStep));
  for (guint i = 0; i < graph->groups->len; i++)
    plan_group (plan, &g_array_index (graph->groups, WsGroup, i), dirty_cells, n_columns);
  return plan;
}

void
ws_plan_free (WsPlan *plan)
{
  for (guint i = 0; i < plan->graph->runs->len; i++)
    ws_row_set_clear (&plan->dirty[i]);
  for (guint i = 0; i < plan->steps->len; i++)
    ws_row_set_clear (&ws_plan_step (plan, i)->rows);
  g_free (plan->dirty);
  g_array_unref (plan->steps);
  g_free (plan);
}

WsCode *
ws_plan_lower_step (const WsPlan *plan, const WsStep *step, gboolean for_device,
                    const WsCells *cells)
{
  const guint *members = ws_group_members (plan->graph, step->group);
  WsCode *code = ws_code_new ();

  code->is_for_host = !for_device;
  for (guint i = 0; i < step->group->n_members; i++) {
    const WsGraphRun *run = ws_graph_run (plan->graph, members[i]);

    code->may_group = for_device && run->may_group;
    if (for_device || plan->dirty[members[i]].n_ranges > 0)
      ws_lower_formula (code, run->formula, (WsPlace){ run->column, run->rows.first }, cells);
  }
  return code;
}

void
ws_plan_lower_run (const WsPlan *plan, guint index, const WsCells *cells, WsCode *code)
{
  const WsGraphRun *run = ws_graph_run (plan->graph, index);

  if (run->code != 0) {
    ws_archive_restore (plan->graph->archive, run->code, cells->texts, code);
    return;
  }
  ws_code_reset (code);
  ws_lower_formula (code, run->formula, (WsPlace){ run->column, run->rows.first }, cells);
}

WsArea
ws_plan_get_area (const WsPlan *plan, const WsStep *step)
{
  const guint *members = ws_group_members (plan->graph, step->group);
  WsArea area = { G_MAXINT, 0, hull_of (&step->rows) };

  for (guint i = 0; i < step->group->n_members; i++) {
    int column = ws_graph_run (plan->graph, members[i])->column;

    area.first_column = MIN (area.first_column, column);
    area.end_column = MAX (area.end_column, column + 1);
  }
  return area;
}

WsStepCost
ws_plan_get_cost (const WsPlan *plan, const WsStep *step)
{
  const guint *members = ws_group_members (plan->graph, step->group);
  WsStepCost cost = { 0 };

  for (guint i = 0; i < step->group->n_members; i++) {
    const WsGraphRun *run = ws_graph_run (plan->graph, members[i]);
    double n_dirty = ws_row_set_count_in (&plan->dirty[members[i]], WS_ALL_ROWS);

    cost.total += n_dirty * (run->row_cost + run->run_cost / (double) ws_rows_count (run->rows));
    cost.shared += n_dirty * run->shared_cost / ws_rows_count (run->rows);
  }
  return cost;
}

WsReport *
ws_plan_report (const WsPlan *plan, const WsReport *previous)
{
  WsReport *report = ws_report_new ();

  for (guint i = 0; i < plan->graph->runs->len; i++) {
    const WsGraphRun *run = ws_graph_run (plan->graph, i);
    WsRunReport entry = {
      .column = run->column,
      .rows = run->rows,
      .formula = ws_formula_ref (run->formula),
      .step = run->kind,
      .placement = run->obstacle,
      .dirty_rows = ws_row_set_count_in (&plan->dirty[i], WS_ALL_ROWS),
    };
    const WsRunReport *before = previous != NULL && entry.dirty_rows == 0
                                    ? ws_report_find (previous, run->column, run->rows.first)
                                    : NULL;

    /* Taking a reference waits for the formula's memory, and nothing else has touched that. */
    if (i + RUNS_AHEAD < plan->graph->runs->len)
      __builtin_prefetch (ws_graph_run (plan->graph, i + RUNS_AHEAD)->formula, 1);
    if (before != NULL) {
      entry.placement = before->placement;
      entry.listing = ws_listing_ref (before->listing);
    }
    report->formula_cells += ws_rows_count (run->rows);
    report->computed_cells += entry.dirty_rows;
    g_array_append_val (report->runs, entry);
  }

  for (guint i = 0; i < plan->steps->len; i++) {
    const WsStep *step = ws_plan_step (plan, i);
    const guint *members = ws_group_members (plan->graph, step->group);

    for (guint j = 0; j < step->group->n_members; j++) {
      WsRunReport *entry = &g_array_index (report->runs, WsRunReport, members[j]);

      if (entry->dirty_rows == 0)
        continue;
      entry->placement = step->used_device ? WS_ON_DEVICE : step->placement;
      entry->rewrites = step->rewrites;
      entry->listing = ws_listing_ref (step->listing);
    }
  }
  for (guint i = 0; i < report->runs->len; i++)
    report->device_runs += g_array_index (report->runs, WsRunReport, i).placement == WS_ON_DEVICE;
  return report;
}
