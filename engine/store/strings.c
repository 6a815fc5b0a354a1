#include "config.h"

#include "store/strings.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "store/bytes.h"
#include "store/error.h"
#include "store/memory.h"

#define N_SHARDS 64
#define N_SPARE_SHARDS 16
#define BATCH_SIZE 512
#define MAX_STRINGS (1u << 31)

/* Segment k holds FIRST_SEGMENT << k ids, so the directory grows without ever moving. */
#define FIRST_SEGMENT_BITS 8
#define N_SEGMENTS (33 - FIRST_SEGMENT_BITS)

#define SMALLEST_ARENA 256
#define LARGEST_ARENA (1 << 20)
#define BYTES_BETWEEN_CHECKS (32 << 20)

typedef struct {
  guint32 length;
  char bytes[];
} Entry;

/* Open addressing. A slot is 0, or a hash in its upper half and an id + 1 in its lower. */
typedef struct {
  guint32 mask;
  guint64 slots[];
} Table;

/* Its lock guards a table against other writers, and its arena. Spare shards have no table: they
 * are arenas for whole batches. */
typedef struct {
  GMutex lock;
  guint32 n_strings;
  char *arena;
  gsize arena_left, arena_size;
  GSList *allocations;
} Shard;

/* Finding a string takes no lock, so outgrown tables are kept: a reader may still be in one. What
 * readers need lies apart from what writers change. */
struct WsStrings {
  Table *tables[N_SHARDS];
  const Entry **segments[N_SEGMENTS];
  gboolean exhausted;
  Shard shards[N_SHARDS + N_SPARE_SHARDS];
  guint32 count;
  guint64 bytes, bytes_checked;
};

/* The upper half places a string in a table, and the lower one chooses the shard. */
typedef guint64 Hash;

static inline guint64
mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
  return hash ^ (hash >> 32);
}

static inline Hash
hash_text (WsText text)
{
  guint64 hash = text.length, word;
  WsShortBytes rest;

  for (; text.length > WS_SHORT_BYTES; text.bytes += sizeof word, text.length -= sizeof word) {
    memcpy (&word, text.bytes, sizeof word);
    hash = mix (hash, word);
  }
  rest = ws_bytes_load_short (text.bytes, text.length);
  return mix (mix (mix (hash << 24 ^ hash, rest.head), rest.tail), 0);
}

static inline gboolean
texts_equal (WsText a, WsText b)
{
  return a.length == b.length && ws_bytes_equal (a.bytes, b.bytes, a.length);
}

static inline guint
segment_of (guint32 id, gsize *offset)
{
  gsize position = (gsize) id + (1 << FIRST_SEGMENT_BITS);
  guint top_bit = g_bit_storage (position) - 1;

  *offset = position - ((gsize) 1 << top_bit);
  return top_bit - FIRST_SEGMENT_BITS;
}

static inline const Entry **
listing_of (WsStrings *strings, guint32 id)
{
  gsize offset;
  guint segment = segment_of (id, &offset);

  return &strings->segments[segment][offset];
}

static inline WsText
text_of (const Entry *entry)
{
  return (WsText){ entry->bytes, entry->length };
}

static inline const Table *
table_of (WsStrings *strings, Hash hash)
{
  return g_atomic_pointer_get (&strings->tables[hash % N_SHARDS]);
}

/* The id + 1 of the string, or 0. Without a `text`, that of the first with its hash. */
static inline guint32
find (WsStrings *strings, Hash hash, const WsText *text)
{
  const Table *table = table_of (strings, hash);

  if (table == NULL)
    return 0;
  for (guint32 i = (hash >> 32) & table->mask;; i = (i + 1) & table->mask) {
    guint64 slot = __atomic_load_n (&table->slots[i], __ATOMIC_ACQUIRE);

    if (slot == 0)
      return 0;
    if (slot >> 32 == hash >> 32 &&
        (text == NULL || texts_equal (*text, text_of (*listing_of (strings, (guint32) slot - 1)))))
      return (guint32) slot;
  }
}

