/* The choice of device, while devices are tested, fail, crash and go missing. */

#include "app/devices/devices-window.h"
#include "app/devices/diagnostics.h"
#include "app/panel/device-chooser.h"
#include "app/settings/settings.h"
#include "tests/app/driver.h"
#include "tests/faults/faults.h"

#define SHEET_ROWS 20

static WsDeviceChooser *
open_products (WsWindow *window, const char *name)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  for (int row = 0; row < SHEET_ROWS; row++)
    g_string_append (csv, "7,=$A$1*ROW()\n");
  write_file (name, csv->str);
  open_file (name);
  expect_cell (window, "B3", "21");
  return find_widget (window->panel, WS_TYPE_DEVICE_CHOOSER);
}

static WsWindow *
add_window (WsWindow *other)
{
  WsWindow *window =
      ws_application_add_window (WS_APPLICATION (ws_shell_get_application (other->shell)));

  wait_for_focus (window);
  return window;
}

/* Auto and Host come first. */
static void
choose (WsDeviceChooser *chooser, guint device)
{
  gtk_drop_down_set_selected (find_widget (chooser, GTK_TYPE_DROP_DOWN), 2 + device);
}

static gboolean
has_run_on (WsWindow *window, const char *device)
{
  WsModel *model = ws_shell_get_model (window->shell);

  return ws_model_get_phase (model) == WS_PHASE_DONE &&
         g_strcmp0 (ws_model_get_last_report (model)->device, device) == 0;
}

static void
toggle_opencl (WsWindow *window)
{
  press ("ctrl+comma");
  wait_for_dialog ("AdwPreferencesWindow");
  click_label ("Use OpenCL");
  screenshot ("preferences-opencl");
  press ("Escape");
  wait_for_focus (window);
}

static void
test_switch (WsWindow *window)
{
  open_products (window, "a.csv");
  g_assert_true (is_shown_in (window->panel, "OpenCL is switched off"));
  g_assert_cmpuint (faults_count_uses ("clGetPlatformIDs"), ==, 0);

  /* The program itself crashes in the driver, which leaves its mark. */
  g_setenv ("LD_PRELOAD", "libfaults.so", TRUE);
  faults_set ("only=program crash=clGetDeviceIDs:1");
  g_spawn_sync (NULL,
                (char *[]){ (char *) g_test_get_filename (G_TEST_BUILT, "..", "app", "cli",
                                                          "warpsheet-cli", NULL),
                            "devices", NULL },
                NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL, NULL);
  g_unsetenv ("LD_PRELOAD");
  faults_set ("second-device empty-platform");
  toggle_opencl (window);
  wait_until (is_shown_in (window->crash_banner, "ended unexpectedly") &&
              is_shown_in (window->panel, "No OpenCL device is usable"));
  g_assert_cmpuint (faults_count_uses ("clGetPlatformIDs"), ==, 0);
  screenshot ("crash-banner");
  click_label ("Try Again");
  wait_until (is_shown_in (window->panel, "Driver") && !is_shown ("ended unexpectedly"));
}

static void
test_choice (WsWindow *window)
{
  WsDeviceChooser *chooser = open_products (window, "a.csv");
  GPtrArray *devices = ws_device_chooser_get_devices (chooser);
  g_autofree char *second = g_strdup (((WsDevice *) devices->pdata[1])->name);
  g_autofree char *diagnostics = NULL;
  WsWindow *later;

  /* A switch while another device is stuck in a recalculation, and one while that fails. */
  faults_set ("second-device hang=clCreateContext:1 fail=clEnqueueNDRangeKernel:1");
  choose (chooser, 0);
  wait_until (faults_count_strikes () == 1);
  choose (chooser, 1);
  wait_until (is_shown_in (window->panel, "clEnqueueNDRangeKernel failed"));
  expect_cell (window, "B20", "140");
  click_label ("Try the Device Again");
  wait_until (has_run_on (window, second) && !is_shown ("The device failed"));
  faults_release ();

  click (find_widget (window->panel, GTK_TYPE_MENU_BUTTON));
  click_label ("OpenCL Devices");
  wait_until (is_shown_in (wait_for_dialog ("devices_window"), second));
  g_assert_true (is_shown ("Platform “rusticl”") && is_shown ("Mesa/X.org"));
  diagnostics = ws_diagnostics_print (ws_device_chooser_get_list (chooser), WS_MODE_AUTO, NULL);
  g_assert_nonnull (strstr (diagnostics, "platform: rusticl\n  state: It offers no device"));
  screenshot ("devices");
  faults_set ("");
  click_label ("Test Again");
  wait_until (is_shown_in (window->panel, "Auto stands in") && !is_shown ("Testing…"));
  press ("Escape");
  wait_for_focus (window);
  screenshot ("device-absent");

  later = add_window (window);
  g_assert_true (is_shown_in (open_products (later, "b.csv"), second));
  faults_set ("second-device");
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "test-devices",
                                  NULL);
  wait_until (has_run_on (later, second) && has_run_on (window, second));
  expect_cell (later, "B20", "140");

  toggle_opencl (later);
  wait_until (has_run_on (later, NULL) && faults_count_contexts () == 0);

  faults_set ("empty-platform fail=clGetDeviceIDs:1+:-1");
  toggle_opencl (later);
  gtk_drop_down_set_selected (find_widget (later->panel, GTK_TYPE_DROP_DOWN), 0);
  wait_until (is_shown_in (later->panel, "No OpenCL platform offers a device"));
  click (find_widget (later->panel, GTK_TYPE_MENU_BUTTON));
  click_label ("OpenCL Devices");
  wait_until (is_shown_in (wait_for_dialog ("devices_window"), "may be for other hardware"));
  screenshot ("empty-platforms");
}

int
main (int argc, char **argv)
{
  g_autoptr (GSettings) settings = NULL;

  driver_init (&argc, &argv);
  settings = ws_settings_new ();
  g_settings_set_boolean (settings, "use-opencl", FALSE);
  add_window_test ("/device-choice/switch-and-crash", test_switch);
  add_window_test ("/device-choice/choice", test_choice);
  ws_crash_guard_exit (g_test_run ());
}
