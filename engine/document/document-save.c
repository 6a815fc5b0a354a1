/* Saves and exports, which wait in one queue: each for those before it, for the edits and for the
 * results that it writes. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/document-private.h"
#include "document/save.h"
#include "calc/result-cells.h"

typedef struct {
  GFile *file;
  WsSaveFlags flags;
  gboolean is_export;
  WsProgress *progress;

  /* Taken when its turn comes. */
  gboolean in_fields, spares_sidecar;
  GFile *own_file; /* the document's, or NULL */
  WsSource *source;
  WsSidecar *base;
  WsWorkbook *workbook;
  WsSheet *sheet; /* its main one */
  WsResults *results;
  char *stamp;
} Save;

static void
save_free (gpointer data)
{
  Save *save = data;

  g_object_unref (save->file);
  g_clear_object (&save->own_file);
  g_clear_pointer (&save->progress, ws_progress_unref);
  g_clear_pointer (&save->source, ws_source_unref);
  g_clear_pointer (&save->base, ws_sidecar_unref);
  g_clear_pointer (&save->workbook, ws_workbook_unref);
  g_clear_pointer (&save->results, ws_results_unref);
  g_free (save->stamp);
  g_free (save);
}

static void
export_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Save *save = data;
  WsWriteRequest request = { WS_WRITE_VALUES, save->source, save->sheet, save->results,
                             .skipped = ws_sheet_get_hidden (save->sheet) };
  GError *error = NULL;

  if (ws_export (&request, save->file, save->own_file, save->progress, cancellable, &error))
    g_task_return_pointer (task, NULL, NULL);
  else
    g_task_return_error (task, error);
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Save *save = data;
  g_autoptr (WsSidecar) sidecar = ws_sidecar_describe (save->workbook, save->results, save->source,
                                                       save->base, !save->in_fields);
  WsSaveRequest request = {
    .write = { .mode = save->in_fields ? WS_WRITE_FORMULAS : WS_WRITE_VALUES,
               .source = save->source,
               .sheet = save->sheet,
               .results = save->results },
    .file = save->file,
    .stamp = save->stamp,
    .sidecar = sidecar,
    .spare_sidecar = save->spares_sidecar,
    .can_do_without_sidecar = (save->flags & WS_SAVE_FORMULAS_IN_FIELDS) != 0,
  };
  GError *error = NULL;
  char *stamp;

  stamp = ws_save (&request, save->progress, cancellable, &error);
  if (stamp != NULL)
    g_task_return_pointer (task, stamp, g_free);
  else
    g_task_return_error (task, error);
}

static void begin_first (WsDocument *self);

/* Takes `error`, which is NULL for success. */
static void
end_first (WsDocument *self, GError *error)
{
  g_autoptr (GTask) task = g_queue_pop_head (&self->saves);

  if (!g_queue_is_empty (&self->saves))
    begin_first (self);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer self)
{
  const Save *save = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;
  g_autofree char *stamp = g_task_propagate_pointer (G_TASK (result), &error);

  if (stamp != NULL)
    ws_document_mark_saved (self, save->workbook, save->file, stamp, save->in_fields);
  end_first (self, error);
}

static void
write_first (WsDocument *self, WsWorkbook *workbook)
{
  GTask *task = g_queue_peek_head (&self->saves);
  Save *save = g_task_get_task_data (task);
  g_autoptr (GTask) writing = g_task_new (NULL, g_task_get_cancellable (task), on_written, self);
  gboolean is_own_file = self->draft.file != NULL && g_file_equal (self->draft.file, save->file);

  g_set_object (&save->own_file, self->draft.file);
  save->source = ws_source_ref (self->source);
  save->base = ws_sidecar_ref (self->draft.base);
  save->workbook = ws_workbook_ref (workbook);
  save->sheet = ws_workbook_get_sheet (workbook, WS_MAIN_SHEET);
  save->spares_sidecar = is_own_file && self->draft.spares_sidecar;
  if (is_own_file && !(save->flags & WS_SAVE_OVERWRITE))
    save->stamp = g_strdup (self->draft.stamp);

  /* A cancel that comes after the rename must not make a saved file look unsaved. */
  g_task_set_check_cancellable (writing, FALSE);
  g_task_set_task_data (writing, save, NULL);
  g_task_run_in_thread (writing, save->is_export ? export_in_thread : save_in_thread);
}

