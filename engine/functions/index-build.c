/* Reads an index's terms from the cells: their keys for its partition, and the values by which its
 * members are ordered or totalled. */

#include <string.h>

#include "base/memory.h"
#include "base/sorted.h"
#include "base/workers.h"
#include "functions/filter.h"
#include "functions/index-private.h"
#include "functions/running.h"

#define BLOCK WS_PARTITION_BLOCK
#define CACHE_LINE 64
#define TASK_POSITIONS 16384

typedef struct {
  const WsIndex *index;
  const WsCells *cells;
  const WsIndexPart *part; /* whose cells are gathered */
  WsValue *values;         /* of those, by member */
  WsConvertFunc convert;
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

/* A processor's own guesses start afresh with each column's turn. */
static void
prefetch_block (const WsColumn *column, WsRow row)
{
  WsRow end;
  const WsValue *values = ws_column_peek (column, row, &end);

  for (int i = 0; values != NULL && i < MIN (end - row, BLOCK); i += CACHE_LINE / sizeof *values)
    __builtin_prefetch (values + i, 0, 2);
}

static const WsValue *
read_block (const Build *build, const WsIndexPart *part, guint32 first, int count, WsValue *scratch)
{
  int left = part->extent.first_column, width = build->index->width;
  WsRow top = part->extent.rows.first, start = (WsRow) first;

  if (width == 1 && left < build->cells->n_columns) {
    if (count == BLOCK)
      prefetch_block (build->cells->columns[left], top + start + count);
    return ws_column_read (build->cells->columns[left],
                           (WsRows){ top + start, top + start + count }, scratch);
  }
  for (int i = 0; i < count; i++)
    scratch[i] = ws_cells_get (build->cells, left + (start + i) % width, top + (start + i) / width);
  return scratch;
}

/* Lists the block's positions that pass every filter, counted from its first. */
static int
filter_block (const Build *build, guint32 first, int count, int *kept)
{
  static const WsValue zeros[BLOCK];
  WsTexts *texts = build->cells->texts;
  WsValue scratch[BLOCK], verdicts[BLOCK];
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
    criterion = ws_criterion_parse (texts, part->notation, part->criterion);
    ws_filter_values (texts, criterion, cells, zeros, count, verdicts);
    n_kept = 0;
    for (int j = 0; j < n_before; j++) {
      kept[n_kept] = kept[j];
      n_kept += verdicts[kept[j]] != WS_BLANK;
    }
  }
  return n_kept;
}

/* It is by position at first. */
static void
mark_odd (const WsIndex *index, guint32 position)
{
  __atomic_fetch_or (&index->odd[position / 64], (guint64) 1 << position % 64, __ATOMIC_RELAXED);
}

/* A cell's key is the one that it asks for, unless it is odd. */
static void
read_equal_keys (const WsIndex *index, const WsIndexPart *part, const WsValue *values,
                 guint32 first, const int *kept, int n_kept, WsValue *keys)
{
  gboolean is_exact = part->kind == WS_TERM_EXACT;
  gsize stride = index->n_keys;

  ws_find_keys (index->texts, is_exact ? WS_KEY_SOUGHT : WS_KEY_ASKED (part->notation), values,
                n_kept, keys, stride);
  for (int i = 0; i < n_kept; i++) {
    if (G_LIKELY (keys[i * stride] < WS_FALSE && values[i] != WS_BLANK))
      continue;
    mark_odd (index, first + kept[i]);
    keys[i * stride] = is_exact ? ws_exact_key (index->texts, values[i])
                                : ws_criterion_key (index->texts, part->notation, values[i]);
  }
}

static void
read_types (const WsIndex *index, const WsIndexPart *part, const WsValue *values, guint32 first,
            const int *kept, int n_kept, WsValue *keys)
{
  for (gsize i = 0, stride = index->n_keys; i < (gsize) n_kept; i++) {
    keys[i * stride] = 0;
    if (G_LIKELY (ws_is_number (values[i])))
      continue;
    mark_odd (index, first + kept[i]);
    keys[i * stride] = ws_criterion_type (
        index->texts, part->notation, ws_criterion_rank (index->texts, part->notation, values[i]));
  }
}

static int
read_keys (gconstpointer data, guint32 first, int count, int *kept, WsValue *keys)
{
  const Build *build = data;
  const WsIndex *index = build->index;
  WsValue scratch[BLOCK];
  int n_kept = filter_block (build, first, count, kept);

  for (const WsIndexPart *part = index->parts; part < index->parts + index->n_parts; part++) {
    const WsValue *cells;

    if (!ws_term_is_key (part->kind))
      continue;
    cells = read_block (build, part, first, count, scratch);
    for (int i = 0; n_kept < count && i < n_kept; i++)
      scratch[i] = cells[kept[i]];
    (part->kind <= WS_TERM_CRITERION ? read_equal_keys : read_types) (
        index, part, n_kept < count ? scratch : cells, first, kept, n_kept, keys++);
  }
  return n_kept;
}

