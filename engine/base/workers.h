/* The process's one pool of threads, which share out numbered tasks. Any number of threads may use
 * it at once, and so may its tasks. */

#pragma once

#include <glib.h>

/* `worker` is below the caller's ws_workers_get_count(), and no two tasks of one run have the same
 * one at once. */
typedef void (*WsTaskFunc) (gpointer data, guint task, guint worker);

/* Returns when tasks 0 to n_tasks - 1 have all run. The calling thread takes part, and never waits
 * for another caller's tasks. */
void ws_workers_run (guint n_tasks, WsTaskFunc func, gpointer data);

/* How many threads the calling thread's runs may use: one a core, unless it has set a limit. Within
 * a task, it is that task's share of them. */
guint ws_workers_get_count (void);

/* Sets that count until the result, a g_auto variable, goes out of scope. 0 leaves it as it is. */
typedef guint WsWorkersLimit;
WsWorkersLimit ws_workers_limit (guint n_threads);
void ws_workers_restore_limit (WsWorkersLimit *outer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsWorkersLimit, ws_workers_restore_limit)
