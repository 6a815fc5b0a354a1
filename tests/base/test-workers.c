#include "base/workers.h"

#define SEED 4
#define MAX_THREADS 5
#define MAX_TASKS 40

typedef struct {
  guint n_workers;
  int busy[MAX_THREADS];
  int times_run[MAX_TASKS];
} Tally;

static void
count_task (gpointer data, guint task, guint worker)
{
  Tally *tally = data;

  g_assert_cmpuint (worker, <, tally->n_workers);
  g_assert_true (g_atomic_int_compare_and_exchange (&tally->busy[worker], FALSE, TRUE));
  if (task % 16 == 0)
    g_thread_yield ();
  g_atomic_int_inc (&tally->times_run[task]);
  g_atomic_int_set (&tally->busy[worker], FALSE);
}

static void
test_each_task_runs_once (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);

  for (guint n_threads = 1; n_threads <= MAX_THREADS; n_threads++) {
    g_autoptr (WsWorkers) workers = ws_workers_new (n_threads);

    g_assert_cmpuint (ws_workers_get_count (workers), ==, n_threads);
    for (int round = 0; round < 50; round++) {
      Tally tally = { .n_workers = n_threads };
      int n_tasks = g_rand_int_range (rand, 0, MAX_TASKS);

      ws_workers_run (workers, n_tasks, count_task, &tally);
      for (int task = 0; task < MAX_TASKS; task++)
        g_assert_cmpint (tally.times_run[task], ==, task < n_tasks);
    }
  }
}

static void
wait_for_the_others (gpointer data, guint task, guint worker)
{
  int *n_arrived = data;

  g_atomic_int_inc (n_arrived);
  while (g_atomic_int_get (n_arrived) < MAX_THREADS)
    g_usleep (100);
}

/* It would never end if the tasks ran one after another. */
static void
test_tasks_run_at_once (void)
{
  g_autoptr (WsWorkers) workers = ws_workers_new (MAX_THREADS);
  int n_arrived = 0;

  ws_workers_run (workers, MAX_THREADS, wait_for_the_others, &n_arrived);
  g_assert_cmpint (n_arrived, ==, MAX_THREADS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workers/each-task-runs-once", test_each_task_runs_once);
  g_test_add_func ("/workers/tasks-run-at-once", test_tasks_run_at_once);
  return g_test_run ();
}
