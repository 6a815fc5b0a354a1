#include "sheet/calculator-core.h"

#include "sheet/job.h"
#include "sheet/results-private.h"
#include "sheet/revision.h"
#include "store/error.h"

struct WsCore {
  WsWorkspace workspace;
  WsReport *report; /* of the last recalculation */
  guint64 generation;
  gboolean unfinished; /* the sheet has no generation yet */
  gboolean full;       /* and all its formulas are being computed */

  /* The user's choice, and what came of it. A device that failed is tried again when that changes,
   * or on request. */
  WsMode mode;
  WsDevice *device;
  WsAuto auto_memory;
  char *failure;
};

/* One call's work, over all its passes. */
typedef struct {
  guint programs_built, programs_cached;
  gint64 compile_time;
  guint64 bytes_uploaded, bytes_read;
  gint64 start;
  guint64 draw;
  WsRevision revision;
  gboolean has_begun;  /* further plans keep the first one's clock and seed */
  gboolean has_passed; /* the core's report is of an earlier pass */
} Effort;

WsCore *
ws_core_new (guint n_threads, guint64 generation)
{
  WsCore *core = g_new0 (WsCore, 1);

  core->generation = generation;
  ws_workspace_init (&core->workspace, n_threads);
  return core;
}

void
ws_core_free (WsCore *core)
{
  ws_workspace_clear (&core->workspace);
  g_clear_pointer (&core->report, ws_report_unref);
  g_clear_pointer (&core->device, ws_device_unref);
  g_free (core->failure);
  g_free (core);
}

static WsDevice *
get_device (const WsRequest *request)
{
  return request->mode != WS_MODE_HOST ? request->device : NULL;
}

static gboolean
keeps_choice (const WsCore *core, const WsRequest *request)
{
  return request->mode == core->mode && get_device (request) == core->device &&
         !(request->retry_device && core->failure != NULL);
}

static void
follow_choice (WsCore *core, const WsRequest *request)
{
  WsWorkspace *workspace = &core->workspace;
  WsDevice *device = get_device (request);

  if (keeps_choice (core, request))
    return;
  if (device == NULL || device != core->device)
    ws_workspace_drop_device (workspace);
  if (device != NULL && workspace->context == NULL)
    workspace->context = ws_context_new (device);

  g_clear_pointer (&core->device, ws_device_unref);
  g_clear_pointer (&core->failure, g_free);
  core->mode = request->mode;
  core->device = device != NULL ? ws_device_ref (device) : NULL;
  core->auto_memory = (WsAuto){ 0 };
}

void
ws_core_set_failure (WsCore *core, const WsRequest *request, const char *failure)
{
  follow_choice (core, request);
  ws_workspace_drop_device (&core->workspace);
  core->failure = g_strdup (failure);
}

gboolean
ws_core_has_device (const WsCore *core)
{
  return core->workspace.context != NULL;
}

gboolean
ws_core_may_call_driver (const WsCore *core, const WsRequest *request)
{
  gboolean may_look = request->mode == WS_MODE_AUTO && request->find_device;

  if (ws_core_has_device (core))
    return TRUE;
  if (keeps_choice (core, request))
    return may_look && core->failure == NULL && !core->auto_memory.has_looked;
  return may_look || get_device (request) != NULL;
}

static WsReport *
make_report (const WsCore *core, const WsJob *job)
{
  WsReport *report = ws_plan_report (job->plan, core->report);
  WsContext *context = core->workspace.context;

  if (context != NULL && report->device_runs > 0)
    report->device = g_strdup (ws_context_get_device (context)->name);
  report->failure = g_strdup (core->failure);
  report->approximate = core->workspace.approximate;
  return report;
}

static void
announce (const WsCore *core, const WsJob *job, WsPhase phase)
{
  g_autoptr (WsReport) plan = NULL;

  if (job->request->phase_func == NULL)
    return;
  plan = make_report (core, job);
  job->request->phase_func (phase, plan, job->request->user_data);
}

static gboolean
make_plan (WsCore *core, WsJob *job, Effort *effort, GError **error)
{
  WsWorkspace *workspace = &core->workspace;

  if (!ws_revision_prepare (&effort->revision, workspace, job->cancellable, error))
    return FALSE;
  if (!effort->has_begun)
    ws_workspace_begin (workspace, job->request->seed, effort->draw, job->request->now);
  effort->has_begun = TRUE;
  job->plan = ws_plan_new (workspace->graph, workspace->unsettled, workspace->n_slots);
  if (core->failure != NULL)
    ws_job_keep_on_host (job, WS_HOST_DEVICE_FAILED);
  else
    ws_job_place (job, &core->auto_memory);
  return TRUE;
}

static gboolean
compile (WsCore *core, WsJob *job, Effort *effort, GError **error)
{
  WsContext *context = core->workspace.context;
  gint64 start = g_get_monotonic_time ();
  gboolean is_built;

  if (job->kernels == NULL || job->kernels->len == 0)
    return TRUE;
  effort->programs_cached += ws_context_count_programs (context, job->kernels, &is_built);
  if (is_built)
    return TRUE;

  announce (core, job, WS_PHASE_COMPILING);
  is_built = ws_context_build (context, job->kernels, error);
  effort->compile_time += g_get_monotonic_time () - start;
  effort->programs_built += is_built;
  if (is_built)
    announce (core, job, WS_PHASE_READY);
  return is_built && !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}

