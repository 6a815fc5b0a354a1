/* Puts a queue's commands on a timeline, from OpenCL's profiling events. Commands of one kind in a
 * row are one span, so that the driver is asked about their first and last alone. */

#pragma once

#include "opencl/status.h"
#include "plan/timeline.h"

typedef struct {
  GArray *series; /* NULL until a command is noted */
  WsArea area;    /* the runs that the next commands serve */
} WsProfile;

/* For a command that has just been enqueued. The event must last until the next function. */
void ws_profile_note (WsProfile *profile, const WsTimeline *timeline, const char *call,
                      cl_event event);

/* Once they have all ended. It forgets them, even if `timeline` is NULL. */
gboolean ws_profile_collect (WsProfile *profile, WsTimeline *timeline, GError **error);
