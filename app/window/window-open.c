/* How a window comes by its document. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/encodings.h"
#include "app/start/recent-files.h"
#include "app/window/window-private.h"

void
ws_window_new_sheet (WsWindow *self)
{
  g_autoptr (WsDocument) document = ws_document_new ();

  if (self->document != NULL || !ws_window_is_vacant (self))
    self = ws_application_add_window (ws_window_get_application (self));
  ws_window_set_document (self, document);
}

static void
on_files_chosen (WsWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GListModel) files = NULL;

  if (response != GTK_RESPONSE_ACCEPT)
    return;

  files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser));
  for (guint i = 0; i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);

    ws_application_open_file (ws_window_get_application (self), file, self);
  }
}

static gboolean
on_files_dropped (WsWindow *self, const GValue *value)
{
  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    ws_application_open_file (ws_window_get_application (self), link->data, self);
  return TRUE;
}

void
ws_window_accept_drops (WsWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_files_dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
ws_window_choose_files (WsWindow *self)
{
  GtkFileChooser *chooser =
      ws_window_create_chooser (self, _ ("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, on_files_chosen);

  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_encoding_chosen (WsWindow *self, const char *response, AdwMessageDialog *dialog)
{
  GtkDropDown *drop_down = GTK_DROP_DOWN (adw_message_dialog_get_extra_child (dialog));

  if (g_str_equal (response, "open") && ws_window_is_vacant (self))
    ws_window_open (self, self->target,
                    ws_encodings_get_name (gtk_drop_down_get_selected (drop_down)));
}

static void
ask_for_encoding (WsWindow *self, const GError *error)
{
  AdwMessageDialog *dialog =
      ws_window_ask (self, _ ("Choose the File’s Encoding"), error->message, on_encoding_chosen);
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkWidget *drop_down;

  for (guint i = 0; i < ws_encodings_get_count (); i++)
    gtk_string_list_take (names, ws_encodings_describe (i));
  drop_down = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (drop_down), 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (drop_down), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Encoding"), -1);

  adw_message_dialog_set_extra_child (dialog, drop_down);
  adw_message_dialog_add_response (dialog, "open", _ ("_Open"));
  adw_message_dialog_set_response_appearance (dialog, "open", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "open");
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Shows the document that a job has read. FALSE if there is an error to tell. */
static gboolean
finish_reading (WsWindow *self, GAsyncResult *result, GError **error)
{
  g_autoptr (WsDocument) document = ws_document_open_finish (result, error);

  ws_window_end_preview (self);
  ws_window_end_job (self);
  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return TRUE;

  if (document != NULL) {
    ws_window_set_document (self, document);
    ws_recent_files_add (ws_document_get_file (document));
  }
  if (!self->close_after_job)
    return document != NULL;

  self->close_after_job = FALSE;
  gtk_window_close (GTK_WINDOW (self));
  return TRUE;
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autoptr (GError) error = NULL;

  if (finish_reading (self, result, &error))
    return;
  if (g_error_matches (error, WS_ERROR, WS_FAILED_ENCODING))
    ask_for_encoding (self, error);
  else
    ws_window_show_error (self, _ ("Could Not Open the File"), error);
}

void
ws_window_open (WsWindow *self, GFile *file, const char *encoding)
{
  g_autofree char *name = ws_file_get_display_name (file);
  g_autofree char *title = g_strdup_printf (_ ("Opening “%s”…"), name);
  WsReadOptions options = { .encoding = encoding };

  g_set_object (&self->target, file);
  if (self->document != NULL)
    ws_grid_go_to (self->grid, ws_place_area ((WsPlace){ 0, 0 }));
  ws_window_begin_job (self, WS_JOB_READING, title);
  ws_window_begin_preview (self, file, &options);
  ws_document_open_async (file, &options, self->job.progress, self->job.cancellable, on_opened,
                          g_object_ref (self));
}

void
ws_window_open_recent (WsWindow *self, GFile *file)
{
  ws_application_open_file (ws_window_get_application (self), file, self);
}

void
ws_window_show_examples (WsWindow *self)
{
  if (self->document != NULL || !ws_window_is_vacant (self))
    self = ws_application_add_window (ws_window_get_application (self));
  ws_start_page_focus_examples (self->start_page);
}

static void
on_example_opened (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!finish_reading (self, result, &error))
    ws_window_show_error (self, _ ("Could Not Make the Example"), error);
  else if (self->document != NULL)
    ws_panel_choose_best_device (self->panel);
}

void
ws_window_open_example (WsWindow *self, WsExampleKind kind, WsRow n_rows)
{
  g_autofree char *title = g_strdup_printf (_ ("Making “%s”…"), ws_example_get_title (kind));

  g_clear_object (&self->target);
  ws_window_begin_job (self, WS_JOB_READING, title);
  ws_document_open_example_async (kind, n_rows, self->job.progress, self->job.cancellable,
                                  on_example_opened, g_object_ref (self));
}

gboolean
ws_window_begin_rereading (WsWindow *self)
{
  if (self->job.kind != WS_JOB_NONE || !ws_editor_commit (self->editor))
    return FALSE;
  ws_window_begin_job (self, WS_JOB_READING, _ ("Reading the file…"));
  return TRUE;
}

void
ws_window_finish_rereading (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!finish_reading (self, result, &error))
    ws_window_show_error (self, _ ("Could Not Read the File"), error);
}
