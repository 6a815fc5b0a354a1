/* Notes each series of commands, and later aligns the device's clock with the host's. */

#include "opencl/profile.h"

#include <string.h>

#define NS_PER_MS 1e6

typedef struct {
  WsTimeSpan span;
  cl_event first, last;
  double enqueued; /* on the timeline, just after the first was */
} Series;

static WsSpanKind
get_kind (const char *call)
{
  if (g_str_equal (call, "clEnqueueNDRangeKernel"))
    return WS_SPAN_KERNEL;
  if (g_str_equal (call, "clEnqueueReadBuffer") || g_str_equal (call, "clEnqueueMapBuffer"))
    return WS_SPAN_READ;
  return WS_SPAN_UPLOAD;
}

void
ws_profile_note (WsProfile *profile, const WsTimeline *timeline, const char *call, cl_event event)
{
  GArray *all =
      profile->series != NULL ? profile->series : g_array_new (FALSE, FALSE, sizeof (Series));
  Series *last = all->len > 0 ? &g_array_index (all, Series, all->len - 1) : NULL;
  Series series = {
    { get_kind (call), profile->area, .n_parts = 1 }, event, event, ws_timeline_now (timeline)
  };

  profile->series = all;
  if (last != NULL && last->span.kind == series.span.kind &&
      memcmp (&last->span.area, &series.span.area, sizeof (WsArea)) == 0) {
    last->last = event;
    last->span.n_parts++;
  } else {
    g_array_append_val (all, series);
  }
}

static cl_int
read_times (const Series *series, cl_ulong *queued, cl_ulong *start, cl_ulong *end)
{
  size_t size = sizeof (cl_ulong);
  cl_int status =
      clGetEventProfilingInfo (series->first, CL_PROFILING_COMMAND_QUEUED, size, queued, NULL);

  if (status == CL_SUCCESS)
    status = clGetEventProfilingInfo (series->first, CL_PROFILING_COMMAND_START, size, start, NULL);
  if (status == CL_SUCCESS)
    status = clGetEventProfilingInfo (series->last, CL_PROFILING_COMMAND_END, size, end, NULL);
  return status;
}

/* The device's clock has an origin of its own. The host saw each command queued, and the last one
 * end, only after the device did; the tightest of those bounds aligns the two. */
static gboolean
add_spans (GArray *all, WsTimeline *timeline, GError **error)
{
  double now = ws_timeline_now (timeline), shift = now;
  cl_ulong origin = 0, queued = 0, start = 0, end = 0;

  for (guint i = 0; i < all->len; i++) {
    Series *series = &g_array_index (all, Series, i);
    cl_int status = read_times (series, &queued, &start, &end);

    /* A driver that only lacks the times is still worth using. */
    if (status == CL_PROFILING_INFO_NOT_AVAILABLE)
      return TRUE;
    if (!ws_cl_check (status, "clGetEventProfilingInfo", error))
      return FALSE;
    origin = i == 0 ? queued : origin;
    series->span.start = (double) (gint64) (start - origin) / NS_PER_MS;
    series->span.busy = (double) MAX ((gint64) (end - start), 0) / NS_PER_MS;
    shift = MIN (shift, series->enqueued - (double) (gint64) (queued - origin) / NS_PER_MS);
    shift = MIN (shift, now - series->span.start - series->span.busy);
  }
  for (guint i = 0; i < all->len; i++) {
    WsTimeSpan span = g_array_index (all, Series, i).span;

    span.start = CLAMP (span.start + shift, 0, now);
    span.end = MIN (span.start + span.busy, now);
    ws_timeline_add (timeline, span);
  }
  return TRUE;
}

gboolean
ws_profile_collect (WsProfile *profile, WsTimeline *timeline, GError **error)
{
  g_autoptr (GArray) series = g_steal_pointer (&profile->series);

  return series == NULL || timeline == NULL || add_spans (series, timeline, error);
}
