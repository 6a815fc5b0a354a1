/* A stable counting sort of positions by group. Each thread numbers the keys of its own share of
 * the positions, and only those keys are merged. */

#include "index/partition.h"

#include "base/memory.h"
#include "base/workers.h"
#include "index/identity.h"
#include "index/radix.h"

#define MIN_SHARE 16384
#define MIN_RADIX_MEMBERS 1024

typedef struct {
  guint32 first, end;
  WsGroupTable table;
  guint32 *groups; /* the partition's, by the share's own */
  guint32 *next;   /* likewise: how many members it has; later, where the next one goes */
} Share;

typedef struct {
  WsPartition *partition;
  WsKeyReader read;
  gconstpointer data;
  Share *shares;
} Build;

static void
number_block (const Build *build, Share *share, guint32 first, int count, WsValue *tuples)
{
  guint32 groups[WS_PARTITION_BLOCK], *members = build->partition->members + first;
  int kept[WS_PARTITION_BLOCK], n_kept = build->read (build->data, first, count, kept, tuples);

  ws_group_table_add (&share->table, tuples, n_kept, groups);
  for (int i = 0; i < count; i++)
    members[i] = WS_NO_GROUP;
  for (int i = 0; i < n_kept; i++)
    members[kept[i]] = groups[i];
}

/* It leaves the share's own numbers in the partition's `members`. */
static void
number_share (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  Share *share = &build->shares[task];
  const guint32 *groups = build->partition->members;
  g_autofree WsValue *tuples =
      g_new (WsValue, (gsize) WS_PARTITION_BLOCK * MAX (share->table.n_keys, 1));

  for (guint32 first = share->first; first < share->end; first += WS_PARTITION_BLOCK)
    number_block (build, share, first, (int) MIN (share->end - first, WS_PARTITION_BLOCK), tuples);
  share->next = g_new0 (guint32, share->table.n_groups);
  for (guint32 position = share->first; position < share->end; position++) {
    if (groups[position] != WS_NO_GROUP)
      share->next[groups[position]]++;
  }
}

static void
merge_keys (WsPartition *partition, Share *shares, guint n_shares)
{
  partition->table = shares[0].table;
  for (guint i = 0; i < n_shares; i++)
    shares[i].groups = g_new (guint32, shares[i].table.n_groups);
  for (guint32 group = 0; group < partition->table.n_groups; group++)
    shares[0].groups[group] = group;
  for (guint i = 1; i < n_shares; i++) {
    ws_group_table_add (&partition->table, shares[i].table.keys, shares[i].table.n_groups,
                        shares[i].groups);
    ws_group_table_clear (&shares[i].table);
  }
}

static void
allot_members (WsPartition *partition, Share *shares, guint n_shares)
{
  /* Counts go two ahead, so that allotting leaves each start where it belongs. */
  guint32 *starts = g_new0 (guint32, (gsize) partition->table.n_groups + 2);

  for (const Share *share = shares; share < shares + n_shares; share++) {
    for (guint32 own = 0; own < share->table.n_groups; own++)
      starts[share->groups[own] + 2] += share->next[own];
  }
  for (guint32 group = 0; group < partition->table.n_groups; group++)
    starts[group + 2] += starts[group + 1];
  for (Share *share = shares; share < shares + n_shares; share++) {
    for (guint32 own = 0; own < share->table.n_groups; own++) {
      guint32 *start = &starts[share->groups[own] + 1], count = share->next[own];

      share->next[own] = *start;
      *start += count;
    }
    g_clear_pointer (&share->groups, g_free);
  }
  partition->starts = starts;
  partition->n_members = starts[partition->table.n_groups];
}

static void
place_share (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  const Share *share = &build->shares[task];
  g_autofree guint32 *next = share->next;
  guint32 *members = build->partition->members, *positions = build->partition->positions;

  for (guint32 position = share->first, end = share->end; position < end; position++) {
    if (members[position] != WS_NO_GROUP) {
      guint32 member = next[members[position]]++;

      members[position] = member;
      positions[member] = position;
    }
  }
}

