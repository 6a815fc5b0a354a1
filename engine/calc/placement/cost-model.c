/* Steps are weighed with the values that flow between them, and then moved one at a time. */

#include "calc/placement/cost-model.h"

#include "base/bytes.h"

/* Launches overlap, so each adds only part of what one takes alone. */
#define LAUNCH_SHARE 0.25

/* Dividing a plan must promise a clear gain over both whole ways. */
#define MIXED_MARGIN 0.9
#define MAX_SWEEPS 4

typedef enum {
  HOST,
  DEVICE,
  N_SIDES
} Side;

/* What one step writes into one column. */
typedef struct {
  guint writer;
  double n_written, n_read, n_fetched;
  guint n_readers[N_SIDES];
} Flow;

/* A step's use of a column. */
typedef struct {
  int column;
  int flow; /* that it reads, or -1 */
  WsRows reach;
  double n_lacking[N_SIDES]; /* values that the plan does not compute, and that side lacks */
} Use;

typedef struct {
  gboolean is_movable;
  Side side;
  double ms[N_SIDES];
  guint first_use, end_use, first_flow, end_flow;
} Part;

typedef struct {
  guint last_use;  /* 1 more than its index */
  guint last_flow; /* likewise */
} Column;

typedef struct {
  const WsPlan *plan;
  const WsSituation *situation;
  Part *parts;
  Column *columns;
  GArray *uses, *flows;
} Model;

static Use *
use_at (const Model *model, guint index)
{
  return &g_array_index (model->uses, Use, index);
}

static Flow *
flow_at (const Model *model, guint index)
{
  return &g_array_index (model->flows, Flow, index);
}

static void
add_use (Model *model, const Part *part, int column, WsRows reach)
{
  Column *known = &model->columns[column];
  Use *use;

  /* Within a step, values pass in registers. */
  if (ws_rows_count (reach) == 0 || known->last_flow > part->first_flow)
    return;
  if (known->last_use <= part->first_use) {
    Use new_use = { .column = column, .flow = (int) known->last_flow - 1, .reach = reach };

    g_array_append_val (model->uses, new_use);
    known->last_use = model->uses->len;
  }
  use = use_at (model, known->last_use - 1);
  use->reach = (WsRows){ MIN (use->reach.first, reach.first), MAX (use->reach.end, reach.end) };
}

static void
add_run (Model *model, guint step_index, guint run_index)
{
  const WsGraphRun *run = ws_graph_run (model->plan->graph, run_index);
  const WsRowSet *dirty = &model->plan->dirty[run_index];
  const WsRowSet *rows = &ws_plan_step (model->plan, step_index)->rows;
  WsRows hull = { rows->ranges[0].first, rows->ranges[rows->n_ranges - 1].end };
  Flow flow = {
    .writer = step_index,
    .n_written = ws_row_set_count_in (dirty, WS_ALL_ROWS),
    .n_fetched = ws_row_set_count_in (dirty, model->situation->fetched),
  };
  guint cursor[2] = { 0 }, earlier = model->columns[run->column].last_flow;
  const WsRead *read;
  int column;

  if (dirty->n_ranges == 0)
    return;
  while ((read = ws_graph_next_read (model->plan->graph, run, cursor, &column)) != NULL)
    add_use (model, &model->parts[step_index], column,
             ws_rows_intersect (ws_range_reach (&read->range, hull),
                                (WsRows){ 0, model->situation->n_rows }));
  g_array_append_val (model->flows, flow);

  /* Of several runs in a column, readers are taken to read the longest. */
  if (earlier == 0 || flow_at (model, earlier - 1)->n_written <= flow.n_written)
    model->columns[run->column].last_flow = model->flows->len;
}

static void
weigh_use (Model *model, Use *use)
{
  WsMirror *mirror = model->situation->mirror;
  double n_read = ws_rows_count (use->reach), n_computed = 0;
  double n_absent = n_read, n_only_there = 0;

  if (use->flow >= 0) {
    Flow *flow = flow_at (model, use->flow);

    n_computed = MIN (n_read, flow->n_written);
    flow->n_read = MAX (flow->n_read, n_computed);
    flow->n_readers[HOST]++;
  }
  if (mirror != NULL) {
    n_absent = ws_mirror_count_absent (mirror, use->column, use->reach);
    n_only_there = ws_row_set_count_in (ws_mirror_get_only_here (mirror, use->column), use->reach);
  }
  use->n_lacking[DEVICE] = MAX (n_absent - n_computed, 0);
  use->n_lacking[HOST] = MAX (n_only_there - n_computed, 0);
}

