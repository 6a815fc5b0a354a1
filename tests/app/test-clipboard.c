/* The clipboard, rows and columns, and number formats. */

#include "app/edit/clip-content.h"
#include "app/grid/grid-private.h"
#include "tests/app/driver.h"

#define SAMPLE "name,n,twice\nbolt,1.5,=B2*2\n'=nut,2,=B3*2\nwasher,3000,=B4*2\n"

static gboolean
is_marked (WsWindow *window)
{
  return ws_clip_content_get_mark (GTK_WIDGET (window->grid), ws_shell_get_model (window->shell),
                                   &(WsArea){ 0 });
}

static void
keep_output (GObject *process, GAsyncResult *result, gpointer output)
{
  g_assert_true (
      g_subprocess_communicate_utf8_finish (G_SUBPROCESS (process), result, output, NULL, NULL));
}

static char *
read_with_xclip (void)
{
  g_autoptr (GSubprocess) xclip = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "xclip",
                                                    "-selection", "clipboard", "-out", NULL);
  char *output = NULL;

  g_subprocess_communicate_utf8_async (xclip, NULL, NULL, keep_output, &output);
  wait_until (g_atomic_pointer_get (&output) != NULL);
  return output;
}

/* It serves the text until it is ended. */
static GSubprocess *
offer_with_xclip (WsWindow *window, const char *text)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  GSubprocess *xclip;

  write_file ("offered.txt", text);
  xclip = g_subprocess_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "xclip", "-quiet",
                            "-selection", "clipboard", "-in", "offered.txt", NULL);
  wait_until (
      !gdk_clipboard_is_local (clipboard) &&
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), G_TYPE_STRING));
  return xclip;
}

static void
test_within_a_sheet (WsWindow *window)
{
  open_sheet (window, "sample.csv", SAMPLE);
  go_to (window, "B2:C3");
  press ("ctrl+c Right Right Right Down Down Down");
  wait_until (is_marked (window));
  catch_up (GTK_WIDGET (window->grid));
  screenshot ("copied");
  press ("Escape");
  wait_until (!is_marked (window));

  go_to (window, "E1");
  press ("ctrl+v");
  expect_cell (window, "F2", "4");
  expect_selection (window, "E1:F2");
  press ("7 Return");
  expect_cell (window, "F1", "14");
  press ("ctrl+z ctrl+z");
  expect_cell (window, "E1", "");

  press ("ctrl+Home Right Down ctrl+x Right Right ctrl+v 5 Return");
  expect_cell (window, "C2", "10");
  expect_cell (window, "B2", "");
  g_assert_false (is_marked (window));

  /* In an entry the keys are the entry's. */
  press ("4 shift+Home ctrl+c End ctrl+v");
  wait_until (g_str_equal (ws_editor_get_text (window->shell->editor), "44"));
  g_assert_null (ws_clip_content_find (GTK_WIDGET (window)));
  press ("Escape ctrl+v");
  expect_cell (window, "D3", "4");

  /* And a cell is text to an entry. */
  press ("ctrl+Home ctrl+c Down F2 ctrl+v");
  wait_until (g_str_equal (ws_editor_get_text (window->shell->editor), "boltname"));
}

static void
test_between_windows (WsWindow *window)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));
  WsWindow *other;

  open_sheet (window, "sample.csv", SAMPLE);
  go_to (window, "B2:C3");
  press ("ctrl+x ctrl+n");
  wait_until (count_windows () == 2 &&
              gtk_application_get_active_window (application) != GTK_WINDOW (window));
  other = WS_WINDOW (gtk_application_get_active_window (application));
  wait_for_focus (other);
  press ("ctrl+v 8 Return");
  expect_cell (other, "B1", "16");
  wait_until (ws_model_get_cell (ws_shell_get_model (window->shell), 1, 1).value == WS_BLANK);
  press ("ctrl+Home Down Down ctrl+shift+v");
  expect_cell (other, "B3", "3");
  g_assert_null (ws_model_get_cell (ws_shell_get_model (other->shell), 1, 2).run);
}

static void
test_other_programs (WsWindow *window)
{
  g_autoptr (GString) long_text = g_string_new (NULL);
  g_autoptr (GSubprocess) xclip = NULL;
  g_autofree char *text = NULL;
  g_autofree char *long_again = NULL;

  open_sheet (window, "sample.csv", SAMPLE);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL);
  press ("ctrl+v");
  wait_until (is_shown ("The clipboard holds no cells or text"));
  press ("ctrl+a ctrl+c");
  wait_until (is_marked (window));
  text = read_with_xclip ();
  g_assert_cmpstr (text, ==, "name\tn\ttwice\nbolt\t1.5\t3\n'=nut\t2\t4\nwasher\t3000\t6000\n");

  /* More than one block, and more than X sends at once. */
  for (int row = 1; row <= (g_test_slow () ? 10000000 : 100000); row++)
    g_string_append_printf (long_text, "café %d\t%d\n", row % 100, row);
  xclip = offer_with_xclip (window, long_text->str);
  g_assert_false (is_marked (window));
  go_to (window, "A1");
  press ("ctrl+v");
  expect_cell (window, "A2", "café 2");
  expect_cell (window, "C4", "8");

  press ("ctrl+c");
  wait_until (is_marked (window));
  long_again = read_with_xclip ();
  g_assert_true (g_str_equal (long_again, long_text->str));
  g_subprocess_force_exit (xclip);
}

static void
test_rows_and_formats (WsWindow *window)
{
  open_sheet (window, "sample.csv", SAMPLE);
  press ("Right ctrl+space ctrl+shift+1");
  expect_cell (window, "B4", "3,000.00");
  press ("ctrl+less ctrl+less");
  expect_cell (window, "B2", "2");
  press ("ctrl+alt+equal");
  expect_cell (window, "C4", "3,000");
  press ("ctrl+alt+minus");
  expect_cell (window, "B4", "3,000");

  go_to (window, "C2:C3");
  press ("ctrl+shift+5 ctrl+greater");
  expect_cell (window, "C3", "400.0%");
  go_to (window, "C4");
  press ("ctrl+shift+3");
  expect_cell (window, "C4", "1916-06-04");
  screenshot ("number-formats");
  press ("ctrl+shift+grave");
  expect_cell (window, "C4", "6000");

  go_to (window, "A2:A3");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.insert-rows-below", NULL);
  expect_cell (window, "A6", "washer");
  press ("ctrl+alt+minus");
  expect_cell (window, "A4", "washer");
  expect_cell (window, "A2", "");

  go_to (window, "A:A");
  expect_selection (window, "A:A");
  press ("ctrl+alt+equal");
  expect_cell (window, "B4", "washer");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/clipboard/within-a-sheet", test_within_a_sheet);
  add_window_test ("/clipboard/between-windows", test_between_windows);
  add_window_test ("/clipboard/other-programs", test_other_programs);
  add_window_test ("/clipboard/rows-and-formats", test_rows_and_formats);
  ws_crash_guard_exit (g_test_run ());
}
