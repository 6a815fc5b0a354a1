/* A report's timeline, with a lane for each kind of work, and what it moved and built. */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

#define WS_TYPE_TIMELINE_VIEW (ws_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (WsTimelineView, ws_timeline_view, WS, TIMELINE_VIEW, GtkBox)

/* `report` may be NULL. It costs nothing while the view is hidden. */
void ws_timeline_view_set_report (WsTimelineView *self, WsReport *report);
