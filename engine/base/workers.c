#include "base/workers.h"

/* Steps follow each other sooner than a thread wakes, so it stays awake this long before it sleeps.
 */
#define VIGIL_MICROSECONDS 100

typedef struct {
  WsWorkers *workers;
  guint index;
  GThread *thread;
} Helper;

struct WsWorkers {
  guint n_threads;
  Helper *helpers; /* by worker, from 1; started by the first run that needs them */

  GMutex lock;
  GCond has_news, all_left;
  int n_news;   /* runs begun, and the end */
  int is_open;  /* the run may have tasks left; a helper that wakes later is not waited for */
  int n_inside; /* helpers that may be reading the run */
  int is_ending;

  WsTaskFunc func;
  gpointer data;
  guint n_tasks;
  int next_task;
};

static void
take_tasks (WsWorkers *workers, guint worker)
{
  guint task;

  while ((task = (guint) g_atomic_int_add (&workers->next_task, 1)) < workers->n_tasks)
    workers->func (workers->data, task, worker);
}

/* Until `*watched` is `value`; or without `equal`, until it is not. */
static void
wait_until (WsWorkers *workers, GCond *changed, const int *watched, int value, gboolean equal)
{
  gint64 bedtime = g_get_monotonic_time () + VIGIL_MICROSECONDS;

  while (g_get_monotonic_time () < bedtime) {
    if ((g_atomic_int_get (watched) == value) == equal)
      return;
  }
  g_mutex_lock (&workers->lock);
  while ((g_atomic_int_get (watched) == value) != equal)
    g_cond_wait (changed, &workers->lock);
  g_mutex_unlock (&workers->lock);
}

/* Passing the lock makes sure that nobody is between seeing the old value and sleeping. */
static void
wake (WsWorkers *workers, GCond *changed)
{
  g_mutex_lock (&workers->lock);
  g_mutex_unlock (&workers->lock);
  g_cond_broadcast (changed);
}

static gpointer
help (gpointer data)
{
  const Helper *helper = data;
  WsWorkers *workers = helper->workers;

  for (;;) {
    int n_heard = g_atomic_int_get (&workers->n_news);

    if (g_atomic_int_get (&workers->is_ending))
      return NULL;
    g_atomic_int_inc (&workers->n_inside);
    if (g_atomic_int_get (&workers->is_open) && helper->index < workers->n_tasks)
      take_tasks (workers, helper->index);
    if (g_atomic_int_dec_and_test (&workers->n_inside))
      wake (workers, &workers->all_left);
    wait_until (workers, &workers->has_news, &workers->n_news, n_heard, FALSE);
  }
}

static void
announce (WsWorkers *workers, int *flag)
{
  g_atomic_int_set (flag, TRUE);
  g_atomic_int_inc (&workers->n_news);
  wake (workers, &workers->has_news);
}

/* The others do the share of a thread that the system refuses. */
static void
start_helpers (WsWorkers *workers)
{
  workers->helpers = g_new0 (Helper, workers->n_threads);
  for (guint i = 1; i < workers->n_threads; i++) {
    workers->helpers[i] = (Helper){ .workers = workers, .index = i };
    workers->helpers[i].thread = g_thread_try_new ("worker", help, &workers->helpers[i], NULL);
  }
}

WsWorkers *
ws_workers_new (guint n_threads)
{
  WsWorkers *workers = g_new0 (WsWorkers, 1);

  workers->n_threads = n_threads > 0 ? n_threads : g_get_num_processors ();
  g_mutex_init (&workers->lock);
  g_cond_init (&workers->has_news);
  g_cond_init (&workers->all_left);
  return workers;
}

void
ws_workers_free (WsWorkers *workers)
{
  announce (workers, &workers->is_ending);
  for (guint i = 1; workers->helpers != NULL && i < workers->n_threads; i++)
    g_clear_pointer (&workers->helpers[i].thread, g_thread_join);
  g_free (workers->helpers);
  g_mutex_clear (&workers->lock);
  g_cond_clear (&workers->has_news);
  g_cond_clear (&workers->all_left);
  g_free (workers);
}

guint
ws_workers_get_count (const WsWorkers *workers)
{
  return workers->n_threads;
}

void
ws_workers_run (WsWorkers *workers, guint n_tasks, WsTaskFunc func, gpointer data)
{
  if (MIN (workers->n_threads, n_tasks) <= 1) {
    for (guint task = 0; task < n_tasks; task++)
      func (data, task, 0);
    return;
  }

  workers->func = func;
  workers->data = data;
  workers->n_tasks = n_tasks;
  workers->next_task = 0;
  announce (workers, &workers->is_open);
  if (workers->helpers == NULL)
    start_helpers (workers);

  take_tasks (workers, 0);
  g_atomic_int_set (&workers->is_open, FALSE);
  wait_until (workers, &workers->all_left, &workers->n_inside, 0, TRUE);
}
