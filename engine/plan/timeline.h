/* When each part of a recalculation took place. Any thread may add to it, and each function that
 * adds does nothing if `timeline` is NULL. */

#pragma once

#include "plan/report.h"

/* Beyond this, neighbours of one kind are merged. */
#define WS_MAX_SPANS 256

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsTimeline, ws_timeline_free)
