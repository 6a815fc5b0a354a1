/* Every action, on the sheets and selections where there is least or most for it to work on. */

#include "tests/app/driver.h"

/* These open windows of their own, or ask for a file. */
static const char *const left_out[] = {
  "win.new",     "win.open",           "win.show-examples", "win.show-functions", "win.save",
  "win.save-as", "win.export-visible", "win.export-chart",  "win.close",          NULL,
};

static GtkWindow *
find_dialog (WsWindow *window)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();

  for (GList *link = toplevels; link != NULL; link = link->next) {
    if (gtk_window_get_transient_for (link->data) == GTK_WINDOW (window) &&
        gtk_widget_get_visible (link->data))
      return link->data;
  }
  return NULL;
}

static void
accept_defaults (WsWindow *window)
{
  GtkWindow *dialog = find_dialog (window);
  GtkPopover *popover = find_widget (window->grid, GTK_TYPE_POPOVER);

  if (dialog != NULL || popover != NULL)
    catch_up (GTK_WIDGET (window));
  if (popover != NULL)
    gtk_popover_popdown (popover);
  if (ADW_IS_MESSAGE_DIALOG (dialog)) {
    g_assert_true (adw_message_dialog_has_response (ADW_MESSAGE_DIALOG (dialog), "apply"));
    adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), "apply");
  }
  if (find_dialog (window) != NULL)
    gtk_window_destroy (dialog);
}

static void
try_action (WsWindow *window, const char *name, const char *choice, WsArea area)
{
  WsModel *model = ws_shell_get_model (window->shell);

  g_test_message ("%s", name);
  ws_grid_go_to (window->grid, area);
  gtk_widget_activate_action (GTK_WIDGET (window), name, choice != NULL ? "s" : NULL, choice);
  accept_defaults (window);
  wait_until (!ws_model_is_editing (model) && ws_model_get_phase (model) == WS_PHASE_DONE);
  g_assert_null (find_dialog (window));

  /* Nothing is more than one step. */
  if (!g_str_equal (name, "win.undo"))
    ws_model_undo (model);
  g_assert_false (ws_document_get_modified (window->shell->document));
}

static void
try_all (WsWindow *window)
{
  const WsArea areas[] = { { 1, 2, WS_ALL_ROWS }, { 0, WS_MAX_COLUMNS, WS_ALL_ROWS } };
  const GVariantType *parameter;
  const char *name;

  /* Else a paste would wait for another program. */
  try_action (window, "win.copy", NULL, (WsArea){ 0, 1, { 0, 2 } });
  for (guint i = 0; gtk_widget_class_query_action (GTK_WIDGET_GET_CLASS (window), i, &(GType){ 0 },
                                                   &name, &parameter, &(const char *){ NULL });
       i++) {
    const char *choice = g_str_equal (name, "win.chart") ? "bar" : "date";

    if (!g_str_has_prefix (name, "win.") || g_strv_contains (left_out, name))
      continue;
    for (gsize j = 0; j < G_N_ELEMENTS (areas); j++)
      try_action (window, name, parameter != NULL ? choice : NULL, areas[j]);
  }
}

static void
test_empty (WsWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.new", NULL);
  try_all (window);
}

static void
test_header_only (WsWindow *window)
{
  open_sheet (window, "sample.csv", "name,amount\n");
  try_all (window);
}

static void
test_ordinary (WsWindow *window)
{
  open_sheet (window, "sample.csv", "amount,name\n2,Ada King\n1,Emmy\n2,Ada King\n");
  try_all (window);
}

static void
test_focus (WsWindow *window)
{
  open_sheet (window, "sample.csv", "amount\n2\n1\n");
  go_to (window, "A2");
  click_label ("Format");
  click_label ("Number");
  expect_cell (window, "A2", "2.00");
  wait_until (cursor_has_focus (window));

  click_label ("Edit");
  click_label ("Find…");
  wait_until (gtk_widget_get_focus_child (GTK_WIDGET (window->find_bar)) != NULL);
  catch_up (GTK_WIDGET (window));
  g_assert_false (cursor_has_focus (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/every-action/empty", test_empty);
  add_window_test ("/every-action/header-only", test_header_only);
  add_window_test ("/every-action/ordinary", test_ordinary);
  add_window_test ("/every-action/focus", test_focus);
  ws_crash_guard_exit (g_test_run ());
}
