/* Numbers many tuples on all cores. The threads share one hash table, in which a new tuple gets a
 * provisional number; the groups are then put in the order of their first positions. */

#include "index/grouping.h"

#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "index/tuple-hash.h"

#define BLOCK WS_KEY_BLOCK
#define TASK_POSITIONS 16384
#define MIN_SHARED_POSITIONS (2 * TASK_POSITIONS)
#define FIRST_SLOTS (1 << 16)
#define GROWTH 8

/* A thread takes so many provisional numbers at once, and may leave less than a block unused. */
#define RESERVE (8 * BLOCK)

typedef struct {
  _Alignas(64) guint32 next;
  guint32 end;
} Reserve;

typedef struct {
  guint32 n_positions;
  guint n_keys;
  WsKeyReader read;
  gconstpointer data;
  guint32 *groups;

  gsize n_slots;
  guint32 *slots; /* a provisional number + 1, or 0 */

  /* By provisional number: the keys, and then how many positions there are from the first that has
   * them on, which is 0 for a number that is not used. */
  WsValue *entries;
  guint32 n_entries;
  gboolean is_full;

  /* Spares most tuples with one text the search: by its id, its entry's last word, and in the lower
   * half its number. Any thread's store will do, as the entry has learnt of them all. */
  guint64 *by_id;
  guint32 n_ids;

  Reserve *reserves; /* by worker */
  guint32 *n_done;   /* by task */

  guint64 *firsts;     /* a bit for each position that is the first of its group */
  guint32 *n_before;   /* by word of those */
  guint32 *renumbered; /* by provisional number */
  WsGroupTable *table; /* or NULL */
} Numbering;

static guint
count_tasks (gsize n_items)
{
  return (n_items + TASK_POSITIONS - 1) / TASK_POSITIONS;
}

static gsize
get_task_end (guint task, gsize n_items)
{
  return MIN (((gsize) task + 1) * TASK_POSITIONS, n_items);
}

static gsize
get_capacity (gsize n_slots)
{
  return n_slots / 8 * 5;
}

WS_FN gboolean
tuples_equal (guint n_keys, const WsValue *a, const WsValue *b)
{
  WsValue difference = 0;

  for (guint key = 0; key < n_keys; key++)
    difference |= a[key] ^ b[key];
  return difference == 0;
}

static inline gboolean
claim_slot (guint32 *slot, guint32 *found, guint32 content)
{
  return __atomic_compare_exchange_n (slot, found, content, FALSE, __ATOMIC_ACQ_REL,
                                      __ATOMIC_ACQUIRE);
}

