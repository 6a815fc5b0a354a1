/* Each thread numbers the cells that it meets in a table of its own, which fits its cache. The
 * tables are then merged, and the positions renumbered. */

#include "index/repeats.h"

#include <string.h>

#include "base/workers.h"
#include "index/radix.h"

#define BLOCK WS_KEY_BLOCK
#define TASK_POSITIONS 16384
#define MIN_POSITIONS (2 * TASK_POSITIONS)
#define MAX_COLUMNS 8
#define MAX_DISTINCT 8192
#define TASK_DISTINCT 256

/* Tuples of cells, and the first position of each. */
typedef struct {
  _Alignas(64) WsGroupTable cells;
  guint32 *firsts;
  guint32 *numbers; /* of each among all the threads' tuples; later its group */
} Distinct;

typedef struct {
  Distinct all;
  WsValue *keys; /* of those */

  const WsKeySource *source;
  guint32 *groups;
  Distinct *own;  /* by worker */
  guint *workers; /* by task */
  gboolean has_failed;
} Job;

static guint32
get_task_end (const Job *job, guint task)
{
  return MIN (((guint64) task + 1) * TASK_POSITIONS, job->source->n_positions);
}

static const WsValue *
read_tuples (const WsKeySource *source, guint32 first, int count, WsValue *tuples)
{
  gsize stride = source->n_columns;
  WsValue scratch[BLOCK];

  if (stride == 1)
    return source->read_cells (source->data, 0, first, count, tuples);
  for (guint column = 0; column < stride; column++) {
    const WsValue *cells = source->read_cells (source->data, column, first, count, scratch);

    for (gsize i = 0; i < (gsize) count; i++)
      tuples[i * stride + column] = cells[i];
  }
  return tuples;
}

/* A sorted column, or one that only tells types apart, mostly has one tuple in a block. */
static void
add_block (WsGroupTable *table, const WsValue *tuples, gsize count, guint32 *groups)
{
  gboolean is_one =
      memcmp (tuples, tuples + table->n_keys, (count - 1) * table->n_keys * sizeof *tuples) == 0;

  ws_group_table_add (table, tuples, is_one ? 1 : count, groups);
  for (guint32 i = 1, group = groups[0]; is_one && i < count; i++)
    groups[i] = group;
}

/* A worker gets its tasks in rising order. */
static void
number_task (gpointer data, guint task, guint worker)
{
  Job *job = data;
  Distinct *own = &job->own[worker];
  guint32 end = get_task_end (job, task);
  WsValue tuples[BLOCK * MAX_COLUMNS];

  job->workers[task] = worker;
  if (own->firsts == NULL) {
    ws_group_table_init (&own->cells, job->source->n_columns);
    own->firsts = g_new (guint32, MAX_DISTINCT + BLOCK);
  }
  for (guint32 first = task * TASK_POSITIONS; first < end && !g_atomic_int_get (&job->has_failed);
       first += BLOCK) {
    int count = (int) MIN (end - first, BLOCK);
    guint32 next = own->cells.n_groups;

    add_block (&own->cells, read_tuples (job->source, first, count, tuples), count,
               job->groups + first);
    for (guint32 position = first; next < own->cells.n_groups; position++) {
      if (job->groups[position] == next)
        own->firsts[next++] = position;
    }
    if (next > MAX_DISTINCT)
      g_atomic_int_set (&job->has_failed, TRUE);
  }
}

static void
merge (Distinct *all, Distinct *own)
{
  guint32 n_before = all->cells.n_groups;

  own->numbers = g_new (guint32, own->cells.n_groups);
  ws_group_table_add (&all->cells, own->cells.keys, own->cells.n_groups, own->numbers);
  all->firsts = g_renew (guint32, all->firsts, all->cells.n_groups);
  for (guint32 i = 0; i < own->cells.n_groups; i++) {
    guint32 *first = &all->firsts[own->numbers[i]];

    *first = own->numbers[i] >= n_before ? own->firsts[i] : MIN (*first, own->firsts[i]);
  }
}

