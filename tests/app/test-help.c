/* The list of functions. */

#include "app/help/functions-window.h"
#include "tests/app/driver.h"

static void
test_search (WsWindow *window)
{
  gpointer help;

  open_sheet (window, "sample.csv", "a,b\n1,2\n");
  press ("F1");
  help = wait_for_dialog ("functions_window");
  wait_until (is_shown_in (help, "Mathematics"));
  screenshot ("functions");

  type_text ("=JOIN delim");
  wait_until (!is_shown_in (help, "Mathematics") && is_shown_in (help, "TEXTJOIN(delimiter"));
  g_assert_true (is_shown_in (help, "→ apple, pear, plum"));
  g_assert_false (is_shown_in (help, "CONCATENATE"));
  type_text (" <nothing>");
  wait_until (is_shown_in (help, "No Functions Found"));
  screenshot ("functions-none");

  press ("Escape");
  wait_for_focus (window);
  press ("F1");
  g_assert_true (wait_for_dialog ("functions_window") == help);
  type_text ("text");
  wait_until (is_shown_in (help, "CONCATENATE") && !is_shown_in (help, "ACOS"));
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  press ("End");
  screenshot ("functions-dark");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/help/search", test_search);
  ws_crash_guard_exit (g_test_run ());
}
