/* How far a job has come: its threads set it, and the main thread polls it. */

#pragma once

#include <glib.h>

typedef struct WsProgress WsProgress;

WsProgress *ws_progress_new (void);
WsProgress *ws_progress_ref (WsProgress *progress);
void ws_progress_unref (WsProgress *progress);

/* From 0 to 1. `progress` may be NULL. */
void ws_progress_set (WsProgress *progress, double fraction);
double ws_progress_get (WsProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsProgress, ws_progress_unref)
