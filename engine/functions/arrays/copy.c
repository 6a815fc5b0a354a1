/* A copy goes down a block of each column in turn, so that the rows that it writes stay in the
 * cache. Picking makes a bit for each row first, which tells each task where its rows go. */

#include "functions/arrays/copy.h"

#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "functions/kernels.h"

#define BLOCK_ROWS 256
#define TASK_CELLS 16384

static WsRow
count_task_rows (const WsCopy *copy)
{
  return MAX (TASK_CELLS / BLOCK_ROWS / copy->n_columns, 1) * BLOCK_ROWS;
}

static void
copy_block (const WsCopy *copy, WsRows rows, int index)
{
  int column =
      copy->picked_columns != NULL ? (int) copy->picked_columns[index] : copy->first_column + index;
  gsize count = ws_rows_count (rows), stride = copy->row_stride;
  WsValue *out = copy->out + rows.first * stride + index * copy->column_stride;
  WsValue scratch[BLOCK_ROWS], *room = stride == 1 ? out : scratch;
  WsValue replaced = copy->zeroes_blanks ? WS_BLANK : 0;
  const WsValue *values = room;

  if (copy->picked != NULL && copy->source->is_range)
    ws_argument_gather (copy->cells, copy->source, column, copy->picked + rows.first, count, room);
  else
    values = ws_argument_read (copy->cells, copy->source, column, rows, room);
  if (values == out && !copy->zeroes_blanks)
    return;
  for (gsize i = 0; i < count; i++)
    out[i * stride] = values[i] == replaced ? 0 : values[i];
}

static void
copy_task (gpointer data, guint task, guint worker)
{
  const WsCopy *copy = data;
  WsRow n_rows = count_task_rows (copy), end = MIN (((WsRow) task + 1) * n_rows, copy->n_rows);

  for (WsRow first = (WsRow) task * n_rows; first < end; first += BLOCK_ROWS) {
    for (int index = 0; index < copy->n_columns; index++)
      copy_block (copy, (WsRows){ first, MIN (first + BLOCK_ROWS, end) }, index);
  }
}

void
ws_copy_cells (const WsCopy *copy)
{
  if (copy->n_rows <= BLOCK_ROWS)
    copy_task ((gpointer) copy, 0, 0);
  else
    ws_workers_run ((copy->n_rows - 1) / count_task_rows (copy) + 1, copy_task, (gpointer) copy);
}

#define WORD_ROWS WS_PACKED_WORD_ROWS
#define TASK_WORDS (TASK_CELLS / WORD_ROWS)

typedef struct {
  WsValue error;
  WsRow n_picked; /* later, by all tasks before */
} Tally;

typedef struct {
  const WsCells *cells;
  const WsArgument *conditions;
  WsRows rows;
  guint64 *words;
  Tally *tallies;
  guint32 *picked;
} Picker;

/* A bit for each of a word's values. Fails if any is text or an error. */
WS_VECTORISED static gboolean
test_plain_values (const WsValue *values, guint64 *word)
{
  guint64 bits = 0, n_others = 0;

  for (guint64 i = 0; i < WORD_ROWS; i++) {
    bits |= (guint64) ((values[i] != 0) & (values[i] != WS_FALSE) & (values[i] != WS_BLANK)) << i;
    n_others += (values[i] > WS_BLANK) & !ws_is_boolean (values[i]);
  }
  *word = bits;
  return n_others == 0;
}

gboolean
ws_pack_conditions (const WsValue *values, int count, guint64 *words)
{
  gboolean is_plain = TRUE;

  for (; count >= WORD_ROWS; count -= WORD_ROWS, values += WORD_ROWS)
    is_plain &= test_plain_values (values, words++);
  if (count > 0) {
    WsValue rest[WORD_ROWS] = { 0 };

    is_plain &= test_plain_values (memcpy (rest, values, count * sizeof (WsValue)), words);
  }
  return is_plain;
}

