/* The ways in which a window tells and asks. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

char *
ws_file_get_display_name (GFile *file)
{
  g_autofree char *name = file != NULL ? g_file_get_basename (file) : NULL;

  return name != NULL ? g_filename_display_name (name) : g_strdup (_ ("Untitled"));
}

void
ws_window_show_toast (WsWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
}

static AdwMessageDialog *
create_dialog (WsWindow *self, const char *heading, const char *body, const char *close_label)
{
  g_autofree char *valid_body = g_utf8_make_valid (body, -1);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, valid_body));

  adw_message_dialog_add_response (dialog, "close", close_label);
  adw_message_dialog_set_default_response (dialog, "close");
  return dialog;
}

void
ws_window_show_error (WsWindow *self, const char *heading, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    gtk_window_present (GTK_WINDOW (create_dialog (self, heading, error->message, _ ("_Close"))));
}

AdwMessageDialog *
ws_window_ask (WsWindow *self, const char *heading, const char *body, WsResponseFunc on_response)
{
  AdwMessageDialog *dialog = create_dialog (self, heading, body, _ ("_Cancel"));

  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), self, G_CONNECT_SWAPPED);
  return dialog;
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (suffixes == NULL)
    gtk_file_filter_add_pattern (filter, "*");
  for (; suffixes != NULL && *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes);
  gtk_file_chooser_add_filter (chooser, filter);
}

GtkFileChooser *
ws_window_create_bare_chooser (WsWindow *self, const char *title, GtkFileChooserAction action,
                               WsChosenFunc on_chosen)
{
  g_clear_object (&self->chooser);
  self->chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, NULL, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect_object (self->chooser, "response", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
  return GTK_FILE_CHOOSER (self->chooser);
}

GtkFileChooser *
ws_window_create_chooser (WsWindow *self, const char *title, GtkFileChooserAction action,
                          WsChosenFunc on_chosen)
{
  static const char *const suffixes[] = { "csv", "tsv", "tab", "psv", "txt", NULL };
  GtkFileChooser *chooser = ws_window_create_bare_chooser (self, title, action, on_chosen);

  add_filter (chooser, _ ("CSV Files"), suffixes);
  add_filter (chooser, _ ("All Files"), NULL);
  return chooser;
}
