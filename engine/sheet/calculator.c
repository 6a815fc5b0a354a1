#include "sheet/calculator.h"

#include "sheet/job.h"
#include "sheet/results-private.h"
#include "sheet/revision.h"
#include "store/error.h"

struct WsCalculator {
  GMutex lock;
  WsWorkspace workspace;
  WsReport *report; /* of the last recalculation */
  guint64 generation;
  gboolean unfinished; /* the sheet has no generation yet */
  gboolean full;       /* and all its formulas are being computed */

  /* The user's choice, and what came of it. A device that failed is tried again when that changes.
   */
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
  WsRevision revision;
  gboolean has_begun;  /* further plans keep the first one's clock and seed */
  gboolean has_passed; /* the calculator's report is of an earlier pass */
} Effort;

WsCalculator *
ws_calculator_new (guint n_threads)
{
  WsCalculator *calculator = g_new0 (WsCalculator, 1);

  g_mutex_init (&calculator->lock);
  ws_workspace_init (&calculator->workspace, n_threads);
  return calculator;
}

void
ws_calculator_free (WsCalculator *calculator)
{
  ws_workspace_clear (&calculator->workspace);
  g_clear_pointer (&calculator->report, ws_report_unref);
  g_clear_pointer (&calculator->device, ws_device_unref);
  g_free (calculator->failure);
  g_mutex_clear (&calculator->lock);
  g_free (calculator);
}

static void
follow_choice (WsCalculator *calculator, const WsRequest *request)
{
  WsWorkspace *workspace = &calculator->workspace;
  WsDevice *device = request->mode != WS_MODE_HOST ? request->device : NULL;

  if (request->mode == calculator->mode && device == calculator->device)
    return;
  if (device == NULL || device != calculator->device)
    ws_workspace_drop_device (workspace);
  if (device != NULL && workspace->context == NULL)
    workspace->context = ws_context_new (device);

  g_clear_pointer (&calculator->device, ws_device_unref);
  g_clear_pointer (&calculator->failure, g_free);
  calculator->mode = request->mode;
  calculator->device = device != NULL ? ws_device_ref (device) : NULL;
  calculator->auto_memory = (WsAuto){ 0 };
}

static WsReport *
make_report (const WsCalculator *calculator, const WsJob *job)
{
  WsReport *report = ws_plan_report (job->plan, calculator->report);
  WsContext *context = calculator->workspace.context;

  if (context != NULL && report->device_runs > 0)
    report->device = g_strdup (ws_context_get_device (context)->name);
  report->failure = g_strdup (calculator->failure);
  return report;
}

static void
announce (const WsCalculator *calculator, const WsJob *job, WsPhase phase)
{
  g_autoptr (WsReport) plan = NULL;

  if (job->request->phase_func == NULL)
    return;
  plan = make_report (calculator, job);
  job->request->phase_func (phase, plan, job->request->user_data);
}

static gboolean
make_plan (WsCalculator *calculator, WsJob *job, Effort *effort, GError **error)
{
  WsWorkspace *workspace = &calculator->workspace;

  if (!ws_revision_prepare (&effort->revision, workspace, job->cancellable, error))
    return FALSE;
  if (!effort->has_begun)
    ws_workspace_begin (workspace, job->request->seed, calculator->generation, job->request->now != 0 ? job->request->now : ws_read_clock ());
  effort->has_begun = TRUE;
  job->plan = ws_plan_new (workspace->graph, workspace->unsettled, workspace->n_slots);
  if (calculator->failure != NULL)
    ws_job_keep_on_host (job, WS_HOST_DEVICE_FAILED);
  else
    ws_job_place (job, &calculator->auto_memory);
  return TRUE;
}

static gboolean
compile (WsCalculator *calculator, WsJob *job, Effort *effort, GError **error)
{
  WsContext *context = calculator->workspace.context;
  gint64 start = g_get_monotonic_time ();
  gboolean is_built;

  if (job->kernels == NULL || job->kernels->len == 0)
    return TRUE;
  effort->programs_cached += ws_context_count_programs (context, job->kernels, &is_built);
  if (is_built)
    return TRUE;

  announce (calculator, job, WS_PHASE_COMPILING);
  is_built = ws_context_build (context, job->kernels, error);
  effort->compile_time += g_get_monotonic_time () - start;
  effort->programs_built += is_built;
  if (is_built)
    announce (calculator, job, WS_PHASE_READY);
  return is_built && !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}

