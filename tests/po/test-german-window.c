/* In a German locale the window is German, and files and formulas are as they are in any other. */

#include <string.h>

#include "app/messages.h"
#include "tests/app/driver.h"

static void
test_program (void)
{
  const char *argv[] = { g_test_get_filename (G_TEST_BUILT, "..", "app", "warpsheet", NULL),
                         "--help", NULL };
  g_autofree char *help = NULL;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, &help, NULL, NULL, NULL));
  g_assert_nonnull (strstr (help, "Eine Tabellenkalkulation für CSV-Dateien"));
}

static void
assert_line (const char *text, const char *line)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  if (!g_strv_contains ((const char *const *) lines, line))
    g_error ("No line %s in:\n%s", line, text);
}

static void
test_window (WsWindow *window)
{
  g_autofree char *sidecar = NULL;

  wait_until (is_shown ("Neue Tabelle"));
  open_sheet (window, "preise.csv", "item,price\nbolt,1000.5\nnut,0.25\n");
  wait_until (is_shown ("Bearbeiten") && is_shown ("2 Zeilen"));

  go_to (window, "C2");
  type_text ("=ROUND(B2*1.5,2)");
  press ("Return");
  type_text ("0.75");
  press ("Return");
  expect_cell (window, "C2", "1500.75");

  /* Figures about the cells are the user's, with a decimal comma. */
  go_to (window, "B2:C3");
  wait_until (is_shown ("Summe 2.502,25"));
  screenshot ("german");

  press ("ctrl+s");
  wait_until (file_holds ("preise.csv", "item,price,\nbolt,1000.5,1500.75\nnut,0.25,0.75\n"));
  wait_until (g_file_get_contents ("preise.csv.warpsheet", &sidecar, NULL, NULL));
  assert_line (sidecar, "[Column C]");
  assert_line (sidecar, "C2==ROUND(B2*1.5,2)");
}

int
main (int argc, char **argv)
{
  ws_messages_translate ();
  driver_init (&argc, &argv);
  g_test_add_func ("/german/program", test_program);
  add_window_test ("/german/window", test_window);
  ws_crash_guard_exit (g_test_run ());
}