static inline WsValue
value_of (guint32 found)
{
  return found != 0 ? WS_TEXT + found - 1 : WS_ERROR_VALUE;
}

static void
place (Table *table, guint64 slot)
{
  guint32 i = (slot >> 32) & table->mask;

  while (table->slots[i] != 0)
    i = (i + 1) & table->mask;
  __atomic_store_n (&table->slots[i], slot, __ATOMIC_RELEASE);
}

/* Counts `size` more bytes, and now and then asks whether the system has them. */
static gboolean
reserve (WsStrings *strings, gsize size)
{
  guint64 total = __atomic_add_fetch (&strings->bytes, size, __ATOMIC_RELAXED);

  if (total > __atomic_load_n (&strings->bytes_checked, __ATOMIC_RELAXED)) {
    if (!ws_memory_check (size + BYTES_BETWEEN_CHECKS, NULL))
      return FALSE;
    __atomic_store_n (&strings->bytes_checked, total + BYTES_BETWEEN_CHECKS, __ATOMIC_RELAXED);
  }
  return TRUE;
}

/* Zeroed. The first failure is final. */
static gpointer
allocate (WsStrings *strings, Shard *shard, gsize size)
{
  gpointer memory = !g_atomic_int_get (&strings->exhausted) && reserve (strings, size)
                        ? g_try_malloc0 (size)
                        : NULL;

  if (memory != NULL)
    shard->allocations = g_slist_prepend (shard->allocations, memory);
  else
    g_atomic_int_set (&strings->exhausted, TRUE);
  return memory;
}

static gboolean
make_room_in_table (WsStrings *strings, guint index)
{
  const Table *old = strings->tables[index];
  gsize n_old = old != NULL ? (gsize) old->mask + 1 : 0, n_new = MAX (2 * n_old, 16);
  Table *table;

  if (strings->shards[index].n_strings < n_old / 4 * 3)
    return TRUE;
  table = allocate (strings, &strings->shards[index], sizeof (Table) + n_new * sizeof (guint64));
  if (table == NULL)
    return FALSE;
  table->mask = n_new - 1;
  for (gsize i = 0; i < n_old; i++) {
    if (old->slots[i] != 0)
      place (table, old->slots[i]);
  }
  g_atomic_pointer_set (&strings->tables[index], table);
  return TRUE;
}

static char *
take_from_arena (WsStrings *strings, Shard *shard, gsize size)
{
  if (size > shard->arena_left) {
    shard->arena_size = CLAMP (2 * MAX (shard->arena_size, size), SMALLEST_ARENA, LARGEST_ARENA);
    shard->arena = allocate (strings, shard, MAX (shard->arena_size, size));
    shard->arena_left = shard->arena != NULL ? MAX (shard->arena_size, size) : 0;
    if (shard->arena == NULL)
      return NULL;
  }
  shard->arena += size;
  shard->arena_left -= size;
  return shard->arena - size;
}

/* Threads that race for a segment leave the loser's untouched, and so unpaid for. */
static gboolean
make_room_in_directory (WsStrings *strings, Shard *shard, guint32 first_id, guint32 last_id)
{
  gsize offset;

  for (guint i = segment_of (first_id, &offset); i <= segment_of (last_id, &offset); i++) {
    const Entry **segment;

    if (g_atomic_pointer_get (&strings->segments[i]) != NULL)
      continue;
    segment = allocate (strings, shard, sizeof (Entry *) << (i + FIRST_SEGMENT_BITS));
    if (segment == NULL)
      return FALSE;
    g_atomic_pointer_compare_and_exchange (&strings->segments[i], NULL, segment);
  }
  return TRUE;
}

