/* The demonstration, and the start page and sliders that it rests on. */

#include <glib/gstdio.h>
#include <math.h>

#include "app/panel/comparison-window.h"
#include "app/panel/device-chooser.h"
#include "tests/app/walk-options.h"

static double
get_number (WsWindow *window, char column, WsRow row)
{
  return ws_real_of (
      ws_model_get_cell (ws_shell_get_model (window->shell), column - 'A', row - 1).value);
}

static double
price_first_call (WsWindow *window, double volatility)
{
  double spot = get_number (window, 'A', 2), years = get_number (window, 'C', 2);
  double discounted = get_number (window, 'B', 2) * exp (-0.03 * years);
  double spread = volatility * sqrt (years), d = log (spot / discounted) / spread;

  return (spot * erfc (-(d + spread / 2) / G_SQRT2) -
          discounted * erfc (-(d - spread / 2) / G_SQRT2)) /
         2;
}

static void
test_walk (WsWindow *window)
{
  WsRow n_rows = g_test_slow () ? 1000000 : 10000;
  WsModel *model;
  guint step;

  screenshot ("options-start");
  open_option_example (window, g_test_slow () ? "1 million rows" : "10,000 rows");
  model = ws_shell_get_model (window->shell);
  g_assert_cmpint (ws_sheet_get_n_rows (ws_model_get_sheet (model)), ==, n_rows + 1);
  g_assert_cmpfloat_with_epsilon (get_number (window, 'F', 2), price_first_call (window, 0.3),
                                  1e-9);
  screenshot ("options-opened");

  chart_call_prices (window);
  step = ws_model_get_step (model);
  g_assert_cmpuint (drag_volatility (window), >=, 5);
  g_assert_cmpfloat_with_epsilon (get_number (window, 'F', 2), price_first_call (window, 1), 1e-9);
  g_assert_cmpint (ws_report_find (ws_model_get_last_report (model), 'F' - 'A', 1)->placement, ==,
                   WS_ON_DEVICE);
  g_assert_true (is_shown_in (window->panel, "cells a second"));

  click_label ("Compare Devices");
  wait_for_dialog ("WsComparisonWindow");
  wait_until (is_shown ("Every result equals the host’s"));
  screenshot ("options-compared");
  press ("Escape");
  wait_for_focus (window);

  press ("ctrl+z");
  wait_until (get_number (window, 'J', 2) == 0.3);
  g_assert_cmpuint (ws_model_get_step (model), ==, step);
  press ("ctrl+w");
  wait_until (count_windows () == 0);
}

static void
test_slider_by_keys (WsWindow *window)
{
  open_sheet (window, "loan.csv", "sum,rate <%>,interest\n200,7,=A2*B2\n");
  go_to (window, "C2");
  press ("ctrl+l");
  wait_until (is_shown ("A slider needs a cell that holds a number"));

  go_to (window, "B2");
  press ("ctrl+l");
  wait_until (is_shown_in (window->slider_bar, "rate <%>"));
  press ("Right Right");
  expect_cell (window, "C2", "1800");
  press ("ctrl+z");
  expect_cell (window, "C2", "1600");

  click (find_widget (window->slider_bar, GTK_TYPE_MENU_BUTTON));
  wait_until (is_shown ("Set Range"));
  type_text ("30\n");
  wait_until (is_shown ("The maximum must be greater than the minimum"));
  screenshot ("slider-range");
  press ("Tab");
  type_text ("50\n");
  wait_until (!is_shown ("Set Range"));
  go_to (window, "B2");
  press ("ctrl+l End");
  expect_cell (window, "C2", "10000");

  press ("Escape");
  type_text ("40\n");
  wait_until (gtk_range_get_value (find_widget (window->slider_bar, GTK_TYPE_SCALE)) == 40);
  press ("Up ctrl+l shift+Tab Return");
  wait_until (!gtk_widget_get_visible (GTK_WIDGET (window->slider_bar)));
}

static gboolean
is_on_device (WsWindow *window)
{
  WsReport *report = ws_model_get_last_report (ws_shell_get_model (window->shell));

  return report != NULL && report->device != NULL;
}

/* Once the application has found the devices, a window that is made by hand is not given them. */
static void
test_devices_come_late (WsWindow *first)
{
  WsDeviceChooser *chooser = NULL;
  WsWindow *window;

  ws_files_open_example (first->files, WS_EXAMPLE_OPTIONS, 100);
  wait_until (first->shell->document != NULL && is_on_device (first));
  wait_until ((chooser = find_widget (first->panel, WS_TYPE_DEVICE_CHOOSER)) != NULL);

  window = g_object_new (WS_TYPE_WINDOW, "application", ws_shell_get_application (first->shell),
                         "default-width", 1200, "default-height", 700, NULL);
  gtk_window_present (GTK_WINDOW (window));
  wait_for_focus (window);
  ws_files_open_example (window->files, WS_EXAMPLE_OPTIONS, 100);
  expect_cell (window, "J2", "30.0%");
  wait_until (ws_model_get_phase (ws_shell_get_model (window->shell)) == WS_PHASE_DONE);
  g_assert_false (is_on_device (window));
  ws_window_set_devices (window, ws_device_chooser_get_list (chooser));
  wait_until (is_on_device (window));

  /* Tab goes on to the next slider's name, range, remove button and scale. */
  go_to (window, "J2");
  press ("ctrl+l Tab Tab Tab Tab Right");
  expect_cell (window, "J3", "3.1%");
  gtk_window_set_default_size (GTK_WINDOW (window), 360, 700);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) < 500);
  screenshot ("example-narrow");
}

static void
test_recent_files (WsWindow *first)
{
  GtkSettings *settings = gtk_settings_get_default ();
  WsWindow *window;

  open_sheet (first, "R&D <1>.csv", "kept\n");
  gtk_window_close (GTK_WINDOW (first));
  window = ws_application_add_window (WS_APPLICATION (g_application_get_default ()));
  open_sheet (window, "deleted.csv", "deleted\n");
  g_assert_no_errno (g_remove ("deleted.csv"));

  gtk_widget_activate_action (GTK_WIDGET (window), "win.show-examples", NULL);
  window = gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ()))->data;
  wait_for_focus (window);
  wait_until (is_shown_in (window->start_page, "R&D <1>.csv"));
  g_assert_false (is_shown_in (window->start_page, "deleted.csv"));
  screenshot ("start-recent");

  g_object_set (settings, "gtk-recent-files-enabled", FALSE, NULL);
  wait_until (!is_shown_in (window->start_page, "Recent Files"));
  g_object_set (settings, "gtk-recent-files-enabled", TRUE, NULL);
  wait_until (is_shown_in (window->start_page, "Recent Files"));

  gtk_window_set_default_size (GTK_WINDOW (window), 360, 700);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window->start_page)) < 500);
  screenshot ("start-narrow");
  click_label ("R&D <1>.csv");
  expect_cell (window, "A1", "kept");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/walk-options/walk", test_walk);
  add_window_test ("/walk-options/slider-by-keys", test_slider_by_keys);
  add_window_test ("/walk-options/devices-come-late", test_devices_come_late);
  add_window_test ("/walk-options/recent-files", test_recent_files);
  ws_crash_guard_exit (g_test_run ());
}
