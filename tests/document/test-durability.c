/* Kills a saving process at each step, and looks at what is left. The program is its own victim. */

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "documents.h"

#define KILL_AT_STEP "WARPSHEET_TEST_KILL_AT_STEP"
#define OLD_CSV "n,result\n1,2\n2,4\n"

static void
take_step (void)
{
  static int n_taken;
  const char *fatal = g_getenv (KILL_AT_STEP);

  if (fatal != NULL && ++n_taken == g_ascii_strtoll (fatal, NULL, 10))
    raise (SIGKILL);
}

/* It takes the place of libc's. */
int
rename (const char *old, const char *new) /* NOLINT(readability-inconsistent-*) */
{
  int status;

  take_step ();
  status = renameat (AT_FDCWD, old, AT_FDCWD, new);
  take_step ();
  return status;
}

/* Types `input` in B2:B3 of a.csv and saves, to die at a step or a size of file, unless that is 0.
 */
static int
be_victim (const char *input, const char *size_limit)
{
  g_autoptr (WsDocument) document = open_document ("a.csv");
  rlim_t size = g_ascii_strtoull (size_limit, NULL, 10);

  discard_recovery (document);
  set (document, "B2:B3", input);
  prctl (PR_SET_DUMPABLE, 0);
  signal (SIGXFSZ, SIG_DFL);
  if (size > 0)
    setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size, size });
  save (document);
  return 0;
}

/* Returns whether it was killed. */
static gboolean
run_victim (const char *input, int step, int size_limit)
{
  g_autofree char *step_text = g_strdup_printf ("%d", step);
  g_autofree char *size_text = g_strdup_printf ("%d", size_limit);
  const char *argv[] = { "/proc/self/exe", "victim", input, size_text, NULL };
  g_auto (GStrv) environment = g_get_environ ();
  int status;

  environment = g_environ_setenv (environment, KILL_AT_STEP, step_text, TRUE);
  environment = g_environ_setenv (environment, "XDG_DATA_HOME", test_folder (), TRUE);
  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, environment, 0, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_true (status == 0 || (WIFSIGNALED (status) &&
                                 WTERMSIG (status) == (size_limit > 0 ? SIGXFSZ : SIGKILL)));
  return status != 0;
}

static void
start_afresh (void)
{
  g_autoptr (WsDocument) document = open_text ("n,result\n1\n2\n");

  ws_document_drop_pending (document);
  set (document, "B2:B3", "=A2*2");
  save (document);
  assert_file ("a.csv", OLD_CSV);
}

/* Checks that the CSV is whole, and opens with its own formula. Returns the factor in that. */
static int
check_pair (void)
{
  g_autoptr (WsDocument) document = open_document ("a.csv");
  g_autofree char *formula = input_at (document, "B2");
  int factor = g_str_has_prefix (formula, "=A2*") ? g_ascii_digit_value (formula[4]) : -1;
  g_autofree char *csv = g_strdup_printf ("n,result\n1,%d\n2,%d\n", factor, 2 * factor);

  g_assert_cmpint (ws_document_get_sidecar_state (document), ==, WS_SIDECAR_APPLIED);
  assert_file ("a.csv", csv);
  return factor;
}

static void
test_kill_while_writing (void)
{
  /* In the CSV, and in its sidecar. */
  const int sizes[] = { 1, 10, 16, 30, 200 };

  start_afresh ();
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_assert_true (run_victim ("=A2*3", 0, sizes[i]));
    g_assert_cmpint (check_pair (), ==, 2);
  }
}

static void
test_kill_between_renames (void)
{
  g_autoptr (GString) factors = g_string_new (NULL);
  gboolean killed = TRUE;

  for (int step = 1; killed; step++) {
    start_afresh ();
    killed = run_victim ("=A2*3", step, 0);
    g_string_append_printf (factors, "%d", check_pair ());
  }
  g_assert_cmpstr (factors->str, ==, "2223333");
}

/* The first kill leaves the CSV's formulas under the second name, which the next save uses too. */
static void
test_kill_twice (void)
{
  gboolean killed = TRUE;

  for (int step = 1; killed; step++) {
    start_afresh ();
    g_assert_true (run_victim ("=A2*3", 4, 0));
    g_assert_cmpint (check_pair (), ==, 3);
    killed = run_victim ("=A2*4", step, 0);
    g_assert_cmpint (check_pair (), >=, killed ? 3 : 4);
  }
  g_assert_null (read_file ("a.csv.warpsheet.new"));
}

static void
test_kill_while_removing_formulas (void)
{
  g_autoptr (WsDocument) document = NULL;

  start_afresh ();
  g_assert_true (run_victim ("7", 1, 0));
  g_assert_cmpint (check_pair (), ==, 2);

  g_assert_true (run_victim ("7", 2, 0));
  document = open_document ("a.csv");
  assert_text (input_at (document, "B2"), "7");
}

int
main (int argc, char **argv)
{
  if (argc == 4 && g_str_equal (argv[1], "victim"))
    return be_victim (argv[2], argv[3]);

  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/durability/kill-while-writing", test_kill_while_writing);
  g_test_add_func ("/durability/kill-between-renames", test_kill_between_renames);
  g_test_add_func ("/durability/kill-twice", test_kill_twice);
  g_test_add_func ("/durability/kill-while-removing-formulas", test_kill_while_removing_formulas);
  return g_test_run ();
}
