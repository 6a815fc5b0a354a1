/* When each part of a recalculation took place. Any thread may add to it, and each function that
 * adds does nothing if `timeline` is NULL. */

#pragma once

#include "store/value.h"

/* Beyond this, neighbours of one kind are merged. */
#define WS_MAX_SPANS 256

typedef enum {
  WS_SPAN_COMPILE, /* also opening the device, and loading from the disk cache */
  WS_SPAN_UPLOAD,
  WS_SPAN_KERNEL,
  WS_SPAN_READ,
  WS_SPAN_FINISH,
  WS_SPAN_HOST,
  WS_N_SPAN_KINDS,
} WsSpanKind;

typedef struct {
  WsSpanKind kind;
  WsArea area;       /* the runs that it served; empty if none in particular */
  double start, end; /* in ms since the recalculation began */
  double busy;       /* how much of that its parts took */
  guint n_parts;
} WsTimeSpan;

typedef struct WsTimeline WsTimeline;

/* Its clock starts now. */
WsTimeline *ws_timeline_new (void);
void ws_timeline_free (WsTimeline *timeline);

/* In ms; 0 if it is NULL. */
double ws_timeline_now (const WsTimeline *timeline);

void ws_timeline_add (WsTimeline *timeline, WsTimeSpan span);

/* Something that the calling thread has done from `start` until now. */
void ws_timeline_add_since (WsTimeline *timeline, WsSpanKind kind, WsArea area, double start);

/* A new array of WsTimeSpan, by their starts. */
GArray *ws_timeline_get_spans (WsTimeline *timeline);

/* A fixed English word, and a translated one. */
const char *ws_span_kind_id (WsSpanKind kind);
const char *ws_span_kind_describe (WsSpanKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsTimeline, ws_timeline_free)
