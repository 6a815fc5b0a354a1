/* A stable counting sort of positions by group. Each thread numbers the keys of its own share of
 * the positions, and only those keys are merged. */

#include "base/memory.h"
#include "base/workers.h"
#include "functions/criterion.h"
#include "functions/index-private.h"
#include "functions/running.h"

#define MIN_SHARE 16384
#define BLOCK 256
#define TASK_POSITIONS 16384

typedef struct {
  guint32 first, end;
  WsKeyTable keys;
  guint32 *groups; /* the index's, by the share's own */
  guint32 *next;   /* likewise: how many members it has; later, where the next one goes */
} Share;

typedef struct {
  WsIndex *index;
  const WsCells *cells;
  const WsFunction *aggregate;
  Share *shares;
} Build;

static guint32
count_positions (const WsIndex *index)
{
  return (guint32) index->width * index->height;
}

static guint
count_tasks (guint32 n_items)
{
  return (n_items + TASK_POSITIONS - 1) / TASK_POSITIONS;
}

static const WsValue *
read_block (const Build *build, const WsIndexPart *part, guint32 first, int count, WsValue *scratch)
{
  WsRow row = part->extent.rows.first + (WsRow) first;

  if (build->index->width == 1 && part->extent.first_column < build->cells->n_columns)
    return ws_column_read (build->cells->columns[part->extent.first_column],
                           (WsRows){ row, row + count }, scratch);
  for (int i = 0; i < count; i++)
    scratch[i] = ws_index_get_cell (build->index, build->cells, part, first + i);
  return scratch;
}

/* Lists the block's positions that pass every filter, counted from its first. */
static int
filter_block (const Build *build, guint32 first, int count, int *kept)
{
  WsTexts *texts = build->cells->texts;
  WsValue scratch[BLOCK];
  int n_kept = count;

  for (int i = 0; i < count; i++)
    kept[i] = i;
  for (guint i = 0; i < build->index->n_parts; i++) {
    const WsIndexPart *part = &build->index->parts[i];
    const WsValue *cells;
    WsCriterion criterion;
    int n_before = n_kept;

    if (part->kind != WS_TERM_FILTER)
      continue;
    cells = read_block (build, part, first, count, scratch);
    criterion = ws_criterion_parse (texts, part->detail);
    n_kept = 0;
    for (int j = 0; j < n_before; j++) {
      kept[n_kept] = kept[j];
      n_kept += ws_criterion_matches (texts, criterion, cells[kept[j]]) != FALSE;
    }
  }
  return n_kept;
}

static void
number_block (const Build *build, Share *share, guint32 first, int count, WsValue *tuples)
{
  const WsIndex *index = build->index;
  WsValue scratch[BLOCK], values[BLOCK], *keys = tuples;
  guint32 groups[BLOCK];
  guint n_keys = share->keys.n_keys;
  int kept[BLOCK], n_kept = filter_block (build, first, count, kept);

  for (const WsIndexPart *part = index->parts; part < index->parts + index->n_parts; part++) {
    const WsValue *cells;

    if (part->kind == WS_TERM_FILTER)
      continue;
    cells = read_block (build, part, first, count, scratch);
    for (int i = 0; i < n_kept; i++)
      values[i] = cells[kept[i]];
    if (part->kind == WS_TERM_EXACT || part->kind == WS_TERM_CRITERION) {
      ws_find_keys (index->texts, part->kind == WS_TERM_EXACT ? WS_KEY_EXACT : WS_KEY_GROUPED,
                    values, n_kept, keys, n_keys);
    } else {
      for (gsize i = 0; i < (gsize) n_kept; i++)
        keys[i * n_keys] = ws_type_key (values[i]);
    }
    keys++;
  }

  ws_key_table_add (&share->keys, tuples, n_kept, groups);
  for (int i = 0; i < count; i++)
    index->members[first + i] = WS_NO_GROUP;
  for (int i = 0; i < n_kept; i++)
    index->members[first + kept[i]] = groups[i];
}

/* It leaves the share's own numbers in the index's `members`. */
static void
number_share (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  Share *share = &build->shares[task];
  const guint32 *groups = build->index->members;
  g_autofree WsValue *tuples = g_new (WsValue, (gsize) BLOCK * MAX (share->keys.n_keys, 1));

  for (guint32 first = share->first; first < share->end; first += BLOCK)
    number_block (build, share, first, (int) MIN (share->end - first, BLOCK), tuples);
  share->next = g_new0 (guint32, share->keys.n_groups);
  for (guint32 position = share->first; position < share->end; position++) {
    if (groups[position] != WS_NO_GROUP)
      share->next[groups[position]]++;
  }
}

static void
merge_keys (WsIndex *index, Share *shares, guint n_shares)
{
  index->keys = shares[0].keys;
  for (guint i = 0; i < n_shares; i++)
    shares[i].groups = g_new (guint32, shares[i].keys.n_groups);
  for (guint32 group = 0; group < index->keys.n_groups; group++)
    shares[0].groups[group] = group;
  for (guint i = 1; i < n_shares; i++) {
    ws_key_table_add (&index->keys, shares[i].keys.keys, shares[i].keys.n_groups, shares[i].groups);
    ws_key_table_clear (&shares[i].keys);
  }
}

