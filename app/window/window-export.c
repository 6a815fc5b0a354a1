/* Writing the visible rows to another file. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

static void
on_exported (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autofree char *name = ws_file_get_display_name (self->target);
  g_autofree char *message = g_strdup_printf (_ ("Exported to “%s”"), name);
  gboolean closes = self->close_after_job;
  g_autoptr (GError) error = NULL;

  self->close_after_job = FALSE;
  ws_window_end_job (self);
  if (!ws_document_export_finish (WS_DOCUMENT (source), result, &error))
    ws_window_show_error (self, _ ("Could Not Export the Rows"), error);
  else if (closes)
    gtk_window_close (GTK_WINDOW (self));
  else
    ws_window_show_toast (self, message);
}

static void
on_file_chosen (WsWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;
  g_autofree char *name = ws_file_get_display_name (file);
  g_autofree char *title = g_strdup_printf (_ ("Exporting to “%s”…"), name);

  if (file == NULL || self->job.kind != WS_JOB_NONE)
    return;
  g_set_object (&self->target, file);
  ws_window_begin_job (self, WS_JOB_SAVING, title);
  ws_document_export_async (self->document, file, self->job.progress, self->job.cancellable,
                            on_exported, g_object_ref (self));
}

static char *
suggest_name (GFile *file)
{
  g_autofree char *name = ws_file_get_display_name (file);
  char *dot = strrchr (name, '.');

  if (dot != NULL)
    *dot = '\0';
  /* Translators: a file's name and its extension, for an export of the visible rows. */
  return g_strdup_printf (_ ("%s (visible rows).%s"), name, dot != NULL ? dot + 1 : "csv");
}

void
ws_window_export_visible (WsWindow *self)
{
  GFile *file = ws_document_get_file (self->document);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *name = suggest_name (file);
  GtkFileChooser *chooser;

  if (!ws_editor_commit (self->editor))
    return;
  chooser = ws_window_create_chooser (self, _ ("Export Visible Rows"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                      on_file_chosen);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
