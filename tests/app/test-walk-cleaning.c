/* Cleaning a list with ragged rows and duplicates, in a program that is then killed. That program
 * is this one, started again with CLEANING set to the number of rows. */

#include <signal.h>

#include "app/edit/column-dialog.h"
#include "app/tools/duplicates-dialog.h"
#include "tests/app/driver.h"
#include "workbook/sheet-column.h"

#define CLEANING "WARPSHEET_TEST_CLEANING"
#define LIST "list.csv"
#define READY "ready"

/* The second half repeats the first, in capitals and with spaces. Every fifth city is N/A. The
 * third record lacks its city, and the last has a field too many. */
static void
write_list (int n_rows)
{
  g_autoptr (GString) list = g_string_new ("id,email,city\n");

  for (int i = 0; i < n_rows; i++) {
    g_string_append_printf (list,
                            i < n_rows / 2 ? "%d,user%d@example.org" : "%d, USER%d@Example.org ",
                            i + 1, i % (n_rows / 2));
    if (i != 2)
      g_string_append (list, i % 5 == 0 ? ",N/A" : ",\"Oslo\"");
    g_string_append (list, i == n_rows - 1 ? ",moved\n" : "\n");
  }
  write_file (LIST, list->str);
}

static int
count_rows (void)
{
  return g_getenv (CLEANING) != NULL ? (int) g_ascii_strtoll (g_getenv (CLEANING), NULL, 10)
         : g_test_slow ()            ? 10000000
                                     : 20;
}

static void
visit_ragged_rows (WsWindow *window)
{
  g_autofree char *last = g_strdup_printf ("%d:%d", count_rows () + 1, count_rows () + 1);

  click_label ("Go to Next Such Row");
  expect_selection (window, "4:4");
  screenshot ("cleaning-ragged");
  press ("F7");
  expect_selection (window, last);
  press ("F7");
  expect_selection (window, "4:4");
}

static void
remove_duplicates (WsWindow *window)
{
  g_autofree char *count = spell_count (count_rows () / 2);
  g_autofree char *toast = g_strdup_printf ("Removed %s duplicate rows", count);

  press ("ctrl+alt+f");
  wait_for_dialog ("WsColumnDialog");
  type_text ("key\t=LOWER(TRIM(B2))\n");
  expect_cell (window, "E2", "user0@example.org");
  wait_for_focus (window);

  click_label ("Data");
  click_label ("Remove Duplicates…");
  wait_for_dialog ("WsDuplicatesDialog");
  screenshot ("cleaning-duplicates");
  click_label ("Remove");
  wait_until (is_shown (toast));
  screenshot ("cleaning-removed");
}

static void
replace_placeholders (WsWindow *window)
{
  g_autofree char *count = spell_count (count_rows () / 10);
  g_autofree char *first = g_strdup_printf ("1 of %s", count);
  g_autofree char *toast = g_strdup_printf ("Replaced in %s cells", count);

  go_to (window, "A1");
  press ("ctrl+h");
  type_text ("N/A\tunknown");
  wait_until (is_shown (first));
  screenshot ("cleaning-replace");
  click_label ("Replace All");
  wait_until (is_shown (toast));
  expect_cell (window, "C7", "unknown");

  press ("Escape ctrl+z");
  expect_cell (window, "C7", "N/A");
  press ("ctrl+shift+z");
  expect_cell (window, "C7", "unknown");
}

/* The journal is written in order, so once a last edit is in it, all are. */
static void
clean (WsWindow *window)
{
  open_file (LIST);
  wait_until (window->shell->document != NULL &&
              ws_files_get_state (window->files) == WS_FILES_IDLE);
  visit_ragged_rows (window);
  remove_duplicates (window);
  replace_placeholders (window);
  go_to (window, "B1");
  type_text ("e-mail address\n");
  expect_cell (window, "B1", "e-mail address");
  wait_until (is_in_a_journal ("e-mail address"));
  write_file (READY, "");
  wait_until (FALSE);
}

static void
test_clean (void)
{
  run_with_window (clean);
}

static void
recover (WsWindow *window)
{
  g_autofree char *saved = NULL;
  WsSheet *sheet;

  wait_until (is_shown ("“" LIST "” has edits that were never saved"));
  click_label ("Restore");
  expect_cell (window, "C7", "unknown");
  expect_cell (window, "E11", "user9@example.org");
  sheet = ws_shell_get_sheet (window->shell);
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, count_rows () / 2 + 1);
  g_assert_cmpuint (ws_sheet_get_column (sheet, 4)->runs->len, ==, 1);
  screenshot ("cleaning-recovered");

  press ("ctrl+s");
  wait_until (!ws_document_get_modified (window->shell->document));
  g_assert_true (g_file_get_contents (LIST, &saved, NULL, NULL));
  g_assert_true (g_str_has_prefix (saved, "id,e-mail address,city,,key\n"
                                          "1,user0@example.org,unknown,,user0@example.org\n"
                                          "2,user1@example.org,\"Oslo\",,user1@example.org\n"
                                          "3,user2@example.org,,,user2@example.org\n"));
  g_assert_null (strstr (saved, "USER"));
}

static void
test_walk (gconstpointer self)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autofree char *n_rows = g_strdup_printf ("%d", count_rows ());
  g_autoptr (GSubprocess) program = NULL;

  enter_new_folder ();
  write_list (count_rows ());
  g_subprocess_launcher_setenv (launcher, CLEANING, n_rows, TRUE);
  program = g_subprocess_launcher_spawn (launcher, NULL, self, NULL);
  g_assert_nonnull (program);

  /* Each of its own waits has a limit. */
  while (!g_file_test (READY, G_FILE_TEST_EXISTS) && g_subprocess_get_identifier (program) != NULL)
    g_main_context_iteration (NULL, TRUE);
  g_subprocess_send_signal (program, SIGKILL);
  g_assert_true (g_subprocess_wait (program, NULL, NULL));
  g_assert_true (g_subprocess_get_if_signaled (program));
  g_assert_cmpint (g_subprocess_get_term_sig (program), ==, SIGKILL);
  run_with_window (recover);
}

int
main (int argc, char **argv)
{
  g_autofree char *self = g_canonicalize_filename (argv[0], NULL);

  driver_init (&argc, &argv);
  if (g_getenv (CLEANING) != NULL)
    g_test_add_func ("/walk/cleaning/until-killed", test_clean);
  else
    g_test_add_data_func ("/walk/cleaning", self, test_walk);
  ws_crash_guard_exit (g_test_run ());
}