/* Of a term that is no key of equal cells, all the numbers that fare alike are one here. */
static const WsValue *
read_cells (gconstpointer data, guint column, guint32 first, int count, WsValue *scratch)
{
  const Build *build = data;
  const WsIndexPart *part = &build->index->parts[column];
  const WsValue *cells;
  WsCriterion criterion;

  if (part->kind == WS_TERM_BY_PLACE)
    return memset (scratch, 0, count * sizeof *scratch);
  cells = read_block (build, part, first, count, scratch);
  if (part->kind <= WS_TERM_CRITERION)
    return cells;
  if (part->kind != WS_TERM_FILTER) {
    for (int i = 0; i < count; i++)
      scratch[i] = ws_select (ws_is_number (cells[i]), 0, cells[i]);
    return scratch;
  }
  criterion = ws_criterion_parse (build->index->texts, part->notation, part->criterion);
  for (int i = 0; i < count; i++)
    scratch[i] = ws_is_number (cells[i])
                     ? ws_cell_meets (criterion.test, criterion.operand, cells[i])
                     : cells[i];
  return scratch;
}

static const WsValue *
read_values (gconstpointer data, guint column, guint32 first, int count, WsValue *scratch)
{
  const Build *build = data;
  const WsValue *values = read_block (build, build->part, first, count, scratch);
  WsTexts *texts = build->index->texts;
  guint notation = build->part->notation;

  if (ws_texts_get_notation (texts, notation)->has_codes) {
    for (int i = 0; i < count; i++)
      scratch[i] = ws_criterion_rank (texts, notation, values[i]);
    values = scratch;
  }
  if (build->convert == NULL)
    return values;
  build->convert (build->index, values, count, scratch);
  return scratch;
}

void
ws_index_gather (const WsIndex *index, const WsCells *cells, const WsIndexPart *part,
                 WsConvertFunc convert, WsValue *values)
{
  ws_partition_deal (&index->groups->partition, read_values,
                     &(Build){ index, cells, part, .convert = convert }, 0, values);
}

static void
mark_odd_groups (WsIndex *index)
{
  g_autofree guint64 *positions = index->odd;

  index->odd = g_new0 (guint64, index->partition.table.n_groups / 64 + 1);
  for (guint32 word = 0; word <= count_positions (index) / 64; word++) {
    for (guint64 bits = positions[word]; bits != 0; bits &= bits - 1) {
      guint32 group = index->partition.groups[word * 64 + __builtin_ctzll (bits)];

      index->odd[group / 64] |= (guint64) 1 << group % 64;
    }
  }
}

void
ws_index_build_groups (WsIndex *index, const WsCells *cells)
{
  guint n_columns = index->parts[0].kind != WS_TERM_ALL ? index->n_parts : 0;

  for (guint i = 0; i < index->n_parts; i++)
    index->n_keys += ws_term_is_key (index->parts[i].kind);
  index->groups = index;
  index->odd = g_new0 (guint64, count_positions (index) / 64 + 1);
  ws_partition_init (&index->partition,
                     &(WsKeySource){ count_positions (index), index->n_keys, read_keys, n_columns,
                                     read_cells, &(Build){ index, .cells = cells } });
  mark_odd_groups (index);
}

/* Those that start among the task's members. */
static void
total_groups (gpointer data, guint task, guint worker)
{
  const Build *build = data;
  const WsPartition *groups = &build->index->groups->partition;
  guint32 first = ws_count_below (groups->starts, groups->table.n_groups, task * TASK_POSITIONS);
  guint32 end =
      ws_count_below (groups->starts, groups->table.n_groups, (task + 1) * TASK_POSITIONS);

  for (guint32 group = first; group < end; group++) {
    WsValue *values = build->values + groups->starts[group];
    guint32 count = groups->starts[group + 1] - groups->starts[group];

    if (build->part->kind == WS_TERM_WHOLE)
      values[count - 1] = ws_running_total (build->part->aggregate, values, count);
    else
      ws_running_total_all (build->part->aggregate, values, count);
  }
}

void
ws_index_build_totals (WsIndex *index, const WsCells *cells)
{
  const WsIndexPart *part = &index->parts[index->n_parts - 1];
  const WsPartition *groups = &index->groups->partition;
  WsValue *values = ws_memory_new_unset (((gsize) groups->n_members + 1) * sizeof (WsValue));

  ws_index_gather (index, cells, part, NULL, values);
  if (part->kind == WS_TERM_SPANS) {
    index->layers = index->places != NULL ? ws_layers_new (index, values) : NULL;
    index->spans = ws_spans_new (part->aggregate, values, ws_partition_get_positions (groups),
                                 groups->n_members);
    return;
  }
  index->totals = values;
  index->empty_total = ws_running_total (part->aggregate, NULL, 0);
  ws_workers_run (count_tasks (groups->n_members), total_groups,
                  &(Build){ index, cells, part, .values = values });
}
