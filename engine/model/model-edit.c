/* The history of a model's workbook, and the queue that keeps slow edits in the order they came. */

#include "model/model-private.h"

#define MAX_UNDO_STEPS 1000

/* The worker owns it as much as the queue does, as a cancelled one may still be running. */
typedef struct {
  WsEdit edit;
  WsWorkbook *before, *after;
  WsResults *results;
  GVariant *command;
} Work;

typedef enum {
  STEP_EDIT,
  STEP_AMEND,
  STEP_UNDO,
  STEP_REDO,
} StepKind;

typedef struct {
  StepKind kind;
  GTask *task;      /* its data is a Work; NULL for undo and redo */
  GQueue followers; /* fetches that wait for it */
} Step;

static void start_next (WsModel *self);

static void
remember (WsModel *self, GPtrArray *history)
{
  g_ptr_array_add (history, ws_workbook_ref (self->workbook));
  if (history->len > MAX_UNDO_STEPS)
    g_ptr_array_remove_index (history, 0);
}

static void
travel (WsModel *self, GPtrArray *from, GPtrArray *to)
{
  if (from->len == 0)
    return;
  remember (self, to);
  self->step += to == self->done ? 1 : -1;
  ws_model_move_to (self, g_ptr_array_steal_index (from, from->len - 1), NULL);
}

static WsWorkbook *
get_base (WsModel *self, StepKind kind)
{
  return kind == STEP_AMEND && self->done->len > 0 ? self->done->pdata[self->done->len - 1]
                                                   : self->workbook;
}

/* Takes `workbook`. */
static void
commit (WsModel *self, StepKind kind, WsWorkbook *workbook, GVariant *command)
{
  if (get_base (self, kind) == self->workbook) {
    remember (self, self->done);
    self->step++;
  }
  g_ptr_array_set_size (self->undone, 0);
  ws_model_move_to (self, workbook, command);
}

static void
work_clear (gpointer data)
{
  Work *work = data;

  if (work->edit.free_data != NULL)
    work->edit.free_data (work->edit.data);
  g_clear_pointer (&work->before, ws_workbook_unref);
  g_clear_pointer (&work->after, ws_workbook_unref);
  g_clear_pointer (&work->results, ws_results_unref);
  g_clear_pointer (&work->command, g_variant_unref);
}

static void
work_unref (gpointer work)
{
  g_atomic_rc_box_release_full (work, work_clear);
}

static void
release_followers (WsModel *self, Step *step)
{
  while (!g_queue_is_empty (&step->followers))
    ws_model_start_fetch (self, g_queue_pop_head (&step->followers));
  g_free (step);
}

/* The step stays in the queue while others hear of it, so that what they do in answer comes after
 * all that is waiting. Takes `error`. */
