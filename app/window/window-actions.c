/* Installs every area's actions, and has the general ones. */

#include "app/help/functions-window.h"
#include "app/window/window-private.h"

static void
undo (WsWindow *self)
{
  if (ws_editor_is_editing (self->editor))
    ws_editor_cancel (self->editor);
  else
    ws_model_undo (ws_window_get_model (self));
}

static void
redo (WsWindow *self)
{
  if (!ws_editor_is_editing (self->editor))
    ws_model_redo (ws_window_get_model (self));
}

static void
recalculate (WsWindow *self)
{
  ws_model_recalculate (ws_window_get_model (self));
}

static void
go_to (WsWindow *self)
{
  ws_formula_bar_focus_name (self->formula_bar);
}

static void
close_window (WsWindow *self)
{
  gtk_window_close (GTK_WINDOW (self));
}

static void
show_functions (WsWindow *self)
{
  ws_functions_window_present (GTK_WINDOW (self));
}

const WsAction ws_general_actions[] = {
  { "win.new", ws_window_new_sheet, WS_ALWAYS, .trigger = "<Control>n" },
  { "win.open", ws_window_choose_files, WS_ALWAYS, .trigger = "<Control>o" },
  { "win.show-examples", ws_window_show_examples, WS_ALWAYS, .trigger = NULL },
  { "win.save", ws_window_save, WS_WITH_SHEET_AT_REST, .trigger = "<Control>s" },
  { "win.save-as", ws_window_save_as, WS_WITH_SHEET_AT_REST, .trigger = "<Control><Shift>s" },
  { "win.close", close_window, WS_ALWAYS, .trigger = "<Control>w" },
  { "win.undo", undo, WS_WITH_UNDO, .trigger = "<Control>z" },
  { "win.redo", redo, WS_WITH_REDO, .trigger = "<Control><Shift>z|<Control>y" },
  { "win.go-to", go_to, WS_WITH_SHEET, .trigger = "<Control>g" },
  { "win.recalculate", recalculate, WS_WITH_SHEET, .trigger = "F5" },
  { "win.show-functions", show_functions, WS_ALWAYS, .trigger = "F1" },
  { "win.next-notice", ws_window_show_next_notice, WS_WITH_SHEET, .trigger = NULL },
  { "win.next-ragged-row", ws_window_go_to_ragged_row, WS_WITH_SHEET, .trigger = "F7" },
  { "win.apply-sidecar", ws_window_apply_sidecar, WS_WITH_SHEET_AT_REST, .trigger = NULL },
  { "win.drop-sidecar", ws_window_drop_sidecar, WS_WITH_SHEET_AT_REST, .trigger = NULL },
  { "win.restore-recovery", ws_window_restore_recovery, WS_ALWAYS, .trigger = NULL },
  { "win.discard-recovery", ws_window_discard_recovery, WS_ALWAYS, .trigger = NULL },
  { 0 },
};

static const WsAction *const tables[] = {
  ws_arrange_actions, ws_chart_actions,   ws_clipboard_actions, ws_fill_actions,
  ws_find_actions,    ws_general_actions, ws_grid_actions,      ws_number_actions,
  ws_row_actions,     ws_slider_actions,  ws_tool_actions,
};

static const WsAction *
find_action (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const WsAction *action = tables[i]; action->name != NULL; action++)
      if (g_str_equal (action->name, name))
        return action;
  g_assert_not_reached ();
}

static void
activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const WsAction *action = find_action (name);

  if (action->choose != NULL)
    action->choose (WS_WINDOW (widget), g_variant_get_string (parameter, NULL));
  else
    action->activate (WS_WINDOW (widget));
}

static void
install_action (GtkWidgetClass *widget_class, const WsAction *action)
{
  g_autoptr (GtkShortcut) shortcut = NULL;

  if (find_action (action->name) == action)
    gtk_widget_class_install_action (widget_class, action->name,
                                     action->choose != NULL ? "s" : NULL, activate);
  if (action->trigger == NULL)
    return;
  shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (action->trigger),
                               gtk_named_action_new (action->name));
  if (action->choose != NULL)
    gtk_shortcut_set_arguments (shortcut, g_variant_new_string (action->trigger_choice));
  gtk_widget_class_add_shortcut (widget_class, shortcut);
}

void
ws_window_install_actions (GtkWidgetClass *widget_class)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const WsAction *action = tables[i]; action->name != NULL; action++)
      install_action (widget_class, action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F9, 0, "win.show-panel", NULL);
}

static gboolean
is_available (WsWindow *self, WsAvailability availability)
{
  if (self->document == NULL || self->job.kind == WS_JOB_READING)
    return availability == WS_ALWAYS;

  switch (availability) {
  case WS_WITH_SHEET_AT_REST:
    return self->job.kind == WS_JOB_NONE;
  case WS_WITH_FILTERS:
    return ws_sheet_has_filters (ws_window_get_sheet (self));
  case WS_WITH_UNDO:
    return ws_model_can_undo (ws_window_get_model (self));
  case WS_WITH_REDO:
    return ws_model_can_redo (ws_window_get_model (self));
  default:
    return TRUE;
  }
}

void
ws_window_update_actions (WsWindow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const WsAction *action = tables[i]; action->name != NULL; action++)
      gtk_widget_action_set_enabled (GTK_WIDGET (self), action->name,
                                     is_available (self, action->availability));
  gtk_widget_set_sensitive (GTK_WIDGET (self->format_bar),
                            is_available (self, WS_WITH_SHEET_AT_REST));
}
