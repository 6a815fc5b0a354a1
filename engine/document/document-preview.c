/* A document made of the start of a file. */

#include "document/document-private.h"
#include "document/load-private.h"

/* A smaller file opens about as soon as its preview would. */
#define MIN_FILE_BYTES (2 << 20)
#define PREVIEW_BYTES (256 << 10)

/* A line may end inside quotes, so that the text up to it does not read. */
#define MAX_ENDS_TRIED 8

static GBytes *
read_start (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::size,standard::type",
                                                  G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  g_autoptr (GFileInputStream) stream = NULL;

  /* Reading a pipe would take the bytes from the real opening. */
  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
      g_file_info_get_size (info) < MIN_FILE_BYTES)
    return NULL;
  stream = g_file_read (file, cancellable, NULL);
  if (stream == NULL)
    return NULL;
  return g_input_stream_read_bytes (G_INPUT_STREAM (stream), PREVIEW_BYTES, cancellable, NULL);
}

static WsLoaded *
load_whole_lines (GBytes *start, WsSidecar *choices, GCancellable *cancellable)
{
  gsize length;
  const char *text = g_bytes_get_data (start, &length);
  WsLoaded *loaded = NULL;

  for (int n_tried = 0; loaded == NULL && n_tried < MAX_ENDS_TRIED && length-- > 0;) {
    g_autoptr (GBytes) lines = NULL;

    if (text[length] != '\n' && text[length] != '\r')
      continue;
    lines = g_string_free_to_bytes (g_string_new_len (text, (gssize) length));
    loaded = ws_load_as (lines, choices, NULL, cancellable, NULL);
    n_tried++;
  }
  return loaded;
}

static void
preview_in_thread (GTask *task, gpointer file, gpointer choices, GCancellable *cancellable)
{
  g_autoptr (GBytes) start = read_start (file, cancellable);

  g_task_return_pointer (task,
                         start != NULL ? load_whole_lines (start, choices, cancellable) : NULL,
                         (GDestroyNotify) ws_loaded_free);
}

void
ws_document_preview_async (GFile *file, const WsReadOptions *options, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (file, cancellable, callback, user_data);
  WsSidecar *choices = ws_sidecar_new ();

  if (options != NULL)
    ws_sidecar_add_choices (choices, options);
  ws_sidecar_add_choices (choices, &(WsReadOptions){ .no_formulas = TRUE });
  g_task_set_task_data (task, choices, (GDestroyNotify) ws_sidecar_unref);
  g_task_run_in_thread (task, preview_in_thread);
}

WsDocument *
ws_document_preview_finish (GAsyncResult *result)
{
  g_autoptr (WsLoaded) loaded = g_task_propagate_pointer (G_TASK (result), NULL);
  WsDraft draft = { 0 };

  if (loaded == NULL)
    return NULL;
  draft.bytes = ws_source_get_bytes (loaded->source);
  draft.base = loaded->sidecar;
  return ws_document_new_from (loaded, &draft, loaded->workbook);
}