static void
allot_members (WsIndex *index, Share *shares, guint n_shares)
{
  /* Counts go two ahead, so that allotting leaves each start where it belongs. */
  guint32 *starts = g_new0 (guint32, (gsize) index->keys.n_groups + 2);

  for (const Share *share = shares; share < shares + n_shares; share++) {
    for (guint32 own = 0; own < share->keys.n_groups; own++)
      starts[share->groups[own] + 2] += share->next[own];
  }
  for (guint32 group = 0; group < index->keys.n_groups; group++)
    starts[group + 2] += starts[group + 1];
  for (Share *share = shares; share < shares + n_shares; share++) {
    for (guint32 own = 0; own < share->keys.n_groups; own++) {
      guint32 *start = &starts[share->groups[own] + 1], count = share->next[own];

      share->next[own] = *start;
      *start += count;
    }
    g_clear_pointer (&share->groups, g_free);
  }
  index->starts = starts;
}

static void
place_share (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  const Share *share = &build->shares[task];
  g_autofree guint32 *next = share->next;
  guint32 *members = build->index->members, *positions = build->index->positions;

  for (guint32 position = share->first, end = share->end; position < end; position++) {
    if (members[position] != WS_NO_GROUP) {
      guint32 member = next[members[position]]++;

      members[position] = member;
      positions[member] = position;
    }
  }
}

void
ws_index_build_groups (WsIndex *index, const WsCells *cells)
{
  guint64 n_positions = count_positions (index);
  guint n_shares = CLAMP (n_positions / MIN_SHARE, 1, ws_workers_get_count ()), n_keys = 0;
  g_autofree Share *shares = g_new0 (Share, n_shares);
  Build build = { .index = index, .cells = cells, .shares = shares };

  for (guint i = 0; i < index->n_parts; i++)
    n_keys += index->parts[i].kind != WS_TERM_FILTER;
  for (guint i = 0; i < n_shares; i++) {
    shares[i].first = n_positions * i / n_shares;
    shares[i].end = n_positions * (i + 1) / n_shares;
    ws_key_table_init (&shares[i].keys, n_keys);
  }
  index->groups = index;
  index->members = ws_memory_new_large (n_positions * sizeof (guint32));
  index->positions = ws_memory_new_large (n_positions * sizeof (guint32));
  ws_workers_run (n_shares, number_share, &build);
  merge_keys (index, shares, n_shares);
  allot_members (index, shares, n_shares);
  ws_workers_run (n_shares, place_share, &build);

  for (guint i = 0; i < index->n_parts; i++) {
    if (index->parts[i].kind == WS_TERM_ASCENDING || index->parts[i].kind == WS_TERM_DESCENDING)
      ws_index_order_groups (index, cells, &index->parts[i]);
  }
}

/* Reading in order and writing at random waits for less memory than the other way round. */
static void
place_values (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  const WsIndex *index = build->index;
  guint32 end = MIN (count_positions (index), (task + 1) * TASK_POSITIONS);
  WsValue scratch[BLOCK], *totals = index->totals;

  for (guint32 first = task * TASK_POSITIONS; first < end; first += BLOCK) {
    int count = (int) MIN (end - first, BLOCK);
    const guint32 *members = index->groups->members + first;
    const WsValue *values =
        read_block (build, &index->parts[index->n_parts - 1], first, count, scratch);

    for (int i = 0; i < count; i++) {
      if (members[i] != WS_NO_GROUP)
        totals[members[i]] = values[i];
    }
  }
}

/* The first group that starts at this member or later. */
static guint32
find_group_from (const WsIndex *groups, guint32 member)
{
  guint32 low = 0;

  for (guint32 high = groups->keys.n_groups; low < high;) {
    guint32 middle = low + (high - low) / 2;

    if (groups->starts[middle] < member)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void
total_groups (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  const WsIndex *groups = build->index->groups;
  guint32 end = find_group_from (groups, (task + 1) * TASK_POSITIONS);

  for (guint32 group = find_group_from (groups, task * TASK_POSITIONS); group < end; group++)
    ws_running_total_all (build->aggregate, build->index->totals + groups->starts[group],
                          groups->starts[group + 1] - groups->starts[group]);
}

void
ws_index_build_totals (WsIndex *index, const WsCells *cells, const WsFunction *aggregate)
{
  guint32 n_members = index->groups->starts[index->groups->keys.n_groups];
  Build build = { .index = index, .cells = cells, .aggregate = aggregate };

  index->totals = ws_memory_new_large (n_members * sizeof (WsValue));
  ws_workers_run (count_tasks (count_positions (index)), place_values, &build);
  ws_workers_run (count_tasks (n_members), total_groups, &build);
}