static inline void
raise_to (WsValue *most, WsValue value)
{
  WsValue known = __atomic_load_n (most, __ATOMIC_RELAXED);

  while (
      G_UNLIKELY (known < value) &&
      !__atomic_compare_exchange_n (most, &known, value, TRUE, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    continue;
}

WS_FN guint32
find_or_add (guint n_keys, const Numbering *self, Reserve *reserve, const WsValue *tuple,
             guint32 hash, WsValue n_left)
{
  for (;; hash++) {
    guint32 *slot = &self->slots[hash & (self->n_slots - 1)];
    guint32 found = __atomic_load_n (slot, __ATOMIC_ACQUIRE);
    WsValue *entry;

    if (found == 0) {
      entry = self->entries + (gsize) reserve->next * (n_keys + 1);
      memcpy (entry, tuple, n_keys * sizeof *tuple);
      entry[n_keys] = n_left;
      if (claim_slot (slot, &found, reserve->next + 1))
        return reserve->next++;
      entry[n_keys] = 0;
    }
    entry = self->entries + (gsize) (found - 1) * (n_keys + 1);
    if (G_LIKELY (tuples_equal (n_keys, entry, tuple))) {
      raise_to (&entry[n_keys], n_left);
      return found - 1;
    }
  }
}

/* In passes, so that the cache misses overlap. */
WS_FN void
add_block (guint n_keys, const Numbering self, Reserve *reserve, const WsValue *tuples,
           guint32 first, const int *kept, int n_kept)
{
  guint32 hashes[BLOCK], mask = self.n_slots - 1;

  for (int i = 0; i < n_kept; i++) {
    hashes[i] = ws_hash_tuple (n_keys, tuples + (gsize) i * n_keys);
    __builtin_prefetch (&self.slots[hashes[i] & mask]);
  }
  for (int i = 0; self.n_slots > FIRST_SLOTS && i < n_kept; i++) {
    gsize found = __atomic_load_n (&self.slots[hashes[i] & mask], __ATOMIC_RELAXED);

    __builtin_prefetch (self.entries + (found - (found > 0)) * (n_keys + 1));
  }
  for (int i = 0; i < n_kept; i++)
    self.groups[first + kept[i]] = find_or_add (n_keys, &self, reserve, tuples + (gsize) i * n_keys,
                                                hashes[i], self.n_positions - first - kept[i]);
}

/* Where `by_id` has the tuple: one text, and perhaps the key of the type of numbers. Else 0. */
WS_FN gsize
find_id (guint n_keys, const Numbering *self, const WsValue *tuple)
{
  gboolean is_second = n_keys == 2 && tuple[0] == 0;
  guint64 id = (guint64) tuple[is_second] - WS_TEXT;

  return id < self->n_ids && (n_keys == 1 || tuple[!is_second] == 0)
             ? 1 + id + (is_second ? self->n_ids : 0)
             : 0;
}

/* Numbers what it can, and keeps the rest. Returns how many those are. */
WS_FN int
recall_texts (guint n_keys, const Numbering self, WsValue *tuples, guint32 first, int *kept,
              int n_kept)
{
  const guint64 *ids[BLOCK];
  int n_left = 0;

  for (int i = 0; i < n_kept; i++) {
    ids[i] = &self.by_id[find_id (n_keys, &self, tuples + (gsize) i * n_keys)];
    __builtin_prefetch (ids[i]);
  }
  for (int i = 0; i < n_kept; i++) {
    guint64 known = __atomic_load_n (ids[i], __ATOMIC_RELAXED);

    if (G_LIKELY (known >> 32 >= self.n_positions - first - kept[i])) {
      self.groups[first + kept[i]] = (guint32) known;
    } else {
      memmove (tuples + (gsize) n_left * n_keys, tuples + (gsize) i * n_keys,
               n_keys * sizeof *tuples);
      kept[n_left++] = kept[i];
    }
  }
  return n_left;
}

WS_FN void
add_few_keys (guint n_keys, const Numbering self, Reserve *reserve, WsValue *tuples, guint32 first,
              int *kept, int n_kept)
{
  gboolean has_texts =
      n_kept > 0 && find_id (n_keys, &self, tuples + (gsize) n_kept / 2 * n_keys) != 0;

  if (has_texts)
    n_kept = recall_texts (n_keys, self, tuples, first, kept, n_kept);
  add_block (n_keys, self, reserve, tuples, first, kept, n_kept);
  for (int i = n_kept; has_texts && i-- > 0;) {
    guint64 n_left = self.n_positions - first - kept[i];
    gsize id = find_id (n_keys, &self, tuples + (gsize) i * n_keys);

    if (id != 0)
      __atomic_store_n (&self.by_id[id], n_left << 32 | self.groups[first + kept[i]],
                        __ATOMIC_RELAXED);
  }
}

/* Makes sure of a block's worth of numbers. It fails once the table is full. */
static gboolean
refill (Numbering *self, Reserve *reserve)
{
  guint32 first;

  if (reserve->end - reserve->next >= BLOCK)
    return TRUE;
  first = g_atomic_int_get (&self->n_entries);
  do {
    if (first + RESERVE > get_capacity (self->n_slots)) {
      g_atomic_int_set (&self->is_full, TRUE);
      return FALSE;
    }
  } while (!claim_slot (&self->n_entries, &first, first + RESERVE));
  *reserve = (Reserve){ first, first + RESERVE };
  return TRUE;
}

/* The fields that no thread changes meanwhile. */
static Numbering
get_view (const Numbering *self)
{
  return (Numbering){ self->n_positions,    .groups = self->groups,   .n_slots = self->n_slots,
                      .slots = self->slots, .entries = self->entries, .by_id = self->by_id,
                      .n_ids = self->n_ids };
}

/* It goes on where it stopped when the table was full. */
static void
number_task (gpointer data, guint task, guint worker)
{
  Numbering *self = data;
  Reserve *reserve = &self->reserves[worker];
  guint32 first = task * TASK_POSITIONS + self->n_done[task];
  guint32 end = get_task_end (task, self->n_positions);
  g_autofree WsValue *tuples = g_new (WsValue, (gsize) BLOCK * MAX (self->n_keys, 1));

  for (; first < end && !g_atomic_int_get (&self->is_full) && refill (self, reserve);
       first += BLOCK) {
    int kept[BLOCK], count = (int) MIN (end - first, BLOCK);
    int n_kept = self->read (self->data, first, count, kept, tuples);

    for (int i = 0; n_kept < count && i < count; i++)
      self->groups[first + i] = WS_NO_GROUP;
    if (self->n_keys == 1)
      add_few_keys (1, get_view (self), reserve, tuples, first, kept, n_kept);
    else if (self->n_keys == 2)
      add_few_keys (2, get_view (self), reserve, tuples, first, kept, n_kept);
    else
      add_block (self->n_keys, get_view (self), reserve, tuples, first, kept, n_kept);
  }
  self->n_done[task] = first - task * TASK_POSITIONS;
}

static WsValue *
get_entry (const Numbering *self, gsize number)
{
  return self->entries + number * (self->n_keys + 1);
}

/* Its first position; or `n_positions`, if the number is not used. */
static guint32
get_first (const Numbering *self, gsize number)
{
  return self->n_positions - (guint32) get_entry (self, number)[self->n_keys];
}

/* Of tuples that all differ. A content of 0 leaves one out. */
static void
place_block (guint32 *slots, guint32 mask, const guint32 *hashes, const guint32 *contents,
             int count)
{
  for (int i = 0; i < count; i++)
    __builtin_prefetch (&slots[hashes[i] & mask], 1);
  for (int i = 0; i < count; i++) {
    for (guint32 hash = hashes[i], found = 0;
         contents[i] != 0 && !claim_slot (&slots[hash & mask], &found, contents[i]); found = 0)
      hash++;
  }
}

static void
rehash_task (gpointer data, guint task, guint worker)
{
  const Numbering *self = data;
  guint32 hashes[BLOCK], contents[BLOCK];

  for (gsize first = (gsize) task * TASK_POSITIONS; first < get_task_end (task, self->n_entries);
       first += BLOCK) {
    for (int i = 0; i < BLOCK; i++) {
      hashes[i] = ws_hash_tuple (self->n_keys, get_entry (self, first + i));
      contents[i] = get_first (self, first + i) < self->n_positions ? first + i + 1 : 0;
    }
    place_block (self->slots, self->n_slots - 1, hashes, contents, BLOCK);
  }
}

/* Writing first takes one fault a page, where reading first takes two. */
static guint32 *
slots_new (gsize n_slots)
{
  guint32 *slots = ws_memory_new_large (n_slots * sizeof *slots);

  for (gsize i = 0; i < n_slots; i += 4096 / sizeof *slots)
    __atomic_store_n (&slots[i], 0, __ATOMIC_RELAXED);
  return slots;
}

static void
grow (Numbering *self)
{
  g_autofree WsValue *old = self->entries;
  gsize entry_size = (self->n_keys + 1) * sizeof (WsValue);
  gsize most = (gsize) self->n_positions / 7 * 8 + (gsize) (ws_workers_get_count () + 1) * RESERVE;
  gsize limit = MAX (self->n_slots * GROWTH, FIRST_SLOTS);

  self->n_slots = MAX (self->n_slots * 2, FIRST_SLOTS);
  while (self->n_slots < limit && get_capacity (self->n_slots) < most)
    self->n_slots *= 2;
  g_free (self->slots);
  self->slots = slots_new (self->n_slots);
  self->entries = ws_memory_new_large (get_capacity (self->n_slots) * entry_size);
  self->is_full = FALSE;
  if (old != NULL)
    memcpy (self->entries, old, self->n_entries * entry_size);
  ws_workers_run (count_tasks (self->n_entries), rehash_task, self);
}

/* Neighbouring numbers mostly have their first positions in one word. */
static void
mark_firsts (gpointer data, guint task, guint worker)
{
  const Numbering *self = data;
  guint64 bits = 0;
  guint32 word = 0;

  for (gsize i = (gsize) task * TASK_POSITIONS; i < get_task_end (task, self->n_entries); i++) {
    guint32 first = get_first (self, i);

    if (first / 64 != word) {
      __atomic_fetch_or (&self->firsts[word], bits, __ATOMIC_RELAXED);
      word = first / 64;
      bits = 0;
    }
    bits |= (guint64) (first < self->n_positions) << first % 64;
  }
  __atomic_fetch_or (&self->firsts[word], bits, __ATOMIC_RELAXED);
}

/* Gives the hash, and the group + 1 or else 0. */
static guint32
renumber_entry (const Numbering *self, gsize number, guint32 *hash)
{
  guint32 first = get_first (self, number), group;
  const WsValue *tuple = get_entry (self, number);

  *hash = ws_hash_tuple (self->n_keys, tuple);
  if (first == self->n_positions)
    return 0;
  group = self->n_before[first / 64] +
          __builtin_popcountll (self->firsts[first / 64] & (((guint64) 1 << first % 64) - 1));
  self->renumbered[number] = group;
  for (guint key = 0; self->table != NULL && key < self->n_keys; key++)
    self->table->keys[(gsize) group * self->n_keys + key] = tuple[key];
  return group + 1;
}

static void
renumber_entries (gpointer data, guint task, guint worker)
{
  const Numbering *self = data;
  guint32 hashes[BLOCK], contents[BLOCK];

  for (gsize first = (gsize) task * TASK_POSITIONS; first < get_task_end (task, self->n_entries);
       first += BLOCK) {
    for (int i = 0; i < BLOCK; i++)
      contents[i] = renumber_entry (self, first + i, &hashes[i]);
    if (self->table != NULL)
      place_block (self->table->slots, self->table->mask, hashes, contents, BLOCK);
  }
}

static void
renumber_positions (gpointer data, guint task, guint worker)
{
  const Numbering *self = data;
  const guint32 *renumbered = self->renumbered;
  guint32 *groups = self->groups;

  for (gsize i = (gsize) task * TASK_POSITIONS, end = get_task_end (task, self->n_positions);
       i < end; i++) {
    if (groups[i] != WS_NO_GROUP)
      groups[i] = renumbered[groups[i]];
  }
}

static guint32
renumber (Numbering *self)
{
  gsize n_words = self->n_positions / 64 + 1;
  g_autofree guint64 *firsts = self->firsts = g_new0 (guint64, n_words);
  g_autofree guint32 *n_before = self->n_before = g_new (guint32, n_words);
  g_autofree guint32 *renumbered = self->renumbered =
      ws_memory_new_large (self->n_entries * sizeof (guint32));
  guint32 n_groups = 0;

  ws_workers_run (count_tasks (self->n_entries), mark_firsts, self);
  for (gsize i = 0; i < n_words; i++) {
    n_before[i] = n_groups;
    n_groups += __builtin_popcountll (firsts[i]);
  }
  if (self->table != NULL)
    ws_group_table_init_sized (self->table, self->n_keys, n_groups);
  ws_workers_run (count_tasks (self->n_entries), renumber_entries, self);
  ws_workers_run (count_tasks (self->n_positions), renumber_positions, self);
  return n_groups;
}

static guint32
number_together (Numbering *self)
{
  g_autofree guint32 *n_done = self->n_done = g_new0 (guint32, count_tasks (self->n_positions));
  guint32 n_groups;

  self->reserves = g_aligned_alloc0 (ws_workers_get_count (), sizeof (Reserve), sizeof (Reserve));
  self->n_ids = self->n_keys <= 2 ? self->n_positions / MAX (2 * self->n_keys, 1) : 0;
  self->by_id = ws_memory_new_large (((gsize) self->n_ids * self->n_keys + 1) * sizeof (guint64));
  do {
    grow (self);
    ws_workers_run (count_tasks (self->n_positions), number_task, self);
  } while (self->is_full);
  g_aligned_free (self->reserves);
  g_free (self->by_id);
  g_free (self->slots);
  n_groups = renumber (self);
  g_free (self->entries);
  return n_groups;
}

static guint32
number_alone (const Numbering *self, WsGroupTable *table)
{
  g_autofree WsValue *tuples =
      g_new (WsValue, (gsize) MIN (self->n_positions, BLOCK) * MAX (self->n_keys, 1));

  /* A short list would spend most of its time on growing the table. */
  ws_group_table_init_sized (table, self->n_keys, MIN (self->n_positions, BLOCK));
  table->n_groups = 0;
  for (guint32 first = 0; first < self->n_positions; first += BLOCK) {
    int kept[BLOCK], count = (int) MIN (self->n_positions - first, BLOCK);
    int n_kept = self->read (self->data, first, count, kept, tuples);
    guint32 groups[BLOCK];

    ws_group_table_add (table, tuples, n_kept, groups);
    for (int i = 0; n_kept < count && i < count; i++)
      self->groups[first + i] = WS_NO_GROUP;
    for (int i = 0; i < n_kept; i++)
      self->groups[first + kept[i]] = groups[i];
  }
  return table->n_groups;
}

guint32
ws_grouping_number (guint32 n_positions, guint n_keys, WsKeyReader read, gconstpointer data,
                    guint32 *groups, WsGroupTable *table)
{
  Numbering self = { n_positions, n_keys, read, data, groups, .table = table };
  g_auto (WsGroupTable) own = { 0 };

  return n_positions >= MIN_SHARED_POSITIONS ? number_together (&self)
                                             : number_alone (&self, table != NULL ? table : &own);
}
