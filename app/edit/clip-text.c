#include "config.h"

#include "app/edit/clip-text.h"

#include <glib/gi18n.h>

#define PIECE_BYTES (1 << 18)
#define MAX_GIGABYTES 1
#define GIGABYTE 1000000000

static void
read_in_thread (GTask *task, gpointer clipboard, gpointer stream, GCancellable *cancellable)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *piece = g_malloc (PIECE_BYTES);
  GError *error = NULL;
  gssize size;

  while ((size = g_input_stream_read (stream, piece, PIECE_BYTES, cancellable, &error)) > 0 &&
         text->len + size <= (gsize) MAX_GIGABYTES * GIGABYTE)
    g_string_append_len (text, piece, size);
  if (size < 0)
    g_task_return_error (task, error);
  else if (size > 0)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                             _ ("No more than %d GB of text can be pasted at once"), MAX_GIGABYTES);
  else
    g_task_return_pointer (task, g_string_free (g_steal_pointer (&text), FALSE), g_free);
}

static void
on_opened (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;
  GInputStream *stream =
      gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, &error);

  if (stream == NULL) {
    g_task_return_error (task, error);
    return;
  }
  g_task_set_task_data (task, stream, g_object_unref);
  g_task_run_in_thread (task, read_in_thread);
}

void
ws_clip_text_read_async (GdkClipboard *clipboard, GAsyncReadyCallback callback, gpointer user_data)
{
  gdk_clipboard_read_async (
      clipboard, (const char *[]){ "text/plain;charset=utf-8", "text/plain", NULL },
      G_PRIORITY_DEFAULT, NULL, on_opened, g_task_new (clipboard, NULL, callback, user_data));
}

char *
ws_clip_text_read_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
