/* Complete results, for those who read every row. */

#include "model/model-private.h"

typedef struct {
  guint64 n_edits;
  GSource *cancelled;
} Fetch;

typedef struct {
  WsQuery kind;
  gpointer question;
  WsResults *results;
} Query;

static GTask *
take_fetch (WsModel *self, guint index)
{
  GTask *task = g_ptr_array_steal_index (self->fetches, index);

  g_source_destroy (((Fetch *) g_task_get_task_data (task))->cancelled);
  return task;
}

static gboolean
is_exact (GTask *fetch)
{
  return g_task_get_source_tag (fetch) != ws_model_glance_async;
}

gboolean
ws_model_wants_exact (WsModel *self)
{
  for (guint i = 0; i < self->fetches->len; i++) {
    if (is_exact (self->fetches->pdata[i]))
      return TRUE;
  }
  return FALSE;
}

static gboolean
can_answer (WsModel *self, GTask *fetch)
{
  return ws_results_has_rows (self->results, WS_ALL_ROWS) &&
         !(is_exact (fetch) && ws_results_get_report (self->results)->approximate);
}

/* Their callbacks may start other fetches, so each pass looks afresh. */
void
ws_model_answer_fetches (WsModel *self, guint64 n_edits, const GError *error)
{
  while (self->fetches->len > 0 &&
         ((Fetch *) g_task_get_task_data (self->fetches->pdata[0]))->n_edits <= n_edits &&
         (error != NULL || can_answer (self, self->fetches->pdata[0]))) {
    g_autoptr (GTask) task = take_fetch (self, 0);

    if (error != NULL)
      g_task_return_error (task, g_error_copy (error));
    else
      g_task_return_pointer (task, ws_results_ref (self->results),
                             (GDestroyNotify) ws_results_unref);
  }
}

static gboolean
on_fetch_cancelled (GCancellable *cancellable, gpointer task)
{
  WsModel *self = g_task_get_source_object (task);
  guint index;

  if (g_ptr_array_find (self->fetches, task, &index)) {
    g_autoptr (GTask) taken = take_fetch (self, index);

    g_task_return_error_if_cancelled (taken);
  }
  return G_SOURCE_REMOVE;
}

static void
fetch_free (gpointer data)
{
  g_source_unref (((Fetch *) data)->cancelled);
  g_free (data);
}

void
ws_model_start_fetch (WsModel *self, GTask *task)
{
  Fetch *fetch = g_new (Fetch, 1);

  *fetch = (Fetch){ self->n_edits, g_cancellable_source_new (g_task_get_cancellable (task)) };
  g_task_set_task_data (task, fetch, fetch_free);
  g_task_attach_source (task, fetch->cancelled, G_SOURCE_FUNC (on_fetch_cancelled));
  g_ptr_array_add (self->fetches, task);
  self->stopped = FALSE;
  ws_model_schedule (self);
}

void
ws_model_fetch_async (WsModel *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_source_tag (task, ws_model_fetch_async);
  ws_model_fetch_after_edits (self, task);
}

WsResults *
ws_model_fetch_finish (WsModel *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
query_free (gpointer data)
{
  Query *query = data;

  if (query->kind.free_question != NULL)
    query->kind.free_question (query->question);
  g_clear_pointer (&query->results, ws_results_unref);
  g_free (query);
}

static void
query_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Query *query = data;
  GError *error = NULL;
  gpointer answer = query->kind.run (query->results, query->question, cancellable, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, answer, query->kind.free_answer);
}

static void
on_query_fetched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Query *query = g_task_get_task_data (task);
  GError *error = NULL;

  query->results = ws_model_fetch_finish (WS_MODEL (source), result, &error);
  if (query->results == NULL)
    g_task_return_error (task, error);
  else
    g_task_run_in_thread (task, query_in_thread);
}

/* Takes `task`. `tag` tells the kind of its fetch. */
static void
start_query (WsModel *self, const WsQuery *kind, gpointer question, GTask *task, gpointer tag)
{
  GTask *fetch = g_task_new (self, g_task_get_cancellable (task), on_query_fetched, task);
  Query *query = g_new (Query, 1);

  *query = (Query){ *kind, question, NULL };
  g_task_set_source_tag (fetch, tag);
  g_task_set_task_data (task, query, query_free);
  ws_model_fetch_after_edits (self, fetch);
}

void
ws_model_query_async (WsModel *self, const WsQuery *kind, gpointer question,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  start_query (self, kind, question, g_task_new (self, cancellable, callback, user_data),
               ws_model_query_async);
}

void
ws_model_glance_async (WsModel *self, const WsQuery *kind, gpointer question,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  start_query (self, kind, question, g_task_new (self, cancellable, callback, user_data),
               ws_model_glance_async);
}

gpointer
ws_model_query_finish (WsModel *self, GAsyncResult *result, const WsResults **results,
                       GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);
  if (results != NULL)
    *results = ((Query *) g_task_get_task_data (G_TASK (result)))->results;
  return g_task_propagate_pointer (G_TASK (result), error);
}