static double
time_at_pace (const WsPace *pace, double cost, double n_values)
{
  return cost * pace->addition_ms + n_values * pace->value_ms + pace->launch_ms * LAUNCH_SHARE;
}

/* It starts on the host. */
static void
add_step (Model *model, guint index)
{
  const WsStep *step = ws_plan_step (model->plan, index);
  const WsSpeeds *speeds = model->situation->speeds;
  WsStepCost costs = ws_plan_get_cost (model->plan, step);
  double cost = costs.total, n_values = 0;
  double n_rows = ws_row_set_count_in (&step->rows, WS_ALL_ROWS);
  Part *part = &model->parts[index];

  *part = (Part){ .is_movable = step->placement == WS_ON_DEVICE,
                  .first_use = model->uses->len,
                  .first_flow = model->flows->len };
  for (guint i = 0; i < step->group->n_members; i++)
    add_run (model, index, ws_group_members (model->plan->graph, step->group)[i]);
  part->end_use = model->uses->len;
  part->end_flow = model->flows->len;
  for (guint i = part->first_use; i < part->end_use; i++) {
    weigh_use (model, use_at (model, i));
    n_values += MIN (n_rows, ws_rows_count (use_at (model, i)->reach));
  }
  for (guint i = part->first_flow; i < part->end_flow; i++)
    n_values += flow_at (model, i)->n_written;
  part->ms[HOST] = time_at_pace (&speeds->host, cost - costs.shared, n_values);
  part->ms[DEVICE] = time_at_pace (&speeds->device, cost, n_values);
}

static void
move (Model *model, Part *part, Side side)
{
  for (guint i = part->first_use; i < part->end_use; i++) {
    int flow = use_at (model, i)->flow;

    if (flow >= 0) {
      flow_at (model, flow)->n_readers[part->side]--;
      flow_at (model, flow)->n_readers[side]++;
    }
  }
  part->side = side;
}

static double
time_flow (const Model *model, const Flow *flow)
{
  const WsSpeeds *speeds = model->situation->speeds;

  if (model->parts[flow->writer].side == HOST)
    return flow->n_readers[DEVICE] > 0 ? flow->n_read * speeds->upload_ms : 0;
  if (flow->n_readers[HOST] == 0)
    return flow->n_fetched * speeds->download_ms;
  return MAX (flow->n_read, flow->n_fetched) * speeds->download_ms + speeds->device.launch_ms;
}

/* All that changes when it changes sides. */
static double
time_part (const Model *model, const Part *part)
{
  double ms = part->ms[part->side];

  for (guint i = part->first_flow; i < part->end_flow; i++)
    ms += time_flow (model, flow_at (model, i));
  for (guint i = part->first_use; i < part->end_use; i++) {
    if (use_at (model, i)->flow >= 0)
      ms += time_flow (model, flow_at (model, use_at (model, i)->flow));
  }
  return ms;
}

static double
time_setup (const Model *model)
{
  const WsSpeeds *speeds = model->situation->speeds;
  g_autofree double *n_moved = g_new0 (double, (gsize) model->plan->graph->n_columns *N_SIDES);
  double ms = 0;

  for (guint i = 0; i < model->plan->steps->len; i++) {
    const Part *part = &model->parts[i];

    for (guint j = part->first_use; j < part->end_use; j++) {
      const Use *use = use_at (model, j);
      double *moved = &n_moved[use->column * N_SIDES + part->side];
      double more = MAX (use->n_lacking[part->side] - *moved, 0);

      ms += more * (part->side == DEVICE ? speeds->upload_ms : speeds->download_ms);
      *moved += more;
    }
  }
  return ms;
}

/* Of the parts as they are placed now. */
static WsEstimate
estimate (const Model *model)
{
  double ms[N_SIDES] = { 0 };

  for (guint i = 0; i < model->plan->steps->len; i++)
    ms[model->parts[i].side] += model->parts[i].ms[model->parts[i].side];
  if (ms[DEVICE] > 0)
    ms[DEVICE] += model->situation->speeds->device.launch_ms * (1 - LAUNCH_SHARE);
  for (guint i = 0; i < model->flows->len; i++)
    ms[DEVICE] += time_flow (model, flow_at (model, i));
  return (WsEstimate){ ms[HOST], ms[DEVICE], time_setup (model) };
}

