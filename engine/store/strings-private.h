/* The pool's layout, for the files that make it up. */

#pragma once

#include "base/bytes.h"
#include "store/strings.h"

#define N_SHARDS 64
#define N_SPARE_SHARDS 16

/* Segment k holds FIRST_SEGMENT << k ids, so the directory grows without ever moving. */
#define FIRST_SEGMENT_BITS 8
#define N_SEGMENTS (33 - FIRST_SEGMENT_BITS)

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

static inline Hash
hash_text (WsText text)
{
  guint64 hash = text.length, word;
  WsShortBytes rest;

  for (; text.length > WS_SHORT_BYTES; text.bytes += sizeof word, text.length -= sizeof word) {
    memcpy (&word, text.bytes, sizeof word);
    hash = ws_hash_mix (hash, word);
  }
  rest = ws_bytes_load_short (text.bytes, text.length);
  return ws_hash_mix (ws_hash_mix (ws_hash_mix (hash << 24 ^ hash, rest.head), rest.tail), 0);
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

/* Copies the texts into a locked shard under consecutive ids. Gives the first + 1, or 0. */
guint32 ws_strings_add_entries (WsStrings *strings, Shard *shard, const WsText *texts,
                                guint32 n_texts);

/* With the hash's shard locked. `added` is the id + 1 of an entry that is ready for it, or 0. */
guint32 ws_strings_insert (WsStrings *strings, Hash hash, WsText text, guint32 added);
