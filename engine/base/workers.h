/* Threads that share out numbered tasks. One caller at a time. */

#pragma once

#include <glib.h>

typedef struct WsWorkers WsWorkers;

/* `worker` is below ws_workers_get_count(), and no two tasks have the same one at once. */
typedef void (*WsTaskFunc) (gpointer data, guint task, guint worker);

/* 0 means one for each core. */
WsWorkers *ws_workers_new (guint n_threads);
void ws_workers_free (WsWorkers *workers);
guint ws_workers_get_count (const WsWorkers *workers);

/* Returns when tasks 0 to n_tasks - 1 have all run. The calling thread takes part. */
void ws_workers_run (WsWorkers *workers, guint n_tasks, WsTaskFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsWorkers, ws_workers_free)
