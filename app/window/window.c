#include "config.h"

#include <glib/gi18n.h>

#include "app/bars/toolbar.h"
#include "app/window/window-private.h"

G_DEFINE_FINAL_TYPE (WsWindow, ws_window, ADW_TYPE_APPLICATION_WINDOW)

static char *
name_folder (GFile *file)
{
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;

  return folder != NULL ? g_file_get_parse_name (folder) : g_strdup ("");
}

static void
update_title (WsWindow *self)
{
  GFile *file = ws_document_get_file (self->document);
  g_autofree char *name = ws_file_get_display_name (file);
  g_autofree char *folder = name_folder (file);
  g_autofree char *title =
      g_strconcat (ws_document_get_modified (self->document) ? "• " : "", name, NULL);

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_subtitle (self->title, folder);
}

static double
get_calculation_progress (gpointer model)
{
  return ws_model_get_progress (model);
}

static void
offer_recalculation (WsWindow *self, const char *message)
{
  ws_banner_set_message (self->calculation_banner, message);
  ws_banner_add_button (self->calculation_banner, _ ("Recalculate"), "win.recalculate");
}

static void
on_phase_changed (WsWindow *self)
{
  WsModel *model = ws_window_get_model (self);
  WsPhase phase = ws_model_get_phase (model);

  if (phase == WS_PHASE_DONE || ws_model_is_steady (model)) {
    ws_job_bar_stop (self->calculation_bar);
  } else if (!ws_model_is_cancelled (model)) {
    ws_banner_set_message (self->calculation_banner, NULL);
    ws_job_bar_start (self->calculation_bar,
                      phase == WS_PHASE_COMPILING ? _ ("Compiling kernels…") : _ ("Calculating…"),
                      get_calculation_progress, model);
  }
}

static void
on_calculation_cancelled (WsWindow *self)
{
  ws_model_cancel (ws_window_get_model (self));
  ws_job_bar_stop (self->calculation_bar);
  offer_recalculation (self, _ ("The calculation was stopped. Cells in grey are out of date."));
}

static void
on_calculation_failed (WsWindow *self, const GError *error)
{
  g_autofree char *message = g_strdup_printf (_ ("The calculation failed: %s"), error->message);

  offer_recalculation (self, message);
}

static void
on_recovery_failed (WsWindow *self, const GError *error)
{
  ws_banner_set_message (self->recovery_banner, error->message);
}

static void
on_edited (WsWindow *self)
{
  ws_window_update_actions (self);
  ws_window_update_format (self);
}

