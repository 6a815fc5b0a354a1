/* warpsheet-bench, at a tiny scale. Its times are not judged. */

#include <glib/gstdio.h>
#include <string.h>

#include "sheets.h"
#include "traffic.h"

/* Its output, with runs of spaces made single. */
static char *
run_bench (const char *options, int expected_status)
{
  g_autofree char *program =
      g_shell_quote (g_test_get_filename (G_TEST_BUILT, "bench", "warpsheet-bench", NULL));
  g_autofree char *command = g_strdup_printf ("%s --repeat 1 %s", program, options);
  g_autoptr (GRegex) spaces = g_regex_new (" +", 0, 0, NULL);
  g_autofree char *output = NULL;
  g_autofree char *complaint = NULL;
  g_autoptr (GError) error = NULL;
  int status;

  g_spawn_command_line_sync (command, &output, &complaint, &status, &error);
  g_assert_no_error (error);
  g_spawn_check_wait_status (status, &error);
  g_test_message ("%s%s", output, complaint);
  g_assert_cmpint (error != NULL ? error->code : 0, ==, expected_status);
  return g_regex_replace_literal (spaces, expected_status == 0 ? output : complaint, -1, 0, " ", 0,
                                  NULL);
}

static void
assert_matches (const char *output, const char *pattern)
{
  if (!g_regex_match_simple (pattern, output, G_REGEX_MULTILINE, 0))
    g_test_fail_printf ("Nothing matches %s", pattern);
}

static void
test_host (void)
{
  g_autofree char *output = run_bench ("--scale 0.0001 --device host --sheets ledger,wide --tables "
                                       "recalc,files,scaling,overheads,device,auto,arrange",
                                       0);

  assert_matches (output, "^\\| ledger \\| 100 \\| [0-9.,]+ \\|$");
  assert_matches (output, "^\\| wide \\| 3( \\| [0-9.,]+){3} \\|$");
  assert_matches (output, "^\\| wide \\| 10 \\| [0-9.,]+ \\| 100 \\|");
  assert_matches (output, "^\\| host \\| 1,000 \\|");
  assert_matches (output, "^\\| lone, all shapes \\| 10 \\| 10 \\|");
  assert_matches (output, "^\\| broken by formulas \\| 100 \\| 5 \\|");
  assert_matches (output, "^\\| ledger \\| host \\|");
  assert_matches (output, "^\\| list five values \\|");
  assert_matches (output, "^\\| bar chart by status( \\| [0-9.,]+){2} \\|$");
  g_assert_null (strstr (output, "orders"));
}

static void
test_libreoffice_columns (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *timer = g_build_filename (folder, "timer", NULL);
  g_autofree char *options = g_strdup_printf (
      "--scale 0.0001 --device host --sheets running --tables recalc,files --libreoffice '%s'",
      timer);
  g_autofree char *output = NULL;

  g_file_set_contents_full (timer, "#!/bin/sh\necho 1000 2000 3000 4000\n", -1,
                            G_FILE_SET_CONTENTS_NONE, 0700, NULL);
  output = run_bench (options, 0);
  g_remove (timer);
  g_rmdir (folder);
  assert_matches (output, "^\\| running \\| 5 \\| \\S+ \\| 2,000 \\| \\S+ \\| 10,000 \\|$");
  assert_matches (output, "^\\| running \\| 100 \\| \\S+ \\| - \\| - \\| - \\|$");
  assert_matches (output, "\\| 1,000 \\|.*\\| 3,000 \\|.*\\| 4,000 \\|");
}

static void
test_wrong_calls (void)
{
  const char *const calls[][2] = {
    { "--tables recalc,none", "no table called" },
    { "--scale 0", "--scale" },
    { "--scale nan", "--scale" },
    { "--rows 0", "--rows" },
    { "--device gpu", "--device" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++) {
    g_autofree char *complaint = run_bench (calls[i][0], 2);

    assert_matches (complaint, calls[i][1]);
  }
}

/* One step reads three columns and the two inputs, and writes four. Another averages one of them.
 */
static void
test_traffic (void)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new ("options", 5000);
  g_autoptr (WsSheet) changed = bench_sheet_scale_parameter (sheet, "options", 2);

  g_assert_cmpuint (bench_count_traffic_bytes (sheet, changed), ==,
                    (7 * 5000 + 2 + 5000 + 1) * sizeof (WsValue));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bench/tables/host", test_host);
  g_test_add_func ("/bench/tables/libreoffice", test_libreoffice_columns);
  g_test_add_func ("/bench/tables/wrong-calls", test_wrong_calls);
  g_test_add_func ("/bench/traffic", test_traffic);
  return g_test_run ();
}