/* The first of `n_ids` + 1, or 0. The caller lists their entries before it unlocks `shard`. */
static guint32
take_ids (WsStrings *strings, Shard *shard, guint32 n_ids)
{
  guint32 first = g_atomic_int_get (&strings->count);

  do {
    if (first + n_ids > MAX_STRINGS ||
        !make_room_in_directory (strings, shard, first, first + n_ids - 1))
      return 0;
  } while (!__atomic_compare_exchange_n (&strings->count, &first, first + n_ids, FALSE,
                                         __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE));
  return first + 1;
}

static gsize
entry_size (WsText text)
{
  return (sizeof (Entry) + text.length + sizeof (Entry)) / sizeof (Entry) * sizeof (Entry);
}

/* Copies the texts into a locked shard under consecutive ids. Gives the first + 1, or 0. */
static guint32
add_entries (WsStrings *strings, Shard *shard, const WsText *texts, guint32 n_texts)
{
  gsize size = 0, length_bits = 0;
  guint32 first;
  char *next;

  for (guint32 i = 0; i < n_texts; i++) {
    size += entry_size (texts[i]);
    length_bits |= texts[i].length;
  }
  if (length_bits > G_MAXUINT32 || !(next = take_from_arena (strings, shard, size)) ||
      !(first = take_ids (strings, shard, n_texts))) {
    g_atomic_int_set (&strings->exhausted, TRUE);
    return 0;
  }
  for (guint32 i = 0; i < n_texts; next += entry_size (texts[i++])) {
    Entry *entry = (Entry *) next;

    entry->length = texts[i].length;
    ws_bytes_copy (entry->bytes, texts[i].bytes, texts[i].length);
    *listing_of (strings, first - 1 + i) = entry;
  }
  return first;
}

/* With the hash's shard locked. `added` is the id + 1 of an entry that is ready for it, or 0. */
static guint32
insert (WsStrings *strings, Hash hash, WsText text, guint32 added)
{
  guint index = hash % N_SHARDS;
  guint32 found = find (strings, hash, &text);

  if (found != 0)
    return found;
  if (!make_room_in_table (strings, index) ||
      (added == 0 && !(added = add_entries (strings, &strings->shards[index], &text, 1))))
    return 0;
  place (strings->tables[index], hash >> 32 << 32 | added);
  strings->shards[index].n_strings++;
  return added;
}

/* The distinct texts of a batch that the pool lacks. */
typedef struct {
  WsText texts[BATCH_SIZE];
  Hash hashes[BATCH_SIZE];
  guint32 found[BATCH_SIZE];
  guint n_texts;
  guint16 slots[2 * BATCH_SIZE]; /* open addressing, of indexes + 1 */
} Novelties;

static guint
note_novelty (Novelties *novelties, Hash hash, WsText text)
{
  guint n_slots = G_N_ELEMENTS (novelties->slots), i = (hash >> 32) % n_slots;

  if (novelties->n_texts == 0)
    memset (novelties->slots, 0, sizeof novelties->slots);
  for (; novelties->slots[i] != 0; i = (i + 1) % n_slots) {
    guint known = novelties->slots[i] - 1;

    if (novelties->hashes[known] == hash && texts_equal (novelties->texts[known], text))
      return known;
  }
  novelties->texts[novelties->n_texts] = text;
  novelties->hashes[novelties->n_texts] = hash;
  novelties->slots[i] = ++novelties->n_texts;
  return novelties->n_texts - 1;
}

/* Locks one of the shards from `first` that have a bit in `choices`: a free one if there is any. */
static guint
lock_any (Shard *first, guint64 choices, guint start)
{
  guint index = start;

  for (guint64 untried = choices; untried != 0; untried &= ~((guint64) 1 << index)) {
    index = __builtin_ctzll (untried >> start != 0 ? untried >> start << start : untried);
    if (g_mutex_trylock (&first[index].lock))
      return index;
  }
  g_mutex_lock (&first[index].lock);
  return index;
}

