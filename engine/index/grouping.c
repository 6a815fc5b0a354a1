#include "index/grouping.h"

#define FIRST_BITS 6
#define ROWS_AHEAD 16

typedef struct {
  guint32 row;  /* plus one; 0 in a free slot */
  guint32 kind; /* what the row had in `firsts` before */
} Slot;

/* It grows with the kinds, so that a few of them stay in the cache. */
typedef struct {
  const WsValue *keys;
  Slot *slots;
  int bits;
} Table;

static inline gsize
hash (const Table *table, guint32 kind, WsValue key)
{
  const guint64 golden = 0x9E3779B97F4A7C15U;
  guint64 mixed = ((guint64) key ^ ((guint64) key >> 32) ^ (guint64) kind << 32) * golden;

  return ((mixed ^ (mixed >> 32)) * golden) >> (64 - table->bits);
}

static inline Slot *
find_slot (const Table *table, guint32 kind, WsValue key)
{
  for (gsize i = hash (table, kind, key);; i++) {
    Slot *slot = &table->slots[i & (((gsize) 1 << table->bits) - 1)];

    if (slot->row == 0 || (slot->kind == kind && table->keys[slot->row - 1] == key))
      return slot;
  }
}

static void
grow (Table *table)
{
  g_autofree Slot *old = table->slots;
  gsize n_old = (gsize) 1 << table->bits++;

  table->slots = g_new0 (Slot, 2 * n_old);
  for (gsize i = 0; i < n_old; i++) {
    if (old[i].row != 0)
      *find_slot (table, old[i].kind, table->keys[old[i].row - 1]) = old[i];
  }
}

guint32
ws_grouping_refine (guint32 *firsts, const WsValue *keys, guint32 n_rows)
{
  Table table = { keys, g_new0 (Slot, 1 << FIRST_BITS), FIRST_BITS };
  guint32 n_kinds = 0;

  for (guint32 row = 0; row < n_rows; row++) {
    guint32 ahead = MIN (row + ROWS_AHEAD, n_rows - 1);
    Slot *slot = find_slot (&table, firsts[row], keys[row]);

    __builtin_prefetch (&table.slots[hash (&table, firsts[ahead], keys[ahead])]);
    if (slot->row != 0) {
      firsts[row] = slot->row - 1;
      continue;
    }
    *slot = (Slot){ row + 1, firsts[row] };
    firsts[row] = row;
    if (++n_kinds > ((gsize) 2 << table.bits) / 3)
      grow (&table);
  }
  g_free (table.slots);
  return n_kinds;
}
