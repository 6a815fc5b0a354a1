/* Each value becomes an integer in the wanted order, for a stable radix sort. A text's is its rank
 * among the distinct texts that are there. */

#include "index/order.h"

#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "index/radix.h"
#include "index/text-order.h"
#include "text/digits.h"

/* Every number ranks below the first of these. */
#define RANK_TEXT 0xFFF0000000000000U
#define RANK_FALSE (RANK_TEXT + G_MAXUINT32 + 1)
#define RANK_ERROR (RANK_FALSE + 2)
#define RANK_BLANK G_MAXUINT64

#define TASK_SIZE 16384

/* With more ids than this for each text, sorting the ids costs less than a table of them. */
#define MAX_IDS_PER_TEXT 16

typedef struct {
  WsTexts *texts;
  GCancellable *cancellable;
  WsValue *values;
  guint32 count;
  guint64 flip; /* all ones for a descending key */

  guint32 n_texts;
  guint32 text_end;    /* one past the greatest ws_text_index() */
  guint32 *text_ranks; /* by ws_text_index(); NULL if each text holds its rank in place of its id */
} Keys;

static void
for_each_task (Keys *keys, WsTaskFunc func)
{
  if (keys->count <= TASK_SIZE)
    func (keys, 0, 0);
  else
    ws_workers_run ((keys->count - 1) / TASK_SIZE + 1, func, keys);
}

static guint32
get_task_end (guint32 count, guint task)
{
  return MIN ((task + 1) * TASK_SIZE, count);
}

static void
count_texts (gpointer data, guint task, guint worker)
{
  Keys *keys = data;
  guint32 n_texts = 0, text_end = 0, known;

  for (guint32 i = task * TASK_SIZE, end = get_task_end (keys->count, task); i < end; i++) {
    if (ws_is_text (keys->values[i])) {
      n_texts++;
      text_end = MAX (text_end, (guint32) ws_text_index (keys->values[i]) + 1);
    }
  }
  if (n_texts == 0)
    return;
  g_atomic_int_add (&keys->n_texts, n_texts);
  do
    known = g_atomic_int_get (&keys->text_end);
  while (known < text_end && !g_atomic_int_compare_and_exchange (&keys->text_end, known, text_end));
}

/* It reads first, so that threads do not fight over the few ids that most columns have. */
static void
mark_texts (gpointer data, guint task, guint worker)
{
  const Keys *keys = data;
  const WsValue *values = keys->values;

  for (guint32 i = task * TASK_SIZE, end = get_task_end (keys->count, task); i < end; i++) {
    guint32 *mark = ws_is_text (values[i]) ? &keys->text_ranks[ws_text_index (values[i])] : NULL;

    if (mark != NULL && __atomic_load_n (mark, __ATOMIC_RELAXED) == 0)
      __atomic_store_n (mark, 1, __ATOMIC_RELAXED);
  }
}

static gboolean
rank_by_table (Keys *keys, GError **error)
{
  gsize table_size = keys->text_end * sizeof (guint32), room = MIN (keys->n_texts, keys->text_end);
  g_autofree WsValue *distinct = NULL;
  g_autofree guint32 *ranks = NULL;
  guint32 n_distinct = 0;

  if (!ws_memory_check (table_size + room * (sizeof *distinct + sizeof *ranks), error))
    return FALSE;
  keys->text_ranks = memset (ws_memory_new_unset (table_size), 0, table_size);
  for_each_task (keys, mark_texts);
  distinct = ws_memory_new_unset (room * sizeof *distinct);
  for (guint32 index = 0; index < keys->text_end; index++) {
    distinct[n_distinct] = ws_text_of_index (index);
    n_distinct += keys->text_ranks[index];
  }
  ranks = ws_memory_new_unset (n_distinct * sizeof *ranks);
  if (!ws_rank_texts (keys->texts, distinct, n_distinct, ranks, keys->cancellable, error))
    return FALSE;
  for (guint32 i = 0; i < n_distinct; i++)
    keys->text_ranks[ws_text_index (distinct[i])] = ranks[i];
  return TRUE;
}