/* The entries get their ids at once, and then each shard is locked once for all of its own. */
static void
insert_novelties (WsStrings *strings, Novelties *novelties)
{
  Shard *spares = &strings->shards[N_SHARDS];
  Shard *arena = &spares[lock_any (spares, ((guint64) 1 << N_SPARE_SHARDS) - 1, 0)];
  guint32 first = add_entries (strings, arena, novelties->texts, novelties->n_texts);
  guint16 heads[N_SHARDS] = { 0 }, links[BATCH_SIZE]; /* a list for each shard, of indexes + 1 */
  guint64 waiting = 0;

  g_mutex_unlock (&arena->lock);
  for (guint i = 0; i < novelties->n_texts; i++) {
    guint index = novelties->hashes[i] % N_SHARDS;

    links[i] = heads[index];
    heads[index] = i + 1;
    waiting |= (guint64) 1 << index;
  }
  while (waiting != 0) {
    guint index = lock_any (strings->shards, waiting, novelties->hashes[0] % N_SHARDS);

    for (guint i = heads[index]; i-- != 0; i = links[i])
      novelties->found[i] =
          insert (strings, novelties->hashes[i], novelties->texts[i], first != 0 ? first + i : 0);
    g_mutex_unlock (&strings->shards[index].lock);
    waiting &= ~((guint64) 1 << index);
  }
}

/* Some places of a batch, and an id for each. */
typedef struct {
  guint count;
  guint16 places[BATCH_SIZE];
  guint32 ids[BATCH_SIZE];
  const Entry *entries[BATCH_SIZE];
} Fetch;

static inline void
add_if (Fetch *fetch, gboolean condition, guint place, guint32 id)
{
  if (condition) {
    fetch->places[fetch->count] = place;
    fetch->ids[fetch->count++] = id;
  }
}

/* In passes, so that the cache misses of all the ids overlap. */
static void
fetch_entries (WsStrings *strings, Fetch *fetch)
{
  const Entry **listings[BATCH_SIZE];

  for (guint i = 0; i < fetch->count; i++) {
    listings[i] = listing_of (strings, fetch->ids[i]);
    __builtin_prefetch (listings[i]);
  }
  for (guint i = 0; i < fetch->count; i++) {
    fetch->entries[i] = *listings[i];
    __builtin_prefetch (fetch->entries[i]);
    __builtin_prefetch (fetch->entries[i]->bytes + WS_SHORT_BYTES);
  }
}

/* Sets the hash of each text, and its id + 1 or 0. */
static void
find_batch (WsStrings *strings, const WsText *texts, guint n_texts, Hash *hashes, guint32 *found)
{
  Fetch likely;

  for (guint i = 0; i < n_texts; i++) {
    const Table *table;

    hashes[i] = texts[i].bytes != NULL ? hash_text (texts[i]) : 0;
    table = table_of (strings, hashes[i]);
    if (table != NULL)
      __builtin_prefetch (&table->slots[(hashes[i] >> 32) & table->mask]);
  }
  likely.count = 0;
  for (guint i = 0; i < n_texts; i++) {
    found[i] = texts[i].bytes != NULL ? find (strings, hashes[i], NULL) : 0;
    add_if (&likely, found[i] != 0, i, found[i] - 1);
  }
  fetch_entries (strings, &likely);
  for (guint i = 0; i < likely.count; i++) {
    guint place = likely.places[i];

    if (!texts_equal (texts[place], text_of (likely.entries[i])))
      found[place] = find (strings, hashes[place], &texts[place]);
  }
}

