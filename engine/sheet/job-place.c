/* Where the steps of a job run. */

#include "sheet/job.h"

/* Matrices of order 64. */
#define LARGE_MATRIX_WORK (1 << 18)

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

void
ws_job_place (WsJob *job, WsAuto *memory)
{
  WsContext *context = job->workspace->context;
  WsPlacement placement = WS_HOST_CHOSEN;

  if (job->request->mode == WS_MODE_AUTO)
    placement = ws_job_place_automatically (job, memory);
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

  if (job->workspace->precision == WS_PRECISION_SINGLE ||
      (context != NULL && !ws_context_get_device (context)->has_doubles))
    return INFINITY;
  if (context != NULL && job->request->mode == WS_MODE_DEVICE)
    return LARGE_MATRIX_WORK;
  if (context != NULL && !ws_context_get_device (context)->is_cpu) {
    const WsSpeeds *speeds = &ws_context_get_device (context)->speeds;

    return speeds->build_ms / speeds->host.addition_ms /
           ws_workers_get_count (job->workspace->workers);
  }
  return INFINITY;
}