static gboolean
rank_in_place (const Keys *keys, GError **error)
{
  g_autofree WsValue *ids = g_malloc (keys->n_texts * (sizeof *ids + 2 * sizeof (guint32)));
  guint32 *places = (guint32 *) (ids + keys->n_texts), *ranks = places + keys->n_texts;
  guint32 n_texts = 0, n_distinct = 0;

  for (guint32 i = 0; i < keys->count; i++) {
    if (ws_is_text (keys->values[i])) {
      ids[n_texts] = keys->values[i];
      places[n_texts++] = i;
    }
  }
  ws_radix_sort ((guint64 *) ids, places, n_texts, NULL, NULL);
  for (guint32 i = 0; i < n_texts; i++) {
    if (i == 0 || ids[i] != ids[n_distinct - 1])
      ids[n_distinct++] = ids[i];
  }
  if (!ws_rank_texts (keys->texts, ids, n_distinct, ranks, keys->cancellable, error))
    return FALSE;
  for (guint32 i = 0, next = 0; i < n_texts; i++) {
    next += keys->values[places[i]] != ids[next];
    keys->values[places[i]] = WS_TEXT + ranks[next];
  }
  return TRUE;
}

static inline guint64
rank_value (WsValue value, const guint32 *text_ranks)
{
  if (ws_is_number (value))
    return ws_number_rank (value);
  if (ws_is_text (value))
    return RANK_TEXT + (text_ranks != NULL ? text_ranks[ws_text_index (value)] : (guint32) value);
  return ws_is_boolean (value) ? RANK_FALSE + (value == WS_TRUE) : RANK_ERROR;
}

static void
rank_values (gpointer data, guint task, guint worker)
{
  const Keys keys = *(const Keys *) data;

  for (guint32 i = task * TASK_SIZE, end = get_task_end (keys.count, task); i < end; i++) {
    WsValue value = keys.values[i];

    keys.values[i] =
        (WsValue) (value == WS_BLANK ? RANK_BLANK
                                     : rank_value (value, keys.text_ranks) ^ keys.flip);
  }
}

gboolean
ws_order_make_keys (WsTexts *texts, WsValue *values, guint32 count, gboolean descending,
                    GCancellable *cancellable, GError **error)
{
  Keys keys = { texts, cancellable, values, count, .flip = descending ? G_MAXUINT64 : 0 };
  gboolean is_ranked = TRUE;

  for_each_task (&keys, count_texts);
  if (keys.n_texts > 0)
    is_ranked = keys.text_end / MAX_IDS_PER_TEXT <= keys.n_texts ? rank_by_table (&keys, error)
                                                                 : rank_in_place (&keys, error);
  if (is_ranked)
    for_each_task (&keys, rank_values);
  g_free (keys.text_ranks);
  return is_ranked;
}

typedef struct {
  const WsValue *values;
  const guint32 *rows;
  guint32 n_rows;
  WsValue *out;
} Gathering;

static void
gather_values (gpointer data, guint task, guint worker)
{
  const Gathering job = *(const Gathering *) data;

  for (guint32 i = task * TASK_SIZE, end = get_task_end (job.n_rows, task); i < end; i++)
    job.out[i] = job.values[job.rows[i]];
}

gboolean
ws_order_by_values (WsTexts *texts, guint32 *rows, guint32 n_rows, const WsValue *values,
                    gboolean descending, GCancellable *cancellable, GError **error)
{
  g_autofree WsValue *keys = ws_memory_new_unset (n_rows * sizeof *keys);

  ws_workers_run (n_rows / TASK_SIZE + 1, gather_values,
                  &(Gathering){ values, rows, n_rows, keys });
  return ws_order_make_keys (texts, keys, n_rows, descending, cancellable, error) &&
         ws_radix_sort ((guint64 *) keys, rows, n_rows, cancellable, error);
}