static void
intern_batch (WsStrings *strings, const WsText *texts, guint n_texts, WsValue *values)
{
  Hash hashes[BATCH_SIZE];
  guint32 found[BATCH_SIZE];
  guint16 among_novelties[BATCH_SIZE];
  Novelties novelties;

  novelties.n_texts = 0;
  find_batch (strings, texts, n_texts, hashes, found);
  for (guint i = 0; i < n_texts; i++) {
    if (found[i] != 0)
      values[i] = value_of (found[i]);
    else if (texts[i].bytes != NULL)
      among_novelties[i] = note_novelty (&novelties, hashes[i], texts[i]);
  }
  if (novelties.n_texts == 0)
    return;
  insert_novelties (strings, &novelties);
  for (guint i = 0; i < n_texts; i++) {
    if (texts[i].bytes != NULL && found[i] == 0)
      values[i] = value_of (novelties.found[among_novelties[i]]);
  }
}

WsStrings *
ws_strings_new (void)
{
  WsStrings *strings = g_atomic_rc_box_new0 (WsStrings);

  for (guint i = 0; i < G_N_ELEMENTS (strings->shards); i++)
    g_mutex_init (&strings->shards[i].lock);
  strings->bytes_checked = BYTES_BETWEEN_CHECKS;
  return strings;
}

WsStrings *
ws_strings_ref (WsStrings *strings)
{
  return g_atomic_rc_box_acquire (strings);
}

static void
strings_clear (gpointer data)
{
  WsStrings *strings = data;

  for (guint i = 0; i < G_N_ELEMENTS (strings->shards); i++) {
    g_mutex_clear (&strings->shards[i].lock);
    g_slist_free_full (strings->shards[i].allocations, g_free);
  }
}

void
ws_strings_unref (WsStrings *strings)
{
  g_atomic_rc_box_release_full (strings, strings_clear);
}

WsValue
ws_strings_intern (WsStrings *strings, const char *bytes, gsize length)
{
  WsText text = { bytes, length };
  Hash hash = hash_text (text);
  guint32 found = find (strings, hash, &text);

  if (found == 0) {
    g_mutex_lock (&strings->shards[hash % N_SHARDS].lock);
    found = insert (strings, hash, text, 0);
    g_mutex_unlock (&strings->shards[hash % N_SHARDS].lock);
  }
  return value_of (found);
}

void
ws_strings_intern_many (WsStrings *strings, const WsText *texts, gsize n_texts, WsValue *values)
{
  for (gsize first = 0; first < n_texts; first += BATCH_SIZE)
    intern_batch (strings, texts + first, MIN (n_texts - first, BATCH_SIZE), values + first);
}

gboolean
ws_strings_check (WsStrings *strings, GError **error)
{
  if (!g_atomic_int_get (&strings->exhausted))
    return TRUE;
  g_set_error_literal (error, WS_ERROR, WS_FAILED_LIMIT,
                       _ ("Not enough memory for the sheet’s text"));
  return FALSE;
}

WsText
ws_strings_get (WsStrings *strings, WsValue text)
{
  return text_of (*listing_of (strings, (guint32) text));
}

void
ws_strings_get_many (WsStrings *strings, WsValue base, const WsValue *values, gsize n_values,
                     WsText *texts)
{
  Fetch fetch;

  for (gsize first = 0; first < n_values; first += BATCH_SIZE) {
    fetch.count = 0;
    for (gsize i = first; i < MIN (first + BATCH_SIZE, n_values); i++)
      add_if (&fetch, values[i] >> 32 == base >> 32, i - first, (guint32) values[i]);
    fetch_entries (strings, &fetch);
    for (guint i = 0; i < fetch.count; i++)
      texts[first + fetch.places[i]] = text_of (fetch.entries[i]);
  }
}

/* Whoever has taken an id holds some shard until it has listed the entry. */
guint32
ws_strings_get_count (WsStrings *strings)
{
  guint32 count = g_atomic_int_get (&strings->count);

  for (guint i = 0; i < G_N_ELEMENTS (strings->shards); i++) {
    g_mutex_lock (&strings->shards[i].lock);
    g_mutex_unlock (&strings->shards[i].lock);
  }
  return count;
}

guint64
ws_strings_get_bytes (WsStrings *strings)
{
  return __atomic_load_n (&strings->bytes, __ATOMIC_RELAXED);
}
