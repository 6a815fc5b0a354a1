#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/replacement.h"
#include "document/document-private.h"
#include "formats/csv/writer.h"

typedef struct {
  GFile *file;
  GFile *own_file; /* the document's, or NULL */
  WsSource *source;
  WsProgress *progress;
  WsResults *results;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_object_unref (export->file);
  g_clear_object (&export->own_file);
  ws_source_unref (export->source);
  g_clear_pointer (&export->progress, ws_progress_unref);
  g_clear_pointer (&export->results, ws_results_unref);
  g_free (export);
}

/* The same under any name or link; NULL if the file does not exist. */
static char *
identify (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

static gboolean
check_not_own_file (const Export *export, GError **error)
{
  g_autofree char *own = export->own_file != NULL ? identify (export->own_file) : NULL;
  g_autofree char *target = identify (export->file);

  if (own == NULL || g_strcmp0 (own, target) != 0)
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_EXISTS,
      _ ("It is the open file, which would lose its hidden rows and its formulas"));
  return FALSE;
}

static gboolean
write_visible (const Export *export, GCancellable *cancellable, GError **error)
{
  WsSheet *sheet = ws_results_get_sheet (export->results);
  WsWriteRequest request = {
    .mode = WS_WRITE_VALUES,
    .source = export->source,
    .sheet = sheet,
    .results = export->results,
    .skipped = ws_sheet_get_hidden (sheet),
  };
  g_autoptr (WsReplacement) replacement = ws_replacement_new (export->file, error);

  return replacement != NULL &&
         ws_write_sheet (&request, ws_replacement_get_stream (replacement), NULL, export->progress,
                         cancellable, error) &&
         ws_replacement_sync (replacement, error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         ws_replacement_commit (replacement, error);
}

static void
fail (GTask *task, GError *error)
{
  const Export *export = g_task_get_task_data (task);

  ws_prefix_file_error (&error, _ ("Cannot export to “%s”: "), export->file);
  g_task_return_error (task, error);
}

static void
export_in_thread (GTask *task, gpointer source, gpointer export, GCancellable *cancellable)
{
  GError *error = NULL;

  if (check_not_own_file (export, &error) && write_visible (export, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    fail (task, error);
}

/* The writing has a task of its own, so that no worker lets go of the document last. */
static void
on_exported (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_fetched (GObject *model, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) writing = user_data;
  Export *export = g_task_get_task_data (writing);
  GError *error = NULL;

  export->results = ws_model_fetch_finish (WS_MODEL (model), result, &error);
  if (export->results != NULL)
    g_task_run_in_thread (writing, export_in_thread);
  else
    fail (writing, error);
}

void
ws_document_export_async (WsDocument *self, GFile *file, WsProgress *progress,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  GTask *writing = g_task_new (NULL, cancellable, on_exported, task);
  Export *export = g_new0 (Export, 1);

  export->file = g_object_ref (file);
  g_set_object (&export->own_file, self->draft.file);
  export->source = ws_source_ref (self->source);
  if (progress != NULL)
    export->progress = ws_progress_ref (progress);
  g_task_set_task_data (writing, export, export_free);

  /* A cancel that comes after the rename must not deny a file that was written. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_check_cancellable (writing, FALSE);
  ws_model_fetch_async (self->model, cancellable, on_fetched, writing);
}

gboolean
ws_document_export_finish (WsDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