void
ws_partition_init (WsPartition *partition, guint32 n_positions, guint n_keys, WsKeyReader read,
                   gconstpointer data)
{
  guint n_shares = CLAMP (n_positions / MIN_SHARE, 1, ws_workers_get_count ());
  g_autofree Share *shares = g_new0 (Share, n_shares);
  Build build = { partition, read, data, shares };

  for (guint64 i = 0; i < n_shares; i++) {
    shares[i].first = n_positions * i / n_shares;
    shares[i].end = n_positions * (i + 1) / n_shares;
    ws_group_table_init (&shares[i].table, n_keys);
  }
  partition->members = ws_memory_new_large (n_positions * sizeof (guint32));
  partition->positions = ws_memory_new_large (n_positions * sizeof (guint32));
  ws_workers_run (n_shares, number_share, &build);
  merge_keys (partition, shares, n_shares);
  allot_members (partition, shares, n_shares);
  ws_workers_run (n_shares, place_share, &build);
}

void
ws_partition_clear (WsPartition *partition)
{
  ws_group_table_clear (&partition->table);
  g_clear_pointer (&partition->starts, g_free);
  g_clear_pointer (&partition->positions, g_free);
  g_clear_pointer (&partition->members, g_free);
}

typedef struct {
  WsTexts *texts;
  int direction;
} Order;

typedef struct {
  WsValue value;
  guint32 position;
} Ordered;

static int
compare_ordered (gconstpointer a, gconstpointer b, gpointer data)
{
  const Order *order = data;

  return order->direction * ws_compare_alike (order->texts, ((const Ordered *) a)->value,
                                              ((const Ordered *) b)->value);
}

static void
order_by_comparing (Order *order, const WsValue *values, guint32 *positions, guint32 count)
{
  g_autofree Ordered *members = g_new (Ordered, count);

  for (guint32 i = 0; i < count; i++)
    members[i] = (Ordered){ values[i], positions[i] };
  g_qsort_with_data (members, (int) count, sizeof (Ordered), compare_ordered, order);
  for (guint32 i = 0; i < count; i++)
    positions[i] = members[i].position;
}

static void
order_numbers (int direction, WsValue *values, guint32 *positions, guint32 count)
{
  guint64 *keys = (guint64 *) values;

  for (guint32 i = 0; i < count; i++)
    keys[i] = direction > 0 ? ws_number_rank (values[i]) : ~ws_number_rank (values[i]);
  ws_radix_sort (keys, positions, count, NULL, NULL);
}

void
ws_partition_sort (WsPartition *partition, WsTexts *texts, WsValue *values, int direction)
{
  for (guint32 group = 0; group < partition->table.n_groups; group++) {
    guint32 first = partition->starts[group], count = partition->starts[group + 1] - first;
    guint32 *positions = partition->positions + first;

    if (count >= MIN_RADIX_MEMBERS && ws_is_number (values[first]))
      order_numbers (direction, values + first, positions, count);
    else if (count > 1)
      order_by_comparing (&(Order){ texts, direction }, values + first, positions, count);
  }
  for (guint32 member = 0; member < partition->n_members; member++)
    partition->members[partition->positions[member]] = member;
}

void
ws_partition_find (const WsPartition *partition, const WsValue *tuples, int count, WsMembers *found)
{
  const guint32 *starts = partition->starts;
  guint32 groups[WS_MAX_SOUGHT];

  ws_group_table_find (&partition->table, tuples, count, groups);
  for (int i = 0; i < count; i++)
    found[i] = groups[i] != WS_NO_GROUP ? (WsMembers){ starts[groups[i]], starts[groups[i] + 1] }
                                        : (WsMembers){ 0, 0 };
}