static void
read_keys (gpointer data, guint task, guint worker)
{
  const Job *job = data;
  const WsKeySource *source = job->source;
  gsize end = MIN ((task + 1) * TASK_DISTINCT, job->all.cells.n_groups);

  for (gsize i = (gsize) task * TASK_DISTINCT; i < end; i++) {
    int kept, n_kept = source->read_keys (source->data, job->all.firsts[i], 1, &kept,
                                          job->keys + i * source->n_keys);

    job->all.numbers[i] = n_kept > 0 ? 0 : WS_NO_GROUP;
  }
}

/* In the order in which they first appear. */
static void
find_groups (Job *job, WsGroupTable *table)
{
  Distinct *all = &job->all;
  guint32 count = all->cells.n_groups;
  gsize n_keys = job->source->n_keys;
  g_autofree WsValue *keys = job->keys = g_new (WsValue, count * n_keys + 1);
  g_autofree guint64 *firsts = g_new (guint64, count);
  g_autofree guint32 *order = g_new (guint32, count);

  all->numbers = g_new (guint32, count);
  ws_workers_run ((count + TASK_DISTINCT - 1) / TASK_DISTINCT, read_keys, job);
  for (guint32 i = 0; i < count; i++) {
    firsts[i] = all->firsts[i];
    order[i] = i;
  }
  ws_radix_sort (firsts, order, count, NULL, NULL);
  ws_group_table_init (table, n_keys);
  for (const guint32 *next = order; next < order + count; next++) {
    if (all->numbers[*next] != WS_NO_GROUP)
      ws_group_table_add (table, keys + *next * n_keys, 1, &all->numbers[*next]);
  }
}

static void
renumber_task (gpointer data, guint task, guint worker)
{
  const Job *job = data;
  const guint32 *numbers = job->own[job->workers[task]].numbers;
  guint32 *groups = job->groups;

  for (gsize i = (gsize) task * TASK_POSITIONS, end = get_task_end (job, task); i < end; i++)
    groups[i] = numbers[groups[i]];
}

static void
distinct_clear (Distinct *distinct)
{
  ws_group_table_clear (&distinct->cells);
  g_free (distinct->firsts);
  g_free (distinct->numbers);
}

static void
finish (Job *job, guint n_workers, guint n_tasks, WsGroupTable *table)
{
  ws_group_table_init (&job->all.cells, job->source->n_columns);
  for (Distinct *own = job->own; own < job->own + n_workers; own++)
    merge (&job->all, own);
  find_groups (job, table);
  for (Distinct *own = job->own; own < job->own + n_workers; own++) {
    for (guint32 i = 0; i < own->cells.n_groups; i++)
      own->numbers[i] = job->all.numbers[own->numbers[i]];
  }
  ws_workers_run (n_tasks, renumber_task, job);
  distinct_clear (&job->all);
}

gboolean
ws_repeats_number (const WsKeySource *source, guint32 *groups, WsGroupTable *table)
{
  guint n_workers = ws_workers_get_count ();
  guint n_tasks = ((guint64) source->n_positions + TASK_POSITIONS - 1) / TASK_POSITIONS;
  Job job = { .source = source, .groups = groups };

  if (source->n_positions < MIN_POSITIONS || source->n_columns == 0 ||
      source->n_columns > MAX_COLUMNS)
    return FALSE;
  job.own = g_aligned_alloc0 (n_workers, sizeof (Distinct), _Alignof(Distinct));
  job.workers = g_new (guint, n_tasks);
  ws_workers_run (n_tasks, number_task, &job);
  if (!job.has_failed)
    finish (&job, n_workers, n_tasks, table);
  for (guint i = 0; i < n_workers; i++)
    distinct_clear (&job.own[i]);
  g_aligned_free (job.own);
  g_free (job.workers);
  return !job.has_failed;
}
