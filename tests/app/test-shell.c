/* What surrounds the sheet: the first rows of a large file, preferences, and the window's state. */

#include "app/arrange/sort-dialog.h"
#include "app/chart/summary-window.h"
#include "app/devices/devices-window.h"
#include "app/edit/column-dialog.h"
#include "app/settings/preferences.h"
#include "tests/app/driver.h"

/* What the metainfo promises. */
#define LEAST_WIDTH 360

static void
write_large_file (const char *name)
{
  g_autoptr (GString) text = g_string_new ("n,double,note\n");

  for (int row = 2; row < 150000; row++)
    g_string_append_printf (text, "%d,=A%d*2,\"two\nlines\"\n", row, row);
  write_file (name, text->str);
}

/* The rest cannot arrive while the pipe that stands for its .warpsheet file has no writer. */
static void
test_first_rows (WsWindow *window)
{
  write_large_file ("large.csv");
  run_command ((const char *[]){ "mkfifo", "large.csv.warpsheet.new", NULL });
  open_file ("large.csv");
  expect_cell (window, "B2", "=A2*2");
  screenshot ("first-rows");
  point_at_cell (window, "A2", "click 1");
  type_text ("7\n");
  catch_up (GTK_WIDGET (window));
  g_assert_false (ws_editor_is_editing (window->shell->editor));
  g_assert_null (window->shell->document);

  run_command ((const char *[]){ "cp", "/dev/null", "large.csv.warpsheet.new", NULL });
  expect_cell (window, "B2", "4");
  expect_cell (window, "A1", "n");
  g_assert_false (ws_document_get_modified (window->shell->document));
  press ("Down Down");
  expect_selection (window, "A3");
}

static void
test_preferences (WsWindow *window)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  open_sheet (window, "sample.csv", "name,n\nbolt,1\n");
  press ("ctrl+comma");
  wait_for_dialog ("preferences");
  click_label ("Dark");
  wait_until (adw_style_manager_get_color_scheme (style) == ADW_COLOR_SCHEME_FORCE_DARK);
  screenshot ("preferences");
  click_label ("Light");
  wait_until (adw_style_manager_get_color_scheme (style) == ADW_COLOR_SCHEME_FORCE_LIGHT);
  press ("Escape");
  wait_for_focus (window);
}

static void
resize (WsWindow *window, const char *width)
{
  run_command ((const char *[]){ "xdotool", "getactivewindow", "windowsize", width, "600", NULL });
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= g_ascii_strtoll (width, NULL, 10));
}

static void
test_state_is_kept (WsWindow *window)
{
  WsWindow *next =
      ws_application_add_window (WS_APPLICATION (ws_shell_get_application (window->shell)));
  WsApplication *application = WS_APPLICATION (ws_shell_get_application (window->shell));
  double zoom;

  wait_for_focus (next);
  open_sheet (next, "sample.csv", "name,n\nbolt,1\n");
  press ("F9");
  wait_until (!adw_flap_get_reveal_flap (next->flap));
  press ("ctrl+plus");
  resize (next, "900");
  press ("ctrl+w");
  wait_until (count_windows () == 1);

  next = ws_application_add_window (application);
  wait_for_focus (next);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (next)), <=, 900);
  g_assert_false (adw_flap_get_reveal_flap (next->flap));
  g_object_get (next->grid, "zoom", &zoom, NULL);
  g_assert_cmpfloat (zoom, >, 1);
}

static void
test_narrow (WsWindow *window)
{
  open_sheet (window, "sample.csv", "name,n\nbolt,1\n");
  screenshot ("wide");
  resize (window, "380");
  wait_until (!adw_flap_get_reveal_flap (window->flap));
  screenshot ("narrow");
  g_assert_true (g_settings_get_boolean (window->settings, "show-panel"));
}

static void
test_narrow_banner (WsWindow *window)
{
  GtkLabel *message;

  open_sheet (window, "sample.csv", "day,n\n03/04/2024,1\n05/06/2024,2\n");
  wait_until (
      is_shown_in (gtk_widget_get_last_child (GTK_WIDGET (window->notice_bar)), "Date Order"));
  screenshot ("wide-banner");
  gtk_window_set_default_size (GTK_WINDOW (window), LEAST_WIDTH, 600);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= LEAST_WIDTH);
  wait_until (!adw_flap_get_reveal_flap (window->flap));
  catch_up (GTK_WIDGET (window));
  screenshot ("narrow-banner");

  message = GTK_LABEL (
      gtk_widget_get_first_child (gtk_widget_get_last_child (GTK_WIDGET (window->notice_bar))));
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (message)));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (message)), >, LEAST_WIDTH * 2 / 3);
  click_label ("Date Order");
  wait_until (is_shown ("Month First"));
  press ("Escape");
}

static void
expect_dialog_to_fit (WsWindow *window, const char *action, const char *name, const char *text)
{
  GtkWidget *dialog;

  gtk_widget_activate_action (GTK_WIDGET (window), action, NULL);
  dialog = wait_for_dialog (name);
  wait_until (is_shown_in (dialog, text));
  catch_up (dialog);
  screenshot (action);
  g_assert_cmpint (gtk_widget_get_width (dialog), <=, LEAST_WIDTH);
  press ("Escape");
  wait_for_focus (window);
}

