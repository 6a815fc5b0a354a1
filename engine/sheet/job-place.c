/* The choice between host and device. Auto's figures are rough, from one server GPU and two
 * processors; what matters is that they differ by orders of magnitude. */

#include "sheet/job.h"

#define HOST_MS_PER_ADDITION 0.5e-6 /* on one core */
#define HOST_MAX_SPEEDUP 8          /* memory keeps more cores from helping */
#define DEVICE_MS_PER_ADDITION 0.005e-6
#define DEVICE_MS_PER_STEP 0.05
#define DEVICE_MS_PER_JOB 0.2
#define TRANSFER_MS_PER_VALUE 1.5e-6
#define OPEN_MS 250.0
#define BUILD_MS 400.0

/* Matrices of order 64. */
#define LARGE_MATRIX_WORK (1 << 18)

/* No one would notice a smaller gain, so no driver is loaded for it. */
#define MIN_BACKGROUND_GAIN_MS 1.0

void
ws_job_generate (WsJob *job, gboolean for_cpu)
{
  job->kernels = g_ptr_array_new_with_free_func ((GDestroyNotify) ws_kernel_free);
  for (guint i = 0; i < job->plan->steps->len; i++) {
    const WsStep *step = ws_plan_step (job->plan, i);

    /* Clean runs stay in the kernel, so that it is the same whichever of them are dirty. */
    if (step->placement == WS_ON_DEVICE) {
      g_autoptr (WsCode) code = ws_plan_lower_step (job->plan, step, TRUE, &job->workspace->cells);

      g_ptr_array_add (job->kernels, ws_kernel_new (code, &job->workspace->cells, for_cpu,
                                                    job->workspace->precision));
    }
  }
}

void
ws_job_keep_on_host (WsJob *job, WsPlacement reason)
{
  g_clear_pointer (&job->kernels, g_ptr_array_unref);
  for (guint i = 0; i < job->plan->steps->len; i++) {
    WsStep *step = ws_plan_step (job->plan, i);

    if (step->placement == WS_ON_DEVICE || reason == WS_HOST_CHOSEN)
      step->placement = reason;
  }
}

typedef struct {
  double to_device, to_host; /* values that would have to move for a step to run there */
} Transfers;

static void
count_transfers (const WsJob *job, const WsStep *step, const gboolean *computed, Transfers *sum)
{
  const WsGraph *graph = job->plan->graph;
  WsMirror *mirror = job->workspace->launcher != NULL ? job->workspace->launcher->mirror : NULL;
  WsRows rows = { step->rows.ranges[0].first, step->rows.ranges[step->rows.n_ranges - 1].end };

  for (guint i = 0; i < step->group->n_members; i++) {
    const WsGraphRun *run = ws_graph_run (graph, ws_group_members (graph, step->group)[i]);
    guint cursor[2] = { 0 };
    const WsRead *read;
    int column;

    while ((read = ws_graph_next_read (graph, run, cursor, &column)) != NULL) {
      WsRows reach = ws_rows_intersect (ws_range_reach (&read->range, rows),
                                        (WsRows){ 0, job->workspace->cells.n_rows });

      if (computed[column] && step->placement != WS_ON_DEVICE)
        sum->to_host += ws_rows_count (reach);
      if (computed[column] || step->placement != WS_ON_DEVICE)
        continue;
      sum->to_device +=
          mirror != NULL ? ws_mirror_count_absent (mirror, column, reach) : ws_rows_count (reach);
      if (mirror != NULL)
        sum->to_host -= ws_row_set_count_in (ws_mirror_get_only_here (mirror, column), reach);
    }
  }
}

