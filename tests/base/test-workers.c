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

static gpointer
run_rounds (gpointer seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));

  for (guint n_threads = 1; n_threads <= MAX_THREADS; n_threads++) {
    g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (n_threads);

    g_assert_cmpuint (ws_workers_get_count (), ==, n_threads);
    for (int round = 0; round < 50; round++) {
      Tally tally = { .n_workers = n_threads };
      int n_tasks = g_rand_int_range (rand, 0, MAX_TASKS);

      ws_workers_run (n_tasks, count_task, &tally);
      for (int task = 0; task < MAX_TASKS; task++)
        g_assert_cmpint (tally.times_run[task], ==, task < n_tasks);
    }
  }
  return NULL;
}

static void
test_each_task_runs_once (void)
{
  run_rounds (GUINT_TO_POINTER (SEED));
  g_assert_cmpuint (ws_workers_get_count (), ==, g_get_num_processors ());
}

static void
test_several_callers (void)
{
  GThread *callers[4];

  for (guint i = 0; i < G_N_ELEMENTS (callers); i++)
    callers[i] = g_thread_new ("caller", run_rounds, GUINT_TO_POINTER (SEED + i));
  for (guint i = 0; i < G_N_ELEMENTS (callers); i++)
    g_thread_join (callers[i]);
}

typedef struct {
  int n_arrived, n_expected;
} Meeting;

static void
wait_for_the_others (gpointer data, guint task, guint worker)
{
  Meeting *meeting = data;

  g_atomic_int_inc (&meeting->n_arrived);
  while (g_atomic_int_get (&meeting->n_arrived) < meeting->n_expected)
    g_usleep (100);
}

static gpointer
send_all (gpointer meeting)
{
  g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (MAX_THREADS);

  ws_workers_run (MAX_THREADS, wait_for_the_others, meeting);
  return NULL;
}

/* It would never end if the tasks ran one after another. */
static void
test_tasks_run_at_once (void)
{
  Meeting meeting = { .n_expected = MAX_THREADS };

  send_all (&meeting);
  g_assert_cmpint (meeting.n_arrived, ==, MAX_THREADS);
}

static void
test_stuck_tasks_hold_up_nobody (void)
{
  Meeting stuck = { .n_expected = MAX_THREADS + 1 };
  GThread *caller = g_thread_new ("caller", send_all, &stuck);

  while (g_atomic_int_get (&stuck.n_arrived) < MAX_THREADS)
    g_usleep (100);
  test_tasks_run_at_once ();
  g_atomic_int_inc (&stuck.n_arrived);
  g_thread_join (caller);
}

static void
send_half (gpointer meeting, guint task, guint worker)
{
  g_assert_cmpuint (ws_workers_get_count (), ==, 3);
  ws_workers_run (3, wait_for_the_others, meeting);
}

static void
test_tasks_share_the_limit (void)
{
  g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (7);
  Meeting meeting = { .n_expected = 6 };

  ws_workers_run (2, send_half, &meeting);
  g_assert_cmpint (meeting.n_arrived, ==, 6);
  g_assert_cmpuint (ws_workers_get_count (), ==, 7);
}

typedef struct {
  guint depth, n_leaves[3];
} Branch;

/* Plain variables, so that ThreadSanitizer checks the order between a caller and its tasks. */
static void
count_leaves (gpointer data, guint task, guint worker)
{
  Branch *parent = data, branch = { parent->depth - 1, { 1 } };

  if (branch.depth > 0)
    ws_workers_run (3, count_leaves, &branch);
  parent->n_leaves[task] = branch.n_leaves[0] + branch.n_leaves[1] + branch.n_leaves[2];
}

static void
test_nesting (void)
{
  for (guint n_threads = 1; n_threads <= 28; n_threads += 3) {
    g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (n_threads);
    Branch root = { .depth = 6 };

    count_leaves (&root, 0, 0);
    g_assert_cmpuint (root.n_leaves[0], ==, 3 * 3 * 3 * 3 * 3);
  }
}

typedef struct {
  Meeting meeting;
  int n_threads;
} Census;

static void
note_thread (gpointer data, guint task, guint worker)
{
  static _Thread_local gboolean is_known;
  Census *census = data;

  if (!is_known)
    g_atomic_int_inc (&census->n_threads);
  is_known = TRUE;
  wait_for_the_others (&census->meeting, task, worker);
}

static void
test_threads_are_kept (void)
{
  g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (MAX_THREADS);
  Census census = { .meeting.n_expected = MAX_THREADS };

  for (int round = 0; round < 5; round++) {
    census.meeting.n_arrived = 0;
    ws_workers_run (MAX_THREADS, note_thread, &census);
  }
  g_assert_cmpint (census.n_threads, ==, MAX_THREADS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workers/each-task-runs-once", test_each_task_runs_once);
  g_test_add_func ("/workers/tasks-run-at-once", test_tasks_run_at_once);
  g_test_add_func ("/workers/several-callers", test_several_callers);
  g_test_add_func ("/workers/stuck-tasks-hold-up-nobody", test_stuck_tasks_hold_up_nobody);
  g_test_add_func ("/workers/tasks-share-the-limit", test_tasks_share_the_limit);
  g_test_add_func ("/workers/nesting", test_nesting);
  g_test_add_func ("/workers/threads-are-kept", test_threads_are_kept);
  return g_test_run ();
}
