/* Rows are hashed in rounds on all cores, and one thread then enters them in order. */

#include "tools/tally.h"

#include "base/memory.h"
#include "base/workers.h"
#include "index/identity.h"
#include "index/order.h"

#define ROUND_CHUNKS 32
#define FIRST_TABLE_BITS 8

/* A large table is mostly waited for, so its slots are asked for this many rows ahead. */
#define LOOKAHEAD 16

#define SORT_BYTES_PER_ENTRY 48

/* The rows of one chunk that count. */
typedef struct {
  WsValue values[WS_CHUNK_ROWS];
  WsRow rows[WS_CHUNK_ROWS];
  guint32 hashes[WS_CHUNK_ROWS + LOOKAHEAD];
  int n_rows;
} Batch;

typedef struct {
  WsTexts *texts;
  const WsColumn *column;
  const WsRowMask *skipped;
  WsRows round;
  Batch *batches;

  GArray *entries;
  guint64 *slots; /* 0, or a hash in the upper half and an entry's index + 1 in the lower */
  int table_bits;
} Counter;

static void
hash_batch (gpointer data, guint task, guint worker)
{
  const Counter *counter = data;
  Batch *batch = &counter->batches[task];
  WsRows rows = ws_rows_get_chunk (counter->round, task);
  const WsValue *values = ws_column_read (counter->column, rows, batch->values);
  int n_rows = 0;

  for (WsRow row = rows.first; row < rows.end; row++) {
    if (counter->skipped != NULL && ws_row_mask_has (counter->skipped, row))
      continue;
    batch->values[n_rows] = values[row - rows.first];
    batch->hashes[n_rows] = ws_identity_hash (counter->texts, batch->values[n_rows]);
    batch->rows[n_rows++] = row;
  }
  batch->n_rows = n_rows;
}

/* By the upper bits, so that growing goes through both tables in order. */
static gsize
home_of (const Counter *counter, guint32 hash)
{
  return hash >> (32 - counter->table_bits);
}

static gsize
next_slot (const Counter *counter, gsize slot)
{
  return (slot + 1) & (((gsize) 1 << counter->table_bits) - 1);
}

static gboolean
make_room (Counter *counter, gsize n_entries, GError **error)
{
  gsize n_old = counter->slots != NULL ? (gsize) 1 << counter->table_bits : 0;
  g_autofree guint64 *old = NULL;

  if (n_entries < n_old / 4 * 3)
    return TRUE;
  while (n_entries >= ((gsize) 3 << counter->table_bits) / 4)
    counter->table_bits++;
  if (!ws_memory_check ((sizeof *old + sizeof (WsTallyEntry)) << counter->table_bits, error))
    return FALSE;
  old = counter->slots;
  counter->slots = ws_memory_new_large (sizeof *old << counter->table_bits);
  for (gsize i = 0; i < n_old; i++) {
    gsize slot = home_of (counter, old[i] >> 32);

    if (old[i] == 0)
      continue;
    while (counter->slots[slot] != 0)
      slot = next_slot (counter, slot);
    counter->slots[slot] = old[i];
  }
  return TRUE;
}

/* Returns how many entries there are afterwards. */
static guint32
enter (const Counter *counter, const Batch *batch, int index, guint32 n_entries)
{
  WsTallyEntry *entries = (WsTallyEntry *) counter->entries->data;
  WsValue value = batch->values[index];
  guint32 hash = batch->hashes[index];
  gsize slot = home_of (counter, hash);

  for (; counter->slots[slot] != 0; slot = next_slot (counter, slot)) {
    WsTallyEntry *entry = &entries[(guint32) counter->slots[slot] - 1];

    if (counter->slots[slot] >> 32 == hash &&
        (entry->value == value || ws_identity_compare (counter->texts, entry->value, value) == 0)) {
      entry->count++;
      return n_entries;
    }
  }
  entries[n_entries++] = (WsTallyEntry){ value, batch->rows[index], 1 };
  counter->slots[slot] = (guint64) hash << 32 | n_entries;
  return n_entries;
}