static void
keep_report (WsCalculator *calculator, const WsJob *job, Effort *effort)
{
  WsLauncher *launcher = calculator->workspace.launcher;
  WsReport *report = make_report (calculator, job);

  if (effort->has_passed)
    ws_report_add_pass (report, calculator->report);
  effort->has_passed = TRUE;
  if (launcher != NULL) {
    effort->bytes_uploaded += launcher->queue->bytes_uploaded;
    effort->bytes_read += launcher->queue->bytes_read;
  }
  g_clear_pointer (&calculator->report, ws_report_unref);
  calculator->report = report;
}

static void
record (WsCalculator *calculator, const Effort *effort)
{
  WsWorkspace *workspace = &calculator->workspace;
  WsReport *report = calculator->report;

  if (calculator->full)
    workspace->live_text_bytes = ws_texts_get_computed_bytes (workspace->cells.texts);
  calculator->generation++;
  calculator->unfinished = calculator->full = FALSE;

  report->programs_built = effort->programs_built;
  report->programs_cached = effort->programs_cached;
  report->bytes_uploaded = effort->bytes_uploaded;
  report->bytes_read = effort->bytes_read;
  report->compile_ms = (double) effort->compile_time / G_TIME_SPAN_MILLISECOND;
  report->recalc_ms = (double) (g_get_monotonic_time () - effort->start) / G_TIME_SPAN_MILLISECOND -
                      report->compile_ms;
}

static gboolean
run_pass (WsCalculator *calculator, WsJob *job, Effort *effort, GError **error)
{
  WsLauncher *launcher = calculator->workspace.launcher;

  if (launcher != NULL)
    launcher->queue->bytes_uploaded = launcher->queue->bytes_read = 0;
  if (!make_plan (calculator, job, effort, error) || !compile (calculator, job, effort, error))
    return FALSE;
  announce (calculator, job, WS_PHASE_RUNNING);
  if (!ws_job_run (job, error))
    return FALSE;
  keep_report (calculator, job, effort);
  ws_job_clear (job);
  return ws_revision_conclude (&effort->revision, &calculator->workspace, error);
}

static gboolean
attempt (WsCalculator *calculator, WsJob *job, Effort *effort, GError **error)
{
  if (!calculator->unfinished && ws_workspace_is_settled (&calculator->workspace))
    return ws_job_fetch (job, error);

  calculator->unfinished = TRUE;
  do {
    if (!run_pass (calculator, job, effort, error))
      return FALSE;
  } while (!ws_workspace_is_settled (&calculator->workspace));
  record (calculator, effort);
  return TRUE;
}

/* After a failure, nothing that came from the device in this attempt can be trusted either. */
static void
give_up_device (WsCalculator *calculator, const GError *cause)
{
  WsWorkspace *workspace = &calculator->workspace;

  calculator->failure = g_strdup (cause->message);
  ws_workspace_drop_device (workspace);
  calculator->full = ws_workspace_set_sheet (workspace, workspace->sheet, TRUE);
  calculator->unfinished = TRUE;
}

WsResults *
ws_calculator_run (WsCalculator *calculator, WsSheet *sheet, const WsRequest *request,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&calculator->lock);
  WsWorkspace *workspace = &calculator->workspace;
  Effort effort = { .start = g_get_monotonic_time () };

  follow_choice (calculator, request);
  calculator->unfinished |= sheet != workspace->sheet || request->full;
  calculator->full |= ws_workspace_set_sheet (workspace, sheet, request->full);

  for (;;) {
    g_auto (WsJob) job = { .workspace = workspace, .request = request, .cancellable = cancellable };
    g_autoptr (GError) cause = NULL;

    if (attempt (calculator, &job, &effort, &cause))
      break;
    if (!g_error_matches (cause, WS_ERROR, WS_FAILED_DEVICE)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
    give_up_device (calculator, cause);
  }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return ws_results_new (workspace, calculator->generation, calculator->report);
}

WsReport *
ws_calculator_explain (WsSheet *sheet, const WsRequest *request, char **source)
{
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  WsWorkspace *workspace = &calculator->workspace;
  g_auto (WsJob) job = { .workspace = workspace, .request = request };
  WsReport *report;

  follow_choice (calculator, request);
  ws_workspace_set_sheet (workspace, sheet, TRUE);
  if (!make_plan (calculator, &job, &(Effort){ 0 }, NULL))
    return ws_report_new ();
  report = make_report (calculator, &job);

  if (source != NULL) {
    ws_job_clear (&job);
    job.plan = ws_plan_new (workspace->graph, workspace->unsettled, workspace->n_slots);
    ws_job_generate (&job, request->device != NULL && request->device->is_cpu);
    *source = job.kernels->len > 0 ? ws_kernels_join (job.kernels) : g_strdup ("");
  }
  return report;
}