/* What a ready device would save on this plan, and what uploading its inputs costs first. */
static double
estimate_gain (const WsJob *job, double *upload_ms)
{
  const WsGraph *graph = job->plan->graph;
  double speedup = MIN (ws_workers_get_count (job->workspace->workers), HOST_MAX_SPEEDUP);
  g_autofree gboolean *computed = g_new0 (gboolean, graph->n_columns);
  double gain_ms = -DEVICE_MS_PER_JOB;
  Transfers transfers = { 0 };

  for (guint i = 0; i < job->plan->steps->len; i++) {
    const WsStep *step = ws_plan_step (job->plan, i);

    for (guint j = 0; step->placement == WS_ON_DEVICE && j < step->group->n_members; j++) {
      computed[ws_graph_run (graph, ws_group_members (graph, step->group)[j])->column] = TRUE;
      transfers.to_host += ws_row_set_count_in (&step->rows, job->request->wanted);
    }
    count_transfers (job, step, computed, &transfers);
    if (step->placement == WS_ON_DEVICE)
      gain_ms += ws_plan_get_cost (job->plan, step) *
                     (HOST_MS_PER_ADDITION / speedup - DEVICE_MS_PER_ADDITION) -
                 DEVICE_MS_PER_STEP;
  }
  *upload_ms = transfers.to_device * TRANSFER_MS_PER_VALUE;
  return gain_ms - transfers.to_host * TRANSFER_MS_PER_VALUE;
}

static void
look_for_device (WsWorkspace *workspace, WsAuto *memory)
{
  g_autoptr (GPtrArray) devices = ws_devices_find ();
  WsDevice *best = ws_devices_get_best (devices);

  memory->has_looked = TRUE;
  if (best != NULL)
    workspace->context = ws_context_new (best);
}

/* Getting a device ready is paid for once the time lost without it would have covered that. */
static WsPlacement
choose (WsJob *job, WsAuto *memory)
{
  WsWorkspace *workspace = job->workspace;
  double setup_ms, gain_ms = estimate_gain (job, &setup_ms);
  gboolean is_built;

  memory->regret_ms += MAX (gain_ms, 0);
  if (workspace->context == NULL && job->request->find_device && !memory->has_looked) {
    if (gain_ms <= 0 || memory->regret_ms < setup_ms + OPEN_MS + BUILD_MS)
      return WS_HOST_FASTER;
    look_for_device (workspace, memory);
  }
  if (workspace->context == NULL)
    return WS_HOST_NO_DEVICE;

  /* A processor's driver has the same cores as the host, and has to compile and copy. */
  if (gain_ms <= 0 || ws_context_get_device (workspace->context)->is_cpu)
    return WS_HOST_FASTER;

  ws_job_generate (job, FALSE);
  ws_context_count_programs (workspace->context, job->kernels, &is_built);
  if (!is_built && job->request->interactive && gain_ms < setup_ms + BUILD_MS) {
    if (gain_ms < MIN_BACKGROUND_GAIN_MS)
      return WS_HOST_FASTER;
    ws_context_build_in_background (workspace->context, job->kernels);
    return WS_HOST_COMPILING;
  }
  if (memory->regret_ms < setup_ms + (is_built ? 0 : BUILD_MS))
    return WS_HOST_FASTER;
  memory->regret_ms = 0;
  return WS_ON_DEVICE;
}

void
ws_job_place (WsJob *job, WsAuto *memory)
{
  WsContext *context = job->workspace->context;
  WsPlacement placement = WS_HOST_CHOSEN;

  if (job->request->mode == WS_MODE_AUTO)
    placement = choose (job, memory);
  else if (job->request->mode == WS_MODE_DEVICE)
    placement = context != NULL ? WS_ON_DEVICE : WS_HOST_NO_DEVICE;

  if (placement != WS_ON_DEVICE)
    ws_job_keep_on_host (job, placement);
  else if (job->kernels == NULL)
    ws_job_generate (job, ws_context_get_device (context)->is_cpu);
}

double
ws_job_get_least_matrix_work (const WsJob *job)
{
  WsContext *context = job->workspace->context;

  if (job->workspace->precision == WS_PRECISION_SINGLE)
    return INFINITY;
  if (context != NULL && job->request->mode == WS_MODE_DEVICE)
    return LARGE_MATRIX_WORK;
  if (context != NULL && !ws_context_get_device (context)->is_cpu)
    return BUILD_MS / HOST_MS_PER_ADDITION;
  return INFINITY;
}
