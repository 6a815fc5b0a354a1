/* Text from the clipboard. It is read in a worker, as gdk_clipboard_read_text_async() would hold
 * the main loop up for half a second to copy ten million rows. */

#pragma once

#include <gtk/gtk.h>

/* It is not checked to be UTF-8. With no text there, it fails with G_IO_ERROR_NOT_SUPPORTED or
 * G_IO_ERROR_NOT_FOUND. */
void ws_clip_text_read_async (GdkClipboard *clipboard, GAsyncReadyCallback callback,
                              gpointer user_data);
char *ws_clip_text_read_finish (GAsyncResult *result, GError **error);
