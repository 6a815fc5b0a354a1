/* Carries a job's values between the host and the device. */

#pragma once

#include "calc/job.h"
#include "host/host.h"

static inline WsMirror *
ws_job_get_mirror (const WsJob *job)
{
  return job->workspace->launcher != NULL ? job->workspace->launcher->mirror : NULL;
}

static inline const WsSupply *
ws_kernel_get_supply (const WsKernel *kernel, guint index)
{
  return &g_array_index (kernel->supplies, WsKernelSupply, index).supply;
}

gboolean ws_job_download_wanted (WsJob *job, GError **error);
gboolean ws_job_download_short_runs (WsJob *job, GError **error);
gboolean ws_job_bring_inputs (WsJob *job, const WsStep *step, GError **error);
GPtrArray *ws_job_make_supplies (WsJob *job, WsHost *host, const WsAssignment *assignment,
                                 const WsStep *step, gboolean device_builds, GError **error);