static void
on_fetched (GObject *model, GAsyncResult *result, gpointer user_data)
{
  WsDocument *self = user_data;
  Save *save = g_task_get_task_data (g_queue_peek_head (&self->saves));
  GError *error = NULL;

  save->results = ws_model_fetch_finish (WS_MODEL (model), result, &error);
  if (save->results != NULL) {
    write_first (self, ws_results_get_workbook (save->results));
  } else {
    ws_prefix_file_error (
        &error, save->is_export ? _ ("Cannot export to “%s”: ") : _ ("Cannot save “%s”: "),
        save->file);
    end_first (self, error);
  }
}

static void
save_first (WsDocument *self)
{
  GTask *task = g_queue_peek_head (&self->saves);
  Save *save = g_task_get_task_data (task);
  WsSheet *sheet = ws_model_get_sheet (self->model);

  save->in_fields = (save->flags & WS_SAVE_FORMULAS_IN_FIELDS) ||
                    (self->draft.formulas_in_fields && !(save->flags & WS_SAVE_FORMULAS_BESIDE));
  if (!ws_sheet_has_formulas (sheet) || (save->in_fields && !self->draft.base->choices.no_formulas))
    write_first (self, ws_model_get_workbook (self->model));
  else if (!save->in_fields)
    ws_model_fetch_async (self->model, g_task_get_cancellable (task), on_fetched, self);
  else
    end_first (self, g_error_new_literal (G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                                          _ ("Formulas cannot be saved in the fields of a file "
                                             "whose fields are read without formulas")));
}

static GVariant *
make_no_command (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
                 GError **error)
{
  return NULL;
}

static void
on_edits_done (GObject *model, GAsyncResult *result, gpointer self)
{
  GError *error = NULL;

  if (ws_model_edit_finish (WS_MODEL (model), result, &error))
    save_first (self);
  else
    end_first (self, error);
}

/* Edits that were asked for before the save belong in the file, so it takes a place behind them. */
static void
begin_first (WsDocument *self)
{
  if (ws_model_is_editing (self->model))
    ws_model_edit_async (self->model, &(WsEdit){ .make_command = make_no_command },
                         g_task_get_cancellable (g_queue_peek_head (&self->saves)), on_edits_done,
                         self);
  else
    save_first (self);
}

static void
enqueue (WsDocument *self, Save save, GCancellable *cancellable, GAsyncReadyCallback callback,
         gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_object_ref (save.file);
  if (save.progress != NULL)
    ws_progress_ref (save.progress);
  g_task_set_task_data (task, g_memdup2 (&save, sizeof save), save_free);
  g_task_set_check_cancellable (task, FALSE);
  g_queue_push_tail (&self->saves, task);
  if (self->saves.length == 1)
    begin_first (self);
}

void
ws_document_save_async (WsDocument *self, GFile *file, WsSaveFlags flags, WsProgress *progress,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  enqueue (self, (Save){ file, flags, .progress = progress }, cancellable, callback, user_data);
}

void
ws_document_export_async (WsDocument *self, GFile *file, WsProgress *progress,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  enqueue (self, (Save){ file, WS_SAVE_FORMULAS_BESIDE, .is_export = TRUE, .progress = progress },
           cancellable, callback, user_data);
}

gboolean
ws_document_save_finish (WsDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gboolean
ws_document_export_finish (WsDocument *self, GAsyncResult *result, GError **error)
{
  return ws_document_save_finish (self, result, error);
}