static void
keep_report (WsCore *core, const WsJob *job, Effort *effort)
{
  WsLauncher *launcher = core->workspace.launcher;
  WsReport *report = make_report (core, job);

  if (effort->has_passed)
    ws_report_add_pass (report, core->report);
  effort->has_passed = TRUE;
  if (launcher != NULL) {
    effort->bytes_uploaded += launcher->queue->bytes_uploaded;
    effort->bytes_read += launcher->queue->bytes_read;
    report->memory_in_use = launcher->queue->budget.in_use;
    report->memory_budget = launcher->queue->budget.limit;
  }
  g_clear_pointer (&core->report, ws_report_unref);
  core->report = report;
}

static void
record (WsCore *core, const Effort *effort)
{
  WsWorkspace *workspace = &core->workspace;
  WsReport *report = core->report;

  if (core->full)
    workspace->live_text_bytes = ws_texts_get_computed_bytes (workspace->cells.texts);
  core->generation++;
  core->unfinished = core->full = FALSE;

  report->programs_built = effort->programs_built;
  report->programs_cached = effort->programs_cached;
  report->bytes_uploaded = effort->bytes_uploaded;
  report->bytes_read = effort->bytes_read;
  report->compile_ms = (double) effort->compile_time / G_TIME_SPAN_MILLISECOND;
  report->recalc_ms = (double) (g_get_monotonic_time () - effort->start) / G_TIME_SPAN_MILLISECOND -
                      report->compile_ms;
}

static void
allow_time (const WsJob *job)
{
  double work = 0;

  for (guint i = 0; job->kernels != NULL && i < job->plan->steps->len; i++) {
    const WsStep *step = ws_plan_step (job->plan, i);

    if (step->placement == WS_ON_DEVICE)
      work += ws_plan_get_cost (job->plan, step);
  }
  ws_watchdog_allow (job->kernels != NULL ? job->kernels->len : 0, work);
}

/* Releases and the like have no way to fail at once. */
static gboolean
check_late_statuses (const WsCore *core, GError **error)
{
  WsWatchdog *watchdog = ws_watchdog_get_current ();

  return watchdog == NULL || !ws_core_has_device (core) ||
         ws_watchdog_take_status (watchdog, error);
}

static gboolean
run_pass (WsCore *core, WsJob *job, Effort *effort, GError **error)
{
  WsLauncher *launcher = core->workspace.launcher;

  if (launcher != NULL)
    launcher->queue->bytes_uploaded = launcher->queue->bytes_read = 0;
  if (!make_plan (core, job, effort, error) || !compile (core, job, effort, error))
    return FALSE;
  core->workspace.approximate |= core->workspace.precision == WS_PRECISION_SINGLE &&
                                 job->kernels != NULL && job->kernels->len > 0;
  announce (core, job, WS_PHASE_RUNNING);
  allow_time (job);
  if (!ws_job_run (job, error))
    return FALSE;
  keep_report (core, job, effort);
  ws_job_clear (job);
  return ws_revision_conclude (&effort->revision, &core->workspace, error);
}

static gboolean
attempt (WsCore *core, WsJob *job, Effort *effort, GError **error)
{
  if (!core->unfinished && ws_workspace_is_settled (&core->workspace))
    return ws_job_fetch (job, error);

  core->unfinished = TRUE;
  do {
    if (!run_pass (core, job, effort, error))
      return FALSE;
  } while (!ws_workspace_is_settled (&core->workspace));
  record (core, effort);
  return TRUE;
}

/* After a failure, nothing that came from the device in this attempt can be trusted either. */
static void
give_up_device (WsCore *core, const GError *cause)
{
  WsWorkspace *workspace = &core->workspace;

  core->failure = g_strdup (cause->message);
  ws_workspace_drop_device (workspace);

  /* What fails in letting go of it must not count against another try. */
  if (ws_watchdog_get_current () != NULL)
    ws_watchdog_take_status (ws_watchdog_get_current (), NULL);
  core->full = ws_workspace_set_sheet (workspace, workspace->sheet, TRUE);
  core->unfinished = TRUE;
}

WsResults *
ws_core_run (WsCore *core, WsSheet *sheet, const WsRequest *request, guint64 draw,
             GCancellable *cancellable, GError **error)
{
  WsWorkspace *workspace = &core->workspace;
  Effort effort = { .start = g_get_monotonic_time (), .draw = draw };
  gboolean full = ws_workspace_set_precision (workspace, request->precision) || request->full;

  follow_choice (core, request);
  core->unfinished |= sheet != workspace->sheet || full;
  core->full |= ws_workspace_set_sheet (workspace, sheet, full);

  for (;;) {
    g_auto (WsJob) job = { .workspace = workspace, .request = request, .cancellable = cancellable };
    g_autoptr (GError) cause = NULL;

    if (attempt (core, &job, &effort, &cause) && check_late_statuses (core, &cause))
      break;
    if (!g_error_matches (cause, WS_ERROR, WS_FAILED_DEVICE)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
    give_up_device (core, cause);
  }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return ws_results_new (workspace, core->generation, core->report);
}

WsReport *
ws_calculator_explain (WsSheet *sheet, const WsRequest *request, char **source)
{
  g_autoptr (WsCore) core = ws_core_new (0, 0);
  WsWorkspace *workspace = &core->workspace;
  g_auto (WsJob) job = { .workspace = workspace, .request = request };
  WsReport *report;

  follow_choice (core, request);
  ws_workspace_set_precision (workspace, request->precision);
  ws_workspace_set_sheet (workspace, sheet, TRUE);
  if (!make_plan (core, &job, &(Effort){ 0 }, NULL))
    return ws_report_new ();
  report = make_report (core, &job);

  if (source != NULL) {
    ws_job_clear (&job);
    job.plan = ws_plan_new (workspace->graph, workspace->unsettled, workspace->n_slots);
    ws_job_generate (&job, request->device != NULL && request->device->is_cpu);
    *source = job.kernels->len > 0 ? ws_kernels_join (job.kernels) : g_strdup ("");
  }
  return report;
}
