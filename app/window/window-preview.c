/* The first rows of a file that is still being opened. They can be scrolled, and nothing else. */

#include "app/window/window-private.h"

static void
set_previewing (WsWindow *self, gboolean previewing)
{
  self->previewing = previewing;
  gtk_widget_set_can_focus (GTK_WIDGET (self->pages), !previewing);
  gtk_widget_set_can_target (GTK_WIDGET (self->grid), !previewing);
  gtk_widget_set_sensitive (GTK_WIDGET (self->formula_bar), !previewing);
  gtk_widget_set_sensitive (GTK_WIDGET (self->panel), !previewing);
  gtk_widget_set_opacity (GTK_WIDGET (self->status_bar), previewing ? 0 : 1);
}

static void
show_cells (WsWindow *self, WsDocument *document)
{
  ws_editor_set_document (self->editor, document);
  ws_grid_set_document (self->grid, document);
}

static void
on_previewed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autoptr (WsDocument) preview = ws_document_preview_finish (result);

  /* The end of the job cancels it. */
  if (preview == NULL || gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;
  show_cells (self, preview);
  set_previewing (self, TRUE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), TRUE);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->flap));

  /* Else an early Enter would press a button of the header bar. */
  gtk_root_set_focus (GTK_ROOT (self), NULL);
}

void
ws_window_begin_preview (WsWindow *self, GFile *file, const WsReadOptions *options)
{
  ws_document_preview_async (file, options, self->job.cancellable, on_previewed,
                             g_object_ref (self));
}

void
ws_window_end_preview (WsWindow *self)
{
  g_cancellable_cancel (self->job.cancellable);
  if (!self->previewing || gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;
  set_previewing (self, FALSE);
  if (self->document != NULL)
    show_cells (self, self->document);
  else
    gtk_stack_set_visible_child (self->pages,
                                 gtk_widget_get_first_child (GTK_WIDGET (self->pages)));
}