static void
test_narrow_dialogs (WsWindow *window)
{
  open_sheet (window, "sample.csv",
              "the name of the part as it stands in the catalogue,n\n"
              "a bolt with a name that is much too long for so narrow a window,1\nnut,2\n");
  gtk_window_set_default_size (GTK_WINDOW (window), LEAST_WIDTH, 600);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= LEAST_WIDTH);

  expect_dialog_to_fit (window, "win.sort", "WsSortDialog", "catalogue");
  expect_dialog_to_fit (window, "win.column-summary", "summary_window", "a bolt");
  expect_dialog_to_fit (window, "win.add-formula-column", "WsColumnDialog", "catalogue");
  expect_dialog_to_fit (window, "app.preferences", "preferences", "Dark");
  expect_dialog_to_fit (window, "app.devices", "devices_window", "Compute units");
}

/* Files offers a list of URIs. */
static GtkWidget *
show_file_to_drag (const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (name);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GBytes) list = g_string_free_to_bytes (g_string_append (g_string_new (uri), "\r\n"));
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/uri-list", list);
  GtkWidget *icon = gtk_label_new (name);
  GtkWindow *folder = g_object_new (GTK_TYPE_WINDOW, "child", icon, "default-height", 99, NULL);

  gtk_widget_add_controller (icon, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (folder);
  wait_until (gtk_window_is_active (folder));
  run_command ((const char *[]){ "xdotool", "getactivewindow", "windowmove", "0", "0", NULL });
  return icon;
}

static gboolean
is_dragging_over (WsWindow *window)
{
  return (gtk_widget_get_state_flags (GTK_WIDGET (window)) & GTK_STATE_FLAG_DROP_ACTIVE) != 0;
}

static void
test_drop (WsWindow *window)
{
  GtkWidget *icon;

  write_file ("sample.csv", "name,n\nbolt,1\n");
  icon = show_file_to_drag ("sample.csv");
  point_at (icon, 5, 5, "mousedown 1");
  for (int x = 20; x < 100; x += 20)
    point_at (icon, x, 20, NULL);
  for (int x = 0; !is_dragging_over (window) && x < 500; x += 5)
    point_at (window, 400 + x, 400, NULL);
  run_command ((const char *[]){ "xdotool", "mouseup", "1", NULL });
  expect_cell (window, "A2", "bolt");
  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (icon)));
}

static gboolean
lists_keys (GtkWidget *widget, GtkShortcutTrigger *trigger)
{
  g_autoptr (GtkShortcutTrigger) listed = NULL;
  g_autofree char *keys = NULL;

  if (GTK_IS_ALTERNATIVE_TRIGGER (trigger))
    return lists_keys (widget,
                       gtk_alternative_trigger_get_first (GTK_ALTERNATIVE_TRIGGER (trigger)));
  if (GTK_IS_SHORTCUTS_SHORTCUT (widget)) {
    g_object_get (widget, "accelerator", &keys, NULL);
    listed = gtk_shortcut_trigger_parse_string (keys);
    return listed != NULL && gtk_shortcut_trigger_equal (listed, trigger);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (lists_keys (child, trigger))
      return TRUE;
  return FALSE;
}

static guint
check_keys_are_listed (GListModel *shortcuts, GtkWidget *help)
{
  guint n_checked = 0;

  for (guint i = 0; i < g_list_model_get_n_items (shortcuts); i++) {
    g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (shortcuts, i);
    g_autofree char *action = gtk_shortcut_action_to_string (gtk_shortcut_get_action (shortcut));

    if (!g_str_has_prefix (action, "action(win."))
      continue;
    if (!lists_keys (help, gtk_shortcut_get_trigger (shortcut)))
      g_test_fail_printf ("The shortcuts window lacks %s", action);
    n_checked++;
  }
  return n_checked;
}

static void
test_shortcuts (WsWindow *window)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  guint n_checked = 0;
  GtkWidget *help;

  press ("ctrl+question");
  help = wait_for_dialog ("GtkShortcutsWindow");
  screenshot ("shortcuts");
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_SHORTCUT_CONTROLLER (controller))
      n_checked += check_keys_are_listed (G_LIST_MODEL (controller), help);
  }
  g_assert_cmpuint (n_checked, >, 30);
  press ("Escape");
  wait_for_focus (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/shell/first-rows", test_first_rows);
  add_window_test ("/shell/preferences", test_preferences);
  add_window_test ("/shell/state-is-kept", test_state_is_kept);
  add_window_test ("/shell/narrow", test_narrow);
  add_window_test ("/shell/narrow-banner", test_narrow_banner);
  add_window_test ("/shell/narrow-dialogs", test_narrow_dialogs);
  add_window_test ("/shell/drop", test_drop);
  add_window_test ("/shell/shortcuts", test_shortcuts);
  ws_crash_guard_exit (g_test_run ());
}
