/* Keeps a bounded number of spans, by merging neighbours when there are too many. */

#include "config.h"

#include "plan/timeline.h"

#include <glib/gi18n-lib.h>

struct WsTimeline {
  gint64 origin;
  GMutex lock;
  GArray *spans;
};

static const struct {
  const char *id, *description;
} names[WS_N_SPAN_KINDS] = {
  [WS_SPAN_COMPILE] = { "compile", NC_ ("timeline", "Compile") },
  [WS_SPAN_UPLOAD] = { "upload", NC_ ("timeline", "Upload") },
  [WS_SPAN_KERNEL] = { "kernel", NC_ ("timeline", "Kernels") },
  [WS_SPAN_READ] = { "read", NC_ ("timeline", "Read") },
  [WS_SPAN_FINISH] = { "finish", NC_ ("timeline", "clFinish") },
  [WS_SPAN_HOST] = { "host", NC_ ("timeline", "Host") },
};

WsTimeline *
ws_timeline_new (void)
{
  WsTimeline *timeline = g_new (WsTimeline, 1);

  timeline->origin = g_get_monotonic_time ();
  timeline->spans = g_array_new (FALSE, FALSE, sizeof (WsTimeSpan));
  g_mutex_init (&timeline->lock);
  return timeline;
}

void
ws_timeline_free (WsTimeline *timeline)
{
  g_array_unref (timeline->spans);
  g_mutex_clear (&timeline->lock);
  g_free (timeline);
}

double
ws_timeline_now (const WsTimeline *timeline)
{
  return timeline != NULL
             ? (double) (g_get_monotonic_time () - timeline->origin) / G_TIME_SPAN_MILLISECOND
             : 0;
}

static void
merge (WsTimeSpan *into, const WsTimeSpan *span)
{
  into->area = (WsArea){ 0 };
  into->start = MIN (into->start, span->start);
  into->end = MAX (into->end, span->end);
  into->busy += span->busy;
  into->n_parts += span->n_parts;
}

/* Merges neighbours of one kind that fit in `width` together. */
static void
coarsen (GArray *spans, double width)
{
  WsTimeSpan *last[WS_N_SPAN_KINDS] = { 0 };
  guint n_kept = 0;

  for (guint i = 0; i < spans->len; i++) {
    WsTimeSpan span = g_array_index (spans, WsTimeSpan, i);

    if (last[span.kind] != NULL && span.end - last[span.kind]->start <= width) {
      merge (last[span.kind], &span);
    } else {
      last[span.kind] = &g_array_index (spans, WsTimeSpan, n_kept++);
      *last[span.kind] = span;
    }
  }
  g_array_set_size (spans, n_kept);
}

/* The shortest go first, as they would not be told apart on a chart. */
static void
make_room (GArray *spans, double length)
{
  double width = MAX (length, 1) / WS_MAX_SPANS;

  while (spans->len > WS_MAX_SPANS / 2) {
    coarsen (spans, width);
    width *= 2;
  }
}

void
ws_timeline_add (WsTimeline *timeline, WsTimeSpan span)
{
  if (timeline == NULL)
    return;
  g_mutex_lock (&timeline->lock);
  if (timeline->spans->len == WS_MAX_SPANS)
    make_room (timeline->spans, span.end);
  g_array_append_val (timeline->spans, span);
  g_mutex_unlock (&timeline->lock);
}

void
ws_timeline_add_since (WsTimeline *timeline, WsSpanKind kind, WsArea area, double start)
{
  double now = ws_timeline_now (timeline);

  ws_timeline_add (timeline, (WsTimeSpan){ kind, area, start, now, now - start, 1 });
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  double in_a = ((const WsTimeSpan *) a)->start, in_b = ((const WsTimeSpan *) b)->start;

  return (in_a > in_b) - (in_a < in_b);
}

GArray *
ws_timeline_get_spans (WsTimeline *timeline)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&timeline->lock);
  GArray *spans = g_array_copy (timeline->spans);

  g_array_sort (spans, compare_starts);
  return spans;
}

const char *
ws_span_kind_id (WsSpanKind kind)
{
  return names[kind].id;
}

const char *
ws_span_kind_describe (WsSpanKind kind)
{
  return g_dpgettext2 (GETTEXT_PACKAGE, "timeline", names[kind].description);
}
