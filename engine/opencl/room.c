/* Keeping a launcher's buffers within its budget. */

#include "opencl/launching.h"

static const WsNeed *
get_need (const WsLaunching *launch, guint index)
{
  return &g_array_index (launch->needs, WsNeed, index);
}

gboolean
ws_launching_can_fit (const WsLaunching *launch)
{
  const WsBudget *budget = &launch->launcher->queue->budget;
  guint64 total = 0;

  for (guint i = 0; i < launch->needs->len; i++) {
    if (get_need (launch, i)->size > budget->max_buffer)
      return FALSE;
    total += get_need (launch, i)->size;
  }
  return total <= budget->limit;
}

/* A buffer that grows is there twice for a while. */
static gboolean
has_room (const WsLaunching *launch)
{
  const WsBudget *budget = &launch->launcher->queue->budget;
  guint64 total = budget->in_use;

  for (guint i = 0; i < launch->needs->len; i++) {
    const WsNeed *need = get_need (launch, i);

    total += need->size > need->buffer->size ? need->size : 0;
  }
  return total <= budget->limit;
}

static gboolean
is_needed (const WsLaunching *launch, const WsBuffer *buffer)
{
  for (guint i = 0; i < launch->needs->len; i++) {
    if (get_need (launch, i)->buffer == buffer)
      return TRUE;
  }
  return FALSE;
}

static void
free_scratch (WsLaunching *launch)
{
  WsLauncher *launcher = launch->launcher;
  GArray *lists[] = { launcher->supplies, launcher->trees, launcher->stages };

  ws_buffer_clear (&launcher->parameters);
  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++) {
    for (guint i = 0; i < lists[list]->len; i++)
      ws_buffer_clear (&g_array_index (lists[list], WsBuffer, i));
  }
  for (int i = 0; i < WS_N_TEXT_TABLES; i++) {
    WsTextTable *table = &launcher->tables.by_kind[i];

    if (table->unsent == NULL && is_needed (launch, &table->buffer))
      continue;
    ws_buffer_clear (&table->buffer);
    if (table->unsent == NULL)
      table->version = 0;
  }
}

gboolean
ws_launching_make_room (WsLaunching *launch, GError **error)
{
  WsLauncher *launcher = launch->launcher;

  if (has_room (launch))
    return TRUE;
  free_scratch (launch);
  while (!has_room (launch)) {
    int column = ws_mirror_find_least_used (launcher->mirror);

    g_assert (column >= 0);
    if (!ws_mirror_evict (launcher->mirror, column, error))
      return FALSE;
  }

  /* A driver frees a buffer only when its commands have ended. */
  return ws_queue_wait (launcher->queue, error);
}

gboolean
ws_launching_reserve (WsLaunching *launch, guint n_needs, GError **error)
{
  for (guint i = 0; i < n_needs; i++) {
    const WsNeed *need = get_need (launch, i);

    if (!ws_buffer_reserve (need->buffer, launch->launcher->queue, need->size, FALSE, error))
      return FALSE;
  }
  return TRUE;
}
