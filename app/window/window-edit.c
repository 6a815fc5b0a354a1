/* Edits that may take long. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

typedef struct {
  WsWindow *window;
  WsEditDoneFunc on_done;
  gpointer data;
} Pending;

static void
on_edit_failed (WsWindow *self, const GError *error)
{
  ws_window_show_error (self, _ ("Could Not Change the Cells"), error);
}

static void
on_edit_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Pending *pending = user_data;
  g_autoptr (WsWindow) self = pending->window;
  g_autoptr (GError) error = NULL;

  if (self->document == NULL || ws_window_get_model (self) != WS_MODEL (source))
    return;
  if (!ws_model_edit_finish (WS_MODEL (source), result, &error))
    on_edit_failed (self, error);
  else if (pending->on_done != NULL)
    pending->on_done (self, pending->data);
}

static Pending *
begin_edit (WsWindow *self, const char *title, WsEditDoneFunc on_done, gpointer data)
{
  Pending pending = { g_object_ref (self), on_done, data };

  if (self->edits == NULL)
    self->edits = g_cancellable_new ();
  if (!ws_model_is_editing (ws_window_get_model (self)))
    self->edit_title = title;
  return g_memdup2 (&pending, sizeof pending);
}

void
ws_window_apply (WsWindow *self, GVariant *command)
{
  Pending *pending = begin_edit (self, NULL, NULL, NULL);

  ws_model_apply_async (ws_window_get_model (self), command, self->edits, on_edit_ended, pending);
}

void
ws_window_edit (WsWindow *self, const char *title, const WsEdit *edit, WsEditDoneFunc on_done)
{
  Pending *pending = begin_edit (self, title, on_done, edit->data);

  ws_model_edit_async (ws_window_get_model (self), edit, self->edits, on_edit_ended, pending);
}

void
ws_window_cancel_edits (WsWindow *self)
{
  g_cancellable_cancel (self->edits);
  g_clear_object (&self->edits);
}

static double
get_unknown_progress (gpointer unused)
{
  return 0;
}

static void
on_queue_changed (WsWindow *self)
{
  ws_window_update_actions (self);
  if (ws_model_is_editing (ws_window_get_model (self))) {
    ws_job_bar_start (self->edit_bar,
                      self->edit_title != NULL ? self->edit_title : _ ("Changing the cells…"),
                      get_unknown_progress, NULL);
  } else {
    self->edit_title = NULL;
    ws_job_bar_stop (self->edit_bar);
  }
}

void
ws_window_watch_edits (WsWindow *self)
{
  WsModel *model = ws_window_get_model (self);

  g_signal_connect_swapped (model, "queue-changed", G_CALLBACK (on_queue_changed), self);
  g_signal_connect_swapped (model, "edit-failed", G_CALLBACK (on_edit_failed), self);
  on_queue_changed (self);
}

static void
on_toast_dismissed (WsModel *model, AdwToast *toast)
{
  g_signal_handlers_disconnect_by_data (model, toast);
}

void
ws_window_show_undo_toast (WsWindow *self, const char *text)
{
  WsModel *model = ws_window_get_model (self);
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  /* With more edits queued, the button would undo another. */
  if (!ws_model_is_editing (model)) {
    adw_toast_set_button_label (toast, _ ("_Undo"));
    adw_toast_set_action_name (toast, "win.undo");
    g_signal_connect_object (model, "edited", G_CALLBACK (adw_toast_dismiss), toast,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), model,
                             G_CONNECT_SWAPPED);
  }
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (self->toasts, toast);
}
