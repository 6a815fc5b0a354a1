/* Orders the groups of an index, and finds values in that order. Each member has a rank, an integer
 * that rises through its group, so that sorting and searching are the same for all types. */

#include <string.h>

#include "base/memory.h"
#include "functions/criterion.h"
#include "functions/index-private.h"

typedef struct {
  WsValue value;
  WsText folded; /* in an order of bytes */
  guint32 number;
} Distinct;

static int
compare_bytes (WsText a, WsText b)
{
  int order = memcmp (a.bytes, b.bytes, MIN (a.length, b.length));

  return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

static int
compare_distinct (gconstpointer left, gconstpointer right, gpointer data)
{
  const WsIndex *index = data;
  const Distinct *a = left, *b = right;

  return index->ordering->kind == WS_TERM_BYTES
             ? compare_bytes (a->folded, b->folded)
             : ws_texts_compare (index->texts, a->value, b->value);
}

static guint64
orient (const WsIndex *index, guint64 rank)
{
  return index->ordering->kind == WS_TERM_DESCENDING ? ~rank : rank;
}

/* Replaces the texts by their ranks, which count from 1, and keeps each different one in order. */
static void
rank_texts (WsIndex *index, WsValue *values, guint32 count)
{
  g_autofree guint32 *numbers = g_new (guint32, count);
  guint32 n_distinct = ws_grouping_refine (numbers, 0, values, count);
  g_autofree Distinct *distinct = g_new0 (Distinct, n_distinct);
  g_autofree guint32 *ranks = g_new (guint32, n_distinct);

  ws_texts_fold_ahead (index->texts, values, index->ordering->kind == WS_TERM_BYTES ? count : 0);
  for (guint32 i = 0, next = 0; i < count; i++) {
    if (numbers[i] != next)
      continue;
    distinct[next] = (Distinct){ values[i], .number = next };
    if (index->ordering->kind == WS_TERM_BYTES)
      distinct[next].folded = ws_texts_get_folded (index->texts, values[i]);
    next++;
  }
  g_qsort_with_data (distinct, (int) n_distinct, sizeof *distinct, compare_distinct, index);
  index->ranked_texts = g_new (WsValue, n_distinct);
  for (guint32 i = 0; i < n_distinct; i++) {
    if (i == 0 || compare_distinct (&distinct[i - 1], &distinct[i], index) != 0)
      index->ranked_texts[index->n_ranked_texts++] = distinct[i].value;
    ranks[distinct[i].number] = index->n_ranked_texts;
  }
  for (guint32 i = 0; i < count; i++)
    values[i] = (WsValue) orient (index, ranks[numbers[i]]);
}

/* Copies the members of the groups of text to `list`, or back. Returns how many they are. */
static guint32
copy_texts (const WsIndex *index, guint type_key, WsValue *list, gboolean back)
{
  const WsPartition *partition = &index->partition;
  guint32 count = 0;

  for (gsize group = 0; group < partition->table.n_groups; group++) {
    guint64 *ranks = index->ranks + partition->starts[group];
    guint32 size = partition->starts[group + 1] - partition->starts[group];

    if (!ws_is_text (partition->table.keys[group * index->n_keys + type_key]))
      continue;
    if (list != NULL)
      memcpy (back ? (void *) ranks : list + count, back ? (void *) (list + count) : ranks,
              size * sizeof *list);
    count += size;
  }
  return count;
}

/* Text stays as it is, for now. */
static void
rank_block (const WsIndex *index, WsValue *values, int count)
{
  for (int i = 0; i < count; i++) {
    if (ws_is_number (values[i]))
      values[i] = (WsValue) orient (index, ws_number_rank (values[i]));
    else if (!ws_is_text (values[i]))
      values[i] = (WsValue) orient (index, values[i]);
  }
}

static void
rank_values (WsIndex *index, const WsCells *cells)
{
  g_autofree WsValue *texts = NULL;
  guint type_key = 0;
  guint32 n_texts;

  for (const WsIndexPart *part = index->parts; part < index->ordering; part++)
    type_key += ws_term_is_key (part->kind);
  ws_index_gather (index, cells, index->ordering, rank_block, (WsValue *) index->ranks);
  n_texts = copy_texts (index, type_key, NULL, FALSE);
  if (n_texts == 0)
    return;
  texts = ws_memory_new_large (n_texts * sizeof *texts);
  copy_texts (index, type_key, texts, FALSE);
  rank_texts (index, texts, n_texts);
  copy_texts (index, type_key, texts, TRUE);
}

void
ws_index_build_order (WsIndex *index, const WsCells *cells)
{
  WsPartition *partition = &index->partition;

  index->ranks = ws_memory_new_large (((gsize) partition->n_members + 1) * sizeof (guint64));
  if (index->scale == NULL)
    rank_values (index, cells);
  for (guint32 member = 0; index->scale != NULL && member < partition->n_members; member++)
    index->ranks[member] = index->scale->partition.members[partition->positions[member]];
  ws_partition_sort (partition, index->ranks);
  if (index->scale == NULL)
    index->ties = ws_ties_new (index->ranks, partition->n_members);
}

/* The rank of the first text that is not before `value`, or else not equal to it either. With a
 * `prefix`, all that start with it are equal. */
static guint64
find_text (const WsIndex *groups, WsValue value, WsText prefix, gboolean or_equal)
{
  guint32 low = 0, high = groups->n_ranked_texts;

  while (low < high) {
    guint32 middle = low + (high - low) / 2;
    WsValue text = groups->ranked_texts[middle];
    int order;

    if (prefix.bytes != NULL) {
      WsText folded = ws_texts_get_folded (groups->texts, text);

      order = compare_bytes ((WsText){ folded.bytes, MIN (folded.length, prefix.length) }, prefix);
    } else {
      order = ws_texts_compare (groups->texts, text, value);
    }
    if (order < 0 || (order == 0 && or_equal))
      low = middle + 1;
    else
      high = middle;
  }
  return (guint64) low + 1;
}

/* The members that come before `value`, or also equal it, have ranks below this. */
static inline guint64
find_limit (const WsIndex *groups, WsValue value, gboolean or_equal)
{
  gboolean descends = groups->ordering->kind == WS_TERM_DESCENDING;
  gboolean is_past = (or_equal != FALSE) != descends;
  guint64 rank;

  if (ws_is_text (value))
    rank = find_text (groups, value, (WsText){ NULL, 0 }, is_past);
  else
    rank = (ws_is_number (value) ? ws_number_rank (value) : (guint64) value) + is_past;
  return descends ? -rank : rank;
}

/* All the searches take each step together, so that their cache misses overlap. */
static void
find_ranks (const guint64 *ranks, const WsMembers *within, const guint64 *limits, int count,
            guint32 *restrict found)
{
  guint32 lengths[WS_MAX_SOUGHT], longest = 0;

  for (int i = 0; i < count; i++) {
    found[i] = within[i].first;
    lengths[i] = within[i].end - within[i].first;
    longest = MAX (longest, lengths[i]);
    __builtin_prefetch (&ranks[found[i] + lengths[i] / 2]);
  }
  for (; longest > 1; longest -= longest / 2) {
    for (int i = 0; i < count; i++) {
      guint32 half = lengths[i] / 2;
      guint32 first = found[i] + (half & -(guint32) (ranks[found[i] + half] < limits[i]));

      found[i] = first;
      lengths[i] -= half;
      __builtin_prefetch (&ranks[first + lengths[i] / 2]);
    }
  }
  for (int i = 0; i < count; i++)
    found[i] += (lengths[i] > 0) & (ranks[found[i]] < limits[i]);
}

/* Finds the members that equal the values of those rows that have them in their own cells, and are
 * in the group that they search. Lists the other rows, and returns how many they are. */
static int
find_own_ties (const WsIndex *groups, const WsCells *cells, const WsMembers *within,
               const WsValue *values, WsRows rows, WsMembers *ties, int *left)
{
  const WsPartition *partition = &groups->partition;
  WsArea extent = groups->ordering->extent;
  WsValue scratch[WS_MAX_SOUGHT];
  const WsValue *own = NULL;
  int n_left = 0;

  if (groups->width == 1 && rows.first >= extent.rows.first && rows.end <= extent.rows.end &&
      extent.first_column < cells->n_columns)
    own = ws_column_read (cells->columns[extent.first_column], rows, scratch);
  for (int i = 0, position = rows.first - extent.rows.first; i < ws_rows_count (rows);
       i++, position++) {
    guint32 group = own != NULL && own[i] == values[i] ? partition->groups[position] : WS_NO_GROUP;

    if (group != WS_NO_GROUP && within[i].first >= partition->starts[group] &&
        within[i].end <= partition->starts[group + 1])
      ties[i] = ws_ties_find (groups->ties, partition->members[position]);
    else
      left[n_left++] = i;
  }
  return n_left;
}

/* Of each row's members that come before its value, or also equal it. */
static void
find_ends (const WsIndex *groups, const WsCells *cells, const WsMembers *within,
           const WsValue *values, gboolean or_equal, WsRows rows, guint32 *ends)
{
  WsMembers ties[WS_MAX_SOUGHT], searched[WS_MAX_SOUGHT];
  guint64 limits[WS_MAX_SOUGHT];
  guint32 found[WS_MAX_SOUGHT];
  int left[WS_MAX_SOUGHT], n_left = find_own_ties (groups, cells, within, values, rows, ties, left);

  for (int i = 0; i < n_left; i++) {
    searched[i] = within[left[i]];
    __builtin_prefetch (&groups->ranks[searched[i].first]);
    limits[i] = find_limit (groups, values[left[i]], or_equal);
  }
  if (n_left > 0)
    find_ranks (groups->ranks, searched, limits, n_left, found);
  for (int i = 0; i < n_left; i++)
    ties[left[i]] = (WsMembers){ found[i], found[i] };
  for (int i = 0; i < ws_rows_count (rows); i++) {
    guint32 end = MAX (or_equal ? ties[i].end : ties[i].first, within[i].first);

    ends[i] = MIN (end, within[i].end);
  }
}

WsMembers
ws_index_keep_before (const WsIndex *index, WsMembers group, WsValue value, gboolean or_equal)
{
  guint32 end;

  find_ranks (index->groups->ranks, &group,
              &(guint64){ find_limit (index->groups, value, or_equal) }, 1, &end);
  return (WsMembers){ group.first, end };
}

void
ws_index_keep_bounded (const WsIndex *index, const WsCells *cells, int test, const WsValue *bounds,
                       WsRows rows, WsMembers *members)
{
  gboolean keeps_start =
      ((test & WS_TEST_LESS) != 0) != (index->groups->ordering->kind == WS_TERM_DESCENDING);
  guint32 ends[WS_MAX_SOUGHT];

  find_ends (index->groups, cells, members, bounds, ((test & WS_TEST_EQUAL) != 0) == keeps_start,
             rows, ends);
  for (int i = 0; i < ws_rows_count (rows); i++)
    *(keeps_start ? &members[i].end : &members[i].first) = ends[i];
}

static WsMembers
keep_ranks (const WsIndex *groups, WsMembers members, guint64 least, guint64 limit)
{
  guint32 ends[2];

  find_ranks (groups->ranks, (WsMembers[]){ members, members }, (guint64[]){ least, limit }, 2,
              ends);
  return (WsMembers){ ends[0], ends[1] };
}

WsMembers
ws_index_keep_prefixed (const WsIndex *index, WsMembers texts, WsText prefix)
{
  const WsIndex *groups = index->groups;

  return keep_ranks (groups, texts, find_text (groups, WS_TEXT, prefix, FALSE),
                     find_text (groups, WS_TEXT, prefix, TRUE));
}

WsMembers
ws_index_keep_placed (const WsIndex *index, WsMembers group, WsMembers places)
{
  return keep_ranks (index->groups, group, places.first, places.end);
}

void
ws_index_rank (const WsIndex *index, const WsCells *cells, const WsValue *numbers, double share,
               WsRows rows, WsValue *out)
{
  WsMembers all = ws_index_find_group (index, &(WsValue){ 0 });
  WsMembers within[WS_MAX_SOUGHT], ties[WS_MAX_SOUGHT];
  guint64 limits[WS_MAX_SOUGHT];
  guint32 firsts[WS_MAX_SOUGHT];
  int left[WS_MAX_SOUGHT], n_left;

  for (int i = 0; i < MAX (ws_rows_count (rows), 1); i++)
    within[i] = all;
  n_left = find_own_ties (index, cells, within, numbers, rows, ties, left);
  for (int i = 0; i < n_left; i++)
    limits[i] = find_limit (index, ws_is_number (numbers[left[i]]) ? numbers[left[i]] : 0, FALSE);
  if (n_left > 0)
    find_ranks (index->ranks, within, limits, n_left, firsts);
  for (int i = 0; i < n_left; i++)
    ties[left[i]] = firsts[i] < all.end && index->ranks[firsts[i]] == limits[i]
                        ? ws_ties_find (index->ties, firsts[i])
                        : (WsMembers){ 0, 0 };
  for (int i = 0; i < ws_rows_count (rows); i++) {
    guint32 first = MAX (ties[i].first, all.first), end = MIN (ties[i].end, all.end);

    out[i] = ws_error_or (
        numbers[i],
        first < end ? ws_number (first - all.first + 1 + share * (end - first - 1)) : WS_ERROR_NA);
  }
}