static gboolean
enter_batch (Counter *counter, const Batch *batch, GError **error)
{
  guint32 n_entries = counter->entries->len;

  if (!make_room (counter, n_entries + batch->n_rows, error))
    return FALSE;
  g_array_set_size (counter->entries, n_entries + batch->n_rows);
  for (int i = 0; i < batch->n_rows; i++) {
    __builtin_prefetch (&counter->slots[home_of (counter, batch->hashes[i + LOOKAHEAD])]);
    n_entries = enter (counter, batch, i, n_entries);
  }
  g_array_set_size (counter->entries, n_entries);
  return TRUE;
}

static gboolean
count_rows (Counter *counter, WsRows rows, GCancellable *cancellable, GError **error)
{

  for (; rows.first < rows.end; rows.first = counter->round.end) {
    guint n_batches = MIN (ws_rows_count_chunks (rows), ROUND_CHUNKS);

    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    counter->round = (WsRows){ rows.first, ws_rows_get_chunk (rows, n_batches - 1).end };
    ws_workers_run (n_batches, hash_batch, counter);
    for (guint i = 0; i < n_batches; i++) {
      if (!enter_batch (counter, &counter->batches[i], error))
        return FALSE;
    }
  }
  return ws_texts_check (counter->texts, error);
}

static GArray *
tally_new (guint capacity)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (WsTallyEntry), capacity);
}

GArray *
ws_tally_column (const WsResults *results, int column, WsRows rows, const WsRowMask *skipped,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) tally = tally_new (0);
  g_autofree Batch *batches = g_new0 (Batch, MIN (ws_rows_count_chunks (rows), ROUND_CHUNKS));
  Counter counter = {
    .texts = ws_results_get_texts (results),
    .column = ws_results_get_column (results, column),
    .skipped = skipped,
    .batches = batches,
    .entries = tally,
    .table_bits = FIRST_TABLE_BITS,
  };
  gboolean counted = count_rows (&counter, rows, cancellable, error);

  g_free (counter.slots);
  return counted ? g_steal_pointer (&tally) : NULL;
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return ((const WsTallyEntry *) b)->count - ((const WsTallyEntry *) a)->count;
}

static void
keep_most_frequent (GArray *tally, guint limit)
{
  g_array_sort (tally, compare_counts);
  g_array_set_size (tally, MIN (tally->len, limit));
}

GArray *
ws_tally_most_frequent (const GArray *tally, guint limit)
{
  GArray *best = tally_new (0);
  WsRow to_beat = 0;

  for (guint i = 0; i < tally->len && limit > 0; i++) {
    if (g_array_index (tally, WsTallyEntry, i).count > to_beat)
      g_array_append_val (best, g_array_index (tally, WsTallyEntry, i));
    if (best->len / 2 >= limit) {
      keep_most_frequent (best, limit);
      to_beat = g_array_index (best, WsTallyEntry, limit - 1).count;
    }
  }
  keep_most_frequent (best, limit);
  return best;
}

GArray *
ws_tally_sorted (const GArray *tally, const WsResults *results, GCancellable *cancellable,
                 GError **error)
{
  WsOrdering ordering = { (WsTextFunc) ws_texts_get, ws_results_get_texts (results), cancellable };
  g_autofree WsValue *values = NULL;
  g_autofree guint32 *order = NULL;
  GArray *sorted;

  if (tally->len == 0)
    return tally_new (0);
  if (!ws_memory_check ((guint64) tally->len * SORT_BYTES_PER_ENTRY, error))
    return NULL;
  values = g_new (WsValue, tally->len);
  order = g_new (guint32, tally->len);
  for (guint i = 0; i < tally->len; i++) {
    values[i] = g_array_index (tally, WsTallyEntry, i).value;
    order[i] = i;
  }
  if (!ws_order_by_values (&ordering, order, tally->len, values, FALSE, error))
    return NULL;
  sorted = tally_new (tally->len);
  for (guint i = 0; i < tally->len; i++)
    g_array_append_val (sorted, g_array_index (tally, WsTallyEntry, order[i]));
  return sorted;
}