static void
on_go_to (WsWindow *self, const WsArea *area)
{
  if (area != NULL)
    ws_grid_go_to (self->grid, *area);
  else
    gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

void
ws_window_focus_grid (WsWindow *self)
{
  if (self->document != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

/* GTK would leave the keyboard on a menu's button. The item's action comes later, and may take it.
 */
static void
return_focus_from_menus (WsWindow *self, GtkWidget *widget)
{
  if (GTK_IS_MENU_BUTTON (widget)) {
    g_signal_connect_object (gtk_menu_button_get_popover (GTK_MENU_BUTTON (widget)), "closed",
                             G_CALLBACK (ws_window_focus_grid), self, G_CONNECT_SWAPPED);
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    return_focus_from_menus (self, child);
}

static void
forget_document (WsWindow *self)
{
  if (self->document == NULL)
    return;
  ws_job_bar_stop (self->calculation_bar);
  ws_job_bar_stop (self->edit_bar);
  ws_window_cancel_edits (self);
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_signal_handlers_disconnect_by_data (ws_window_get_model (self), self);
  ws_model_cancel (ws_window_get_model (self));
  g_clear_object (&self->document);
}

void
ws_window_set_document (WsWindow *self, WsDocument *document)
{
  WsModel *model = ws_document_get_model (document);

  forget_document (self);
  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "notify", G_CALLBACK (update_title), self);
  g_signal_connect_swapped (document, "recovery-failed", G_CALLBACK (on_recovery_failed), self);
  g_signal_connect_swapped (model, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (model, "phase-changed", G_CALLBACK (on_phase_changed), self);
  g_signal_connect_swapped (model, "failed", G_CALLBACK (on_calculation_failed), self);

  ws_window_watch_edits (self);
  ws_editor_set_document (self->editor, document);
  ws_find_bar_set_document (self->find_bar, document);
  ws_grid_set_document (self->grid, document);
  ws_chart_pane_set_document (self->chart_pane, document);
  ws_status_bar_set_document (self->status_bar, document, ws_window_get_selection (self));
  ws_panel_set_model (self->panel, model);
  ws_precision_banner_set_model (self->precision_banner, model);
  ws_slider_bar_set_document (self->slider_bar, document);
  ws_window_show_notices (self);
  update_title (self);
  on_edited (self);
  on_phase_changed (self);

  gtk_widget_set_visible (self->panel_button, TRUE);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->flap));
  gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

static double
get_job_progress (gpointer progress)
{
  return ws_progress_get (progress);
}

static void
on_job_cancelled (WsWindow *self)
{
  g_cancellable_cancel (self->job.cancellable);
}

void
ws_window_begin_job (WsWindow *self, WsJobKind kind, const char *title)
{
  self->job = (WsJob){ kind, g_cancellable_new (), ws_progress_new () };
  ws_job_bar_start (self->file_bar, title, get_job_progress, self->job.progress);
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), kind != WS_JOB_READING);
  ws_window_update_actions (self);
}

void
ws_window_end_job (WsWindow *self)
{
  gboolean was_reading = self->job.kind == WS_JOB_READING;

  ws_job_bar_stop (self->file_bar);
  self->job.kind = WS_JOB_NONE;
  g_clear_object (&self->job.cancellable);
  g_clear_pointer (&self->job.progress, ws_progress_unref);
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), TRUE);
  ws_window_update_actions (self);
  if (was_reading && self->document != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

gboolean
ws_window_has_file (WsWindow *self, GFile *file)
{
  GFile *own = self->document != NULL ? ws_document_get_file (self->document) : NULL;

  if (own == NULL && self->job.kind != WS_JOB_NONE)
    own = self->target;
  return own != NULL && g_file_equal (own, file);
}

gboolean
ws_window_is_vacant (WsWindow *self)
{
  if (self->job.kind != WS_JOB_NONE || ws_editor_is_editing (self->editor))
    return FALSE;
  return self->document == NULL || (ws_document_get_file (self->document) == NULL &&
                                    !ws_model_is_editing (ws_window_get_model (self)) &&
                                    !ws_document_get_modified (self->document) &&
                                    ws_sheet_get_n_rows (ws_window_get_sheet (self)) == 0);
}

static void
show_crash (WsBanner *banner, WsDeviceList *devices)
{
  ws_banner_set_message (banner, ws_device_list_get_crash (devices));
  ws_banner_add_button (banner, _ ("Try Again"), "app.test-devices");
}

void
ws_window_set_devices (WsWindow *self, WsDeviceList *devices)
{
  g_signal_connect_object (devices, "crash-changed", G_CALLBACK (show_crash), self->crash_banner,
                           G_CONNECT_SWAPPED);
  show_crash (self->crash_banner, devices);
  ws_panel_set_devices (self->panel, devices);
}

static void
ws_window_dispose (GObject *object)
{
  WsWindow *self = WS_WINDOW (object);

  forget_document (self);
  g_clear_object (&self->chooser);
  g_clear_object (&self->target);
  g_clear_pointer (&self->recoveries, g_ptr_array_unref);
  G_OBJECT_CLASS (ws_window_parent_class)->dispose (object);
}

static void
ws_window_finalize (GObject *object)
{
  WsWindow *self = WS_WINDOW (object);

  g_object_unref (self->editor);
  g_clear_object (&self->settings);
  g_object_unref (self->format_actions);
  G_OBJECT_CLASS (ws_window_parent_class)->finalize (object);
}

static void
bind_template (GtkWidgetClass *widget_class)
{
  g_type_ensure (WS_TYPE_BANNER);
  g_type_ensure (WS_TYPE_CHART_PANE);
  g_type_ensure (WS_TYPE_FIND_BAR);
  g_type_ensure (WS_TYPE_FORMAT_BAR);
  g_type_ensure (WS_TYPE_FORMULA_BAR);
  g_type_ensure (WS_TYPE_GRID);
  g_type_ensure (WS_TYPE_JOB_BAR);
  g_type_ensure (WS_TYPE_PANEL);
  g_type_ensure (WS_TYPE_SLIDER_BAR);
  g_type_ensure (WS_TYPE_START_PAGE);
  g_type_ensure (WS_TYPE_PRECISION_BANNER);
  g_type_ensure (WS_TYPE_TOOLBAR);
  g_type_ensure (WS_TYPE_STATUS_BAR);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, WsWindow, title);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, flap);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, panel_button);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, toolbar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, crash_banner);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, recovery_banner);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, sidecar_banner);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, notice_banner);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, calculation_banner);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, precision_banner);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, calculation_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, edit_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, file_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, find_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, formula_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, grid);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, format_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, chart_pane);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, panel);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, slider_bar);
  gtk_widget_class_bind_template_child (widget_class, WsWindow, start_page);
  gtk_widget_class_bind_template_callback (widget_class, ws_window_open_example);
  gtk_widget_class_bind_template_callback (widget_class, ws_window_open_recent);
  gtk_widget_class_bind_template_callback (widget_class, ws_window_show_slider_error);
  gtk_widget_class_bind_template_callback (widget_class, on_calculation_cancelled);
  gtk_widget_class_bind_template_callback (widget_class, on_job_cancelled);
  gtk_widget_class_bind_template_callback (widget_class, on_go_to);
  gtk_widget_class_bind_template_callback (widget_class, ws_window_show_toast);
  gtk_widget_class_bind_template_callback (widget_class, ws_window_cancel_edits);
}

static void
ws_window_class_init (WsWindowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ws_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = ws_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = ws_window_close_request;

  bind_template (GTK_WIDGET_CLASS (klass));
  ws_window_install_actions (GTK_WIDGET_CLASS (klass));
}

static void
ws_window_init (WsWindow *self)
{
  g_autoptr (GPropertyAction) show_panel = NULL;

  self->editor = ws_editor_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->editor, "apply", G_CALLBACK (ws_window_apply), self,
                           G_CONNECT_SWAPPED);
  ws_grid_set_editor (self->grid, self->editor);
  ws_formula_bar_set_editor (self->formula_bar, self->editor);
  ws_window_connect_find_bar (self);
  return_focus_from_menus (self, self->toolbar);
  return_focus_from_menus (self, self->menu_button);
  g_signal_connect_object (ws_window_get_selection (self), "changed",
                           G_CALLBACK (ws_window_update_format), self, G_CONNECT_SWAPPED);

  g_object_bind_property (self, "title", self->title, "title", G_BINDING_DEFAULT);
  gtk_window_set_title (GTK_WINDOW (self), _ ("Warpsheet"));
  gtk_widget_set_visible (self->panel_button, FALSE);

  show_panel = g_property_action_new ("show-panel", self->flap, "reveal-flap");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (show_panel));
  ws_window_accept_drops (self);
  ws_window_add_format_actions (self);
  ws_window_update_actions (self);
}