static void
end_step (WsModel *self, GError *error)
{
  Step *step = g_queue_peek_head (&self->queue);
  g_autoptr (GTask) task = step->task;
  Work *work = g_task_get_task_data (task);

  if (error == NULL && work->after != NULL)
    commit (self, step->kind, g_steal_pointer (&work->after), work->command);
  release_followers (self, g_queue_pop_head (&self->queue));
  start_next (self);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
edit_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;
  GError *error = NULL;

  if (work->edit.make_command != NULL) {
    GVariant *command =
        work->edit.make_command (ws_workbook_get_sheet (work->before, WS_MAIN_SHEET), work->results,
                                 work->edit.data, cancellable, &error);

    work->command = command != NULL ? g_variant_take_ref (command) : NULL;
  }
  if (work->command != NULL && !g_cancellable_is_cancelled (cancellable))
    work->after = ws_workbook_apply (work->before, work->command, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer self)
{
  GError *error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  end_step (self, error);
}

static void
start_worker (WsModel *self)
{
  const Step *step = g_queue_peek_head (&self->queue);
  Work *work = g_task_get_task_data (step->task);
  g_autoptr (GTask) task = g_task_new (NULL, g_task_get_cancellable (step->task), on_worked, self);

  work->before = ws_workbook_ref (get_base (self, step->kind));
  g_task_set_task_data (task, g_atomic_rc_box_acquire (work), work_unref);
  g_task_set_return_on_cancel (task, TRUE);
  g_task_run_in_thread (task, edit_in_thread);
}

static void
on_fetched (GObject *source, GAsyncResult *result, gpointer data)
{
  Work *work = data;
  GError *error = NULL;

  work->results = ws_model_fetch_finish (WS_MODEL (source), result, &error);
  if (work->results != NULL)
    start_worker (WS_MODEL (source));
  else
    end_step (WS_MODEL (source), error);
}

static void
start_next (WsModel *self)
{
  Step *step;

  while ((step = g_queue_peek_head (&self->queue)) != NULL && step->task == NULL) {
    if (step->kind == STEP_UNDO)
      travel (self, self->done, self->undone);
    else
      travel (self, self->undone, self->done);
    release_followers (self, g_queue_pop_head (&self->queue));
  }
  if (step != NULL) {
    Work *work = g_task_get_task_data (step->task);

    if (work->edit.needs_results)
      ws_model_start_fetch (
          self, g_task_new (self, g_task_get_cancellable (step->task), on_fetched, work));
    else
      start_worker (self);
  }
  g_signal_emit_by_name (self, "queue-changed");
}

static void
enqueue (WsModel *self, StepKind kind, GTask *task)
{
  Step *step = g_new0 (Step, 1);

  step->kind = kind;
  step->task = task;
  g_queue_push_tail (&self->queue, step);
  if (self->queue.length == 1)
    start_next (self);
  else
    g_signal_emit_by_name (self, "queue-changed");
}

static void
enqueue_work (WsModel *self, StepKind kind, Work work, GCancellable *cancellable,
              GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  /* Once the workbook has changed, it is too late to cancel. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_atomic_rc_box_dup (sizeof work, &work), work_unref);
  enqueue (self, kind, task);
}

void
ws_model_edit_async (WsModel *self, const WsEdit *edit, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  enqueue_work (self, STEP_EDIT, (Work){ .edit = *edit }, cancellable, callback, user_data);
}

void
ws_model_apply_async (WsModel *self, GVariant *command, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  enqueue_work (self, STEP_EDIT, (Work){ .command = g_variant_ref_sink (command) }, cancellable,
                callback, user_data);
}

gboolean
ws_model_edit_finish (WsModel *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
on_applied_late (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  if (!ws_model_edit_finish (WS_MODEL (source), result, &error))
    g_signal_emit_by_name (source, "edit-failed", error);
}

static gboolean
apply (WsModel *self, StepKind kind, GVariant *command, GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (command);
  WsWorkbook *workbook;

  if (ws_model_is_editing (self)) {
    enqueue_work (self, kind, (Work){ .command = g_steal_pointer (&owned) }, NULL, on_applied_late,
                  NULL);
    return TRUE;
  }
  workbook = ws_workbook_apply (get_base (self, kind), owned, error);
  if (workbook != NULL)
    commit (self, kind, workbook, owned);
  return workbook != NULL;
}

gboolean
ws_model_apply (WsModel *self, GVariant *command, GError **error)
{
  return apply (self, STEP_EDIT, command, error);
}

gboolean
ws_model_amend (WsModel *self, GVariant *command, GError **error)
{
  return apply (self, STEP_AMEND, command, error);
}

gboolean
ws_model_is_editing (WsModel *self)
{
  return !g_queue_is_empty (&self->queue);
}

void
ws_model_fetch_after_edits (WsModel *self, GTask *task)
{
  Step *last = g_queue_peek_tail (&self->queue);

  if (last != NULL)
    g_queue_push_tail (&last->followers, task);
  else
    ws_model_start_fetch (self, task);
}

guint
ws_model_get_step (WsModel *self)
{
  return self->step;
}

gboolean
ws_model_can_undo (WsModel *self)
{
  return self->done->len > 0 || ws_model_is_editing (self);
}

gboolean
ws_model_can_redo (WsModel *self)
{
  for (const GList *link = self->queue.head; link != NULL; link = link->next)
    if (((const Step *) link->data)->kind == STEP_UNDO)
      return TRUE;
  return self->undone->len > 0;
}

void
ws_model_undo (WsModel *self)
{
  enqueue (self, STEP_UNDO, NULL);
}

void
ws_model_redo (WsModel *self)
{
  enqueue (self, STEP_REDO, NULL);
}