/* A bit for each of the values, at most a word's. Gives the first error, or 0. */
static WsValue
test_rows (const Picker *picker, const WsValue *values, int count, guint64 *word)
{
  if (count == WORD_ROWS && test_plain_values (values, word))
    return 0;
  *word = 0;
  for (int i = 0; i < count; i++) {
    WsValue truth = ws_is_text (values[i])
                        ? ws_texts_coerce (picker->cells->texts, WS_TO_LOGICAL, values[i])
                        : ws_coerce (WS_TO_LOGICAL, values[i]);

    if (ws_is_error (truth))
      return truth;
    *word |= (guint64) (truth != 0) << i;
  }
  return 0;
}

static WsRows
get_task_rows (const Picker *picker, guint task)
{
  WsRow first = picker->rows.first + (WsRow) task * TASK_CELLS;

  return (WsRows){ first, MIN (first + TASK_CELLS, picker->rows.end) };
}

static void
test_task (gpointer data, guint task, guint worker)
{
  const Picker *picker = data;
  WsRows rows = get_task_rows (picker, task);
  guint64 *word = picker->words + (gsize) task * TASK_WORDS;
  Tally tally = { 0, 0 };

  for (WsRow first = rows.first; first < rows.end && tally.error == 0; first += WORD_ROWS, word++) {
    WsRows block = { first, MIN (first + WORD_ROWS, rows.end) };
    WsValue scratch[WORD_ROWS];

    if (ws_argument_is_packed (picker->conditions))
      *word = picker->conditions->array->values[WS_PACKED_HEADER + first / WORD_ROWS];
    else
      tally.error = test_rows (
          picker, ws_argument_read (picker->cells, picker->conditions, 0, block, scratch),
          ws_rows_count (block), word);
    tally.n_picked += tally.error == 0 ? __builtin_popcountll (*word) : 0;
  }
  picker->tallies[task] = tally;
}

static void
list_task (gpointer data, guint task, guint worker)
{
  const Picker *picker = data;
  WsRows rows = get_task_rows (picker, task);
  const guint64 *word = picker->words + (gsize) task * TASK_WORDS;
  guint32 *next = picker->picked + picker->tallies[task].n_picked;

  for (WsRow first = rows.first; first < rows.end; first += WORD_ROWS, word++) {
    for (guint64 bits = *word; bits != 0; bits &= bits - 1)
      *next++ = first + __builtin_ctzll (bits);
  }
}

/* `picker` has room for the bits and the tallies. */
static WsValue
pick (Picker *picker, guint n_tasks, guint32 **picked, WsRow *n_picked)
{
  ws_workers_run (n_tasks, test_task, picker);
  *n_picked = 0;
  for (Tally *tally = picker->tallies; tally < picker->tallies + n_tasks; tally++) {
    WsRow count = tally->n_picked;

    if (tally->error != 0)
      return tally->error;
    tally->n_picked = *n_picked;
    *n_picked += count;
  }
  *picked = picker->picked = ws_memory_new_unset (*n_picked * sizeof (guint32));
  ws_workers_run (n_tasks, list_task, picker);
  return 0;
}

WsValue
ws_pick_rows (const WsCells *cells, const WsArgument *conditions, WsRows rows, guint32 **picked,
              WsRow *n_picked)
{
  guint n_tasks = (ws_rows_count (rows) + TASK_CELLS - 1) / TASK_CELLS;
  guint64 few_words[TASK_WORDS];
  Tally one_tally;
  g_autofree guint64 *words = n_tasks > 1 ? g_new (guint64, (gsize) n_tasks * TASK_WORDS) : NULL;
  g_autofree Tally *tallies = n_tasks > 1 ? g_new (Tally, n_tasks) : NULL;

  return pick (&(Picker){ cells, conditions, rows, n_tasks > 1 ? words : few_words,
                          .tallies = n_tasks > 1 ? tallies : &one_tally },
               n_tasks, picked, n_picked);
}
