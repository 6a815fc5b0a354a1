/* Each value becomes an integer in the wanted order, for a stable radix sort. */

#include "index/order.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "index/radix.h"
#include "text/digits.h"

/* Every number ranks below the first of these. */
#define RANK_TEXT 0xFFF0000000000000U
#define RANK_FALSE (RANK_TEXT + G_MAXUINT32 + 1)
#define RANK_ERROR (RANK_FALSE + 2)
#define RANK_BLANK G_MAXUINT64

/* Entries that one task ranks. */
#define TASK_SIZE 65536

/* Memory is checked, and cancelling, once for so many texts. */
#define TEXT_BATCH 65536

/* Fewer texts, and the rest of long keys, are compared whole. */
#define MIN_WORD_SORT 16
#define MAX_WORD_OFFSET 256

typedef struct {
  WsTexts *texts;
  GCancellable *cancellable;
  const WsValue *values;
  const guint32 *rows;
  guint32 n_entries;
  guint64 *ranks;      /* at first, the values */
  guint64 flip;        /* all ones for a descending key */
  guint32 *text_ranks; /* by ws_text_index() */
  guint32 *text_ends;  /* by task: one past its greatest ws_text_index() */
} Sorter;

typedef struct {
  char *key;
  WsValue value;
  guint64 word; /* the bytes of the key that are being compared */
} Text;

static void
text_clear (gpointer data)
{
  g_free (((Text *) data)->key);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Text *) a)->key, ((const Text *) b)->key);
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  guint64 left = ((const Text *) a)->word, right = ((const Text *) b)->word;

  return (left > right) - (left < right);
}

/* Keys that agree up to `offset`, eight bytes at a time: following their pointers in each
 * comparison would mostly wait for memory. */
static void
sort_texts (Text *texts, gsize n_texts, gsize offset)
{
  guint64 differing = 0;

  if (n_texts < MIN_WORD_SORT || offset > MAX_WORD_OFFSET) {
    qsort (texts, n_texts, sizeof (Text), compare_texts);
    return;
  }
  for (gsize i = 0; i < n_texts; i++) {
    guint64 bytes = 0;

    memcpy (&bytes, texts[i].key + offset, strnlen (texts[i].key + offset, sizeof bytes));
    texts[i].word = GUINT64_FROM_BE (bytes);
    differing |= texts[i].word ^ texts[0].word;
  }
  if (differing != 0)
    qsort (texts, n_texts, sizeof (Text), compare_words);
  for (gsize first = 0, end = 0; first < n_texts; first = end) {
    while (end < n_texts && texts[end].word == texts[first].word)
      end++;
    if (end > first + 1 && (texts[first].word & 0xFF) != 0)
      sort_texts (texts + first, end - first, offset + sizeof (guint64));
  }
}

/* The distinct texts among the entries, which still hold values. */
static GArray *
collect_texts (const Sorter *sorter, GError **error)
{
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (Text));
  guint64 bytes = 0;

  g_array_set_clear_func (texts, text_clear);
  for (guint32 i = 0; i < sorter->n_entries; i++) {
    Text text = { .value = (WsValue) sorter->ranks[i] };

    if (!ws_is_text (text.value) || sorter->text_ranks[ws_text_index (text.value)] != 0)
      continue;
    sorter->text_ranks[ws_text_index (text.value)] = 1;
    text.key = ws_text_sort_key (ws_texts_get (sorter->texts, text.value));
    g_array_append_val (texts, text);
    bytes += strlen (text.key) + sizeof text;
    if (texts->len % TEXT_BATCH == 0 &&
        (g_cancellable_set_error_if_cancelled (sorter->cancellable, error) ||
         !ws_memory_check (bytes, error)))
      return NULL;
  }
  return g_steal_pointer (&texts);
}

static gboolean
rank_texts (const Sorter *sorter, GError **error)
{
  g_autoptr (GArray) texts = collect_texts (sorter, error);
  guint32 rank = 0;

  if (texts == NULL)
    return FALSE;
  if (texts->len > 1)
    sort_texts ((Text *) texts->data, texts->len, 0);
  for (guint i = 0; i < texts->len; i++) {
    const Text *text = &g_array_index (texts, Text, i);

    rank += i > 0 && compare_texts (text - 1, text) != 0;
    sorter->text_ranks[ws_text_index (text->value)] = rank;
  }
  return TRUE;
}

static guint64
rank_value (WsValue value, const guint32 *text_ranks)
{
  if (ws_is_number (value))
    return ws_number_rank (value);
  if (ws_is_text (value))
    return RANK_TEXT + text_ranks[ws_text_index (value)];
  return ws_is_boolean (value) ? RANK_FALSE + (value == WS_TRUE) : RANK_ERROR;
}

static void
rank_some_entries (gpointer data, guint task, guint worker)
{
  const Sorter *sorter = data;

  for (guint32 i = task * TASK_SIZE; i < MIN ((task + 1) * TASK_SIZE, sorter->n_entries); i++) {
    WsValue value = (WsValue) sorter->ranks[i];

    sorter->ranks[i] =
        value == WS_BLANK ? RANK_BLANK : rank_value (value, sorter->text_ranks) ^ sorter->flip;
  }
}

static void
read_some_entries (gpointer data, guint task, guint worker)
{
  const Sorter sorter = *(const Sorter *) data;
  gint64 text_end = 0;

  for (guint32 i = task * TASK_SIZE; i < MIN ((task + 1) * TASK_SIZE, sorter.n_entries); i++) {
    WsValue value = sorter.values[sorter.rows[i]];

    sorter.ranks[i] = value;
    if (ws_is_text (value))
      text_end = MAX (text_end, ws_text_index (value) + 1);
  }
  sorter.text_ends[task] = text_end;
}

gboolean
ws_order_by_values (WsTexts *texts, guint32 *rows, guint32 n_rows, const WsValue *values,
                    gboolean descending, GCancellable *cancellable, GError **error)
{
  guint n_tasks = n_rows / TASK_SIZE + 1;
  g_autofree guint64 *ranks = ws_memory_new_large (n_rows * sizeof *ranks);
  g_autofree guint32 *text_ends = g_new (guint32, n_tasks);
  g_autofree guint32 *text_ranks = NULL;
  Sorter sorter = {
    .texts = texts,
    .cancellable = cancellable,
    .values = values,
    .rows = rows,
    .n_entries = n_rows,
    .ranks = ranks,
    .flip = descending ? G_MAXUINT64 : 0,
    .text_ends = text_ends,
  };
  guint32 text_end = 0;

  ws_workers_run (n_tasks, read_some_entries, &sorter);
  for (guint task = 0; task < n_tasks; task++)
    text_end = MAX (text_end, text_ends[task]);
  sorter.text_ranks = text_ranks = g_new0 (guint32, text_end);
  if (text_end > 0 && !rank_texts (&sorter, error))
    return FALSE;
  ws_workers_run (n_tasks, rank_some_entries, &sorter);
  return ws_radix_sort (ranks, rows, n_rows, cancellable, error);
}
