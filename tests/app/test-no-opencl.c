#include "tests/app/walk.h"

static void
test_walk (WsWindow *window)
{
  open_orders (window);
  wait_until (is_shown_in (window->panel, "No OpenCL platform was found"));
  walk_through_orders (window);
  wait_until (is_shown_in (window->panel, "Done on the host"));
  g_assert_true (is_shown_in (window->panel, ws_placement_describe (WS_HOST_NO_DEVICE)));
  g_assert_false (is_shown ("Run on the Device"));
  screenshot ("no-opencl");
  click_label ("What to Install");
  wait_until (is_shown_in (window->panel, "NVIDIA") &&
              is_shown_in (window->panel, "RUSTICL_ENABLE"));
  screenshot ("what-to-install");
}

int
main (int argc, char **argv)
{
  g_autofree char *no_drivers = g_dir_make_tmp ("vendors-XXXXXX", NULL);

  g_setenv ("OCL_ICD_VENDORS", no_drivers, TRUE);
  g_unsetenv ("OCL_ICD_FILENAMES");
  driver_init (&argc, &argv);
  add_window_test ("/no-opencl/walk", test_walk);
  ws_crash_guard_exit (g_test_run ());
}
