/* The window while the probe hangs, after it has crashed, and once it has passed. */

#include "app/devices/devices-window.h"
#include "tests/app/walk.h"
#include "tests/faults/faults.h"

static void
test_probing (WsWindow *window)
{
  GtkWidget *devices;

  open_orders (window);
  wait_until (is_shown_in (window->panel, "while the devices are tested"));
  walk_through_orders (window);
  gtk_widget_activate_action (GTK_WIDGET (window), "app.devices", NULL);
  devices = wait_for_dialog ("devices_window");
  g_assert_true (is_shown_in (devices, "Testing…"));
  screenshot ("device-testing");

  faults_set ("only=probe crash=clCreateContext:1");
  gtk_widget_activate_action (GTK_WIDGET (window), "app.test-devices", NULL);
  wait_until (is_shown_in (devices, "Refused: "));
  g_assert_true (is_shown_in (window->panel, "No OpenCL device is usable"));
  g_assert_cmpuint (faults_count_uses ("clCreateContext"), ==, 0);
  screenshot ("device-refused");

  faults_set ("");
  click_label ("Test Again");
  wait_until (is_shown_in (devices, "Usable") && is_shown_in (window->panel, "Driver"));
}

int
main (int argc, char **argv)
{
  ws_probe_serve (argc, argv);
  driver_init (&argc, &argv);
  faults_set ("only=probe hang=clCreateContext:1");
  add_window_test ("/probing/verdicts", test_probing);
  ws_crash_guard_exit (g_test_run ());
}