/* Moves single steps while that gains. */
static void
improve (Model *model)
{
  gboolean has_gained = TRUE;

  for (int sweep = 0; has_gained && sweep < MAX_SWEEPS; sweep++) {
    has_gained = FALSE;
    for (guint i = 0; i < model->plan->steps->len; i++) {
      Part *part = &model->parts[i];
      double before;

      if (!part->is_movable)
        continue;
      before = time_part (model, part);
      move (model, part, !part->side);
      if (time_part (model, part) < before)
        has_gained = TRUE;
      else
        move (model, part, !part->side);
    }
  }
}

static void
move_all (Model *model, Side side)
{
  for (guint i = 0; i < model->plan->steps->len; i++) {
    if (model->parts[i].is_movable)
      move (model, &model->parts[i], side);
  }
}

static void
set_way (WsCostModel *costs, WsWay way, const Model *model)
{
  costs->ways[way] = estimate (model);
  costs->n_ways = way + 1;
  for (guint i = 0; i < model->plan->steps->len; i++) {
    costs->on_device[i] &= ~(1 << way);
    costs->on_device[i] |= (model->parts[i].side == DEVICE) << way;
  }
}

static double
total (WsEstimate estimate)
{
  return estimate.host_ms + estimate.device_ms;
}

/* Neighbours hold each other on a side, so the search starts from both. */
static void
find_mixed_way (WsCostModel *costs, Model *model)
{
  double to_beat =
      MIXED_MARGIN * MIN (total (costs->ways[WS_WAY_HOST]), total (costs->ways[WS_WAY_DEVICE]));

  for (Side start = HOST; start < N_SIDES; start++) {
    move_all (model, start);
    improve (model);
    if (total (estimate (model)) < to_beat) {
      set_way (costs, WS_WAY_MIXED, model);
      to_beat = total (costs->ways[WS_WAY_MIXED]);
    }
  }
}

/* Row counts go in by their order of magnitude, to a factor of 2. */
static guint64
sign (const WsPlan *plan, const WsSituation *situation)
{
  guint64 hash = 1 + (ws_rows_count (situation->fetched) > situation->n_rows / 2);

  for (guint i = 0; i < plan->steps->len; i++) {
    const WsStep *step = ws_plan_step (plan, i);
    const guint *members = ws_group_members (plan->graph, step->group);

    hash = ws_hash_mix (hash, step->placement);
    for (guint j = 0; j < step->group->n_members; j++) {
      const WsGraphRun *run = ws_graph_run (plan->graph, members[j]);

      hash =
          ws_hash_mix (ws_hash_mix (hash, run->column), (guint64) run->row_cost << 8 | run->kind);
      hash = ws_hash_mix (
          hash, g_bit_storage (ws_row_set_count_in (&plan->dirty[members[j]], WS_ALL_ROWS)));
    }
  }
  return hash;
}

void
ws_cost_model_init (WsCostModel *costs, const WsPlan *plan, const WsSituation *situation)
{
  g_autofree Part *parts = g_new (Part, plan->steps->len);
  g_autofree Column *columns = g_new0 (Column, plan->graph->n_columns);
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (Use));
  g_autoptr (GArray) flows = g_array_new (FALSE, FALSE, sizeof (Flow));
  Model model = { plan, situation, parts, columns, uses, flows };

  *costs = (WsCostModel){ .signature = sign (plan, situation),
                          .on_device = g_new0 (guint8, plan->steps->len) };
  for (guint i = 0; i < plan->steps->len; i++)
    add_step (&model, i);
  set_way (costs, WS_WAY_HOST, &model);
  move_all (&model, DEVICE);
  set_way (costs, WS_WAY_DEVICE, &model);
  find_mixed_way (costs, &model);
}

void
ws_cost_model_clear (WsCostModel *costs)
{
  g_clear_pointer (&costs->on_device, g_free);
}

void
ws_cost_model_apply (const WsCostModel *costs, WsWay way, WsPlan *plan)
{
  for (guint i = 0; i < plan->steps->len; i++) {
    if (costs->on_device[i] & 1 << WS_WAY_DEVICE)
      ws_plan_step (plan, i)->placement =
          costs->on_device[i] & 1 << way ? WS_ON_DEVICE : WS_HOST_FASTER;
  }
}
