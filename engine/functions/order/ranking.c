/* From one window to the next a median moves little, so a cursor walks there along the sorted
 * numbers, past those that lie outside the window.
 *
 * Once long walks have cost as much as building it, a wavelet matrix over the numbers' ranks takes
 * their place. */

#include "functions/order/ranking.h"

#include "base/memory.h"
#include "base/workers.h"
#include "index/radix.h"
#include "index/select.h"
#include "index/wavelet.h"
#include "store/row-set.h"

#define BYTES_PER_CELL 48

/* In steps of a walk: what a descent of the matrix costs, and its building for each number. */
#define STEPS_PER_DESCENT 128
#define STEPS_PER_NUMBER 48

/* What changes while threads share the ranking. */
typedef struct {
  gsize n_wasted_steps;
  WsWavelet *matrix;
} Shortcut;

typedef struct {
  WsRows rows; /* just one */
  WsValue value;
} RowError;

struct WsRanking {
  WsSize size;
  guint32 count, n_errors;
  guint64 *keys; /* in order */

  /* For stretches: the number of each rank, and the rank of each number. */
  guint32 *positions, *ranks;
  guint32 *row_starts; /* the numbers above each row; NULL if all cells are numbers */
  RowError *errors;
  Shortcut *shortcut;
};

typedef struct {
  WsRanking *ranking;
  WsInputs inputs;
  const WsCensus *census;
} Collector;

static void
mark_rows (WsRanking *ranking, const WsValue *values, int count, guint32 first, WsCensus *before)
{
  WsRow row = (WsRow) (first / ranking->size.width);
  int column = (int) (first % ranking->size.width);
  guint32 n_numbers = before->n_numbers;

  for (int i = 0; i < count; i++) {
    if (column == 0 && ranking->row_starts != NULL)
      ranking->row_starts[row] = n_numbers;
    n_numbers += ws_is_number (values[i]);
    if (ws_is_error (values[i]))
      ranking->errors[before->n_errors++] = (RowError){ { row, row + 1 }, values[i] };
    if (++column == ranking->size.width) {
      column = 0;
      row++;
    }
  }
}

static void
collect_piece (gpointer data, guint task, guint worker)
{
  const Collector *collector = data;
  WsRanking *ranking = collector->ranking;
  gint64 first = (gint64) task * WS_CENSUS_CELLS;
  gint64 end = MIN (first + WS_CENSUS_CELLS, (gint64) ranking->size.height * ranking->size.width);
  gsize end_number = collector->census[task + 1].n_numbers;
  WsCensus before = collector->census[task];
  guint64 *keys = ranking->keys;
  WsValue scratch[WS_WALK_BLOCK];

  for (gsize i = before.n_numbers; i < end_number; i++)
    ranking->positions[i] = i;
  for (int count; first < end; first += count) {
    const WsValue *values = ws_inputs_read (&collector->inputs, first, end, scratch, &count);
    gsize next = before.n_numbers;

    if (ranking->row_starts != NULL || ranking->n_errors > 0)
      mark_rows (ranking, values, count, first, &before);
    for (int i = 0, n = count; i < n && next < end_number; i++) {
      keys[next] = ws_key_of_number (values[i]);
      next += ws_is_number (values[i]);
    }
    before.n_numbers = (gint64) next;
  }
}

static void
invert_piece (gpointer data, guint task, guint worker)
{
  const WsRanking ranking = *(const WsRanking *) data;
  guint32 first = task * WS_CENSUS_CELLS, end = MIN (first + WS_CENSUS_CELLS, ranking.count);

  for (guint32 rank = first; rank < end; rank++)
    ranking.ranks[ranking.positions[rank]] = rank;
}

WsRanking *
ws_ranking_new (const WsInputs *inputs, const WsArgument *range, gboolean for_stretches)
{
  Collector collector = { .inputs = { inputs->call, range, range + 1, inputs->skips } };
  gint64 n_cells = ws_inputs_count_cells (&collector.inputs);
  guint n_pieces = ws_census_count_pieces (n_cells);
  g_autofree WsCensus *census = NULL;
  WsRanking *ranking;

  if (n_cells > G_MAXINT32 || !ws_memory_check (n_cells * BYTES_PER_CELL, NULL))
    return NULL;
  collector.census = census = ws_inputs_take_census (&collector.inputs, n_cells);
  collector.ranking = ranking = g_new0 (WsRanking, 1);
  ranking->size = ws_argument_get_used (inputs->call, range);
  ranking->count = census[n_pieces].n_numbers;
  ranking->n_errors = census[n_pieces].n_errors;
  ranking->keys = ws_memory_new_unset (ranking->count * sizeof (guint64));
  ranking->positions = ws_memory_new_unset (ranking->count * sizeof (guint32));
  ranking->errors = g_new (RowError, ranking->n_errors);
  if (for_stretches && ranking->count < n_cells)
    ranking->row_starts = ws_memory_new_unset (ranking->size.height * sizeof (guint32));
  ws_workers_run (n_pieces, collect_piece, &collector);
  ws_radix_sort (ranking->keys, ranking->positions, ranking->count, NULL, NULL);
  if (!for_stretches) {
    g_clear_pointer (&ranking->positions, g_free);
    return ranking;
  }
  ranking->shortcut = g_new0 (Shortcut, 1);
  ranking->ranks = ws_memory_new_unset (ranking->count * sizeof (guint32));
  ws_workers_run (ws_census_count_pieces (ranking->count), invert_piece, ranking);
  return ranking;
}

void
ws_ranking_free (WsRanking *ranking)
{
  if (ranking->shortcut != NULL)
    g_clear_pointer (&ranking->shortcut->matrix, ws_wavelet_free);
  g_free (ranking->shortcut);
  g_free (ranking->keys);
  g_free (ranking->positions);
  g_free (ranking->ranks);
  g_free (ranking->row_starts);
  g_free (ranking->errors);
  g_free (ranking);
}

static inline guint32
count_above_row (const WsRanking *ranking, WsRow row)
{
  if (row >= ranking->size.height)
    return ranking->count;
  return ranking->row_starts != NULL ? ranking->row_starts[row]
                                     : (guint32) row * ranking->size.width;
}

WsValue
ws_ranking_find (const WsRanking *ranking, WsRows rows, WsRankedStretch *stretch)
{
  const RowError *errors = ranking->errors;
  guint next;

  *stretch = (WsRankedStretch){ count_above_row (ranking, rows.first),
                                count_above_row (ranking, rows.end) };
  if (ranking->n_errors == 0)
    return 0;
  next = ws_rows_search (errors, ranking->n_errors, sizeof *errors, rows.first);
  return next < ranking->n_errors && errors[next].rows.first < rows.end ? errors[next].value : 0;
}

/* Counts a walk that was long. The thread whose walk reaches the limit builds the matrix. */
static void
regret (const WsRanking *ranking, gsize n_steps)
{
  gsize limit = (gsize) ranking->count * STEPS_PER_NUMBER, before;

  if (n_steps <= STEPS_PER_DESCENT)
    return;
  before = g_atomic_pointer_add (&ranking->shortcut->n_wasted_steps, n_steps);
  if (before + n_steps > limit && g_once_init_enter (&ranking->shortcut->matrix))
    g_once_init_leave (&ranking->shortcut->matrix, ws_wavelet_new (ranking->ranks, ranking->count));
}

/* Of the numbers from `first` up to `end`; negative if those are the wrong way round. */
static inline guint32
count_lower_ranks (const WsRanking *ranking, guint32 first, guint32 end, guint32 rank)
{
  guint32 count = 0;

  for (gsize i = MIN (first, end); i < MAX (first, end); i++)
    count += ranking->ranks[i] < rank;
  return first <= end ? count : -count;
}

/* These two give how many steps they took; more than `max_steps` if they gave up. */
static inline gsize
move_stretch (const WsRanking *ranking, WsRankCursor *cursor, WsRankedStretch stretch,
              gsize max_steps)
{
  WsRankedStretch old = cursor->stretch;
  gsize n_steps = ABS ((gint64) stretch.first - old.first) + ABS ((gint64) stretch.end - old.end);

  if (n_steps > stretch.end - stretch.first) {
    old = (WsRankedStretch){ stretch.first, stretch.first };
    n_steps = stretch.end - stretch.first;
    cursor->n_below = 0;
  }
  if (n_steps <= max_steps)
    cursor->n_below += count_lower_ranks (ranking, old.end, stretch.end, cursor->rank) -
                       count_lower_ranks (ranking, old.first, stretch.first, cursor->rank);
  cursor->stretch = stretch;
  return n_steps;
}

static inline gsize
move_rank (const WsRanking *ranking, WsRankCursor *cursor, guint32 n_smaller, gsize max_steps)
{
  const guint32 *positions = ranking->positions;
  guint32 first = cursor->stretch.first, length = cursor->stretch.end - first;
  guint32 rank = cursor->rank, n_below = cursor->n_below;
  gsize n_steps = 0;

  if (n_below > n_smaller) {
    for (; n_below > n_smaller && n_steps <= max_steps; n_steps++)
      n_below -= positions[--rank] - first < length;
  } else {
    for (; n_below <= n_smaller && n_steps <= max_steps; n_steps++)
      n_below += positions[rank++] - first < length;
    rank--;
  }
  cursor->rank = rank;
  cursor->n_below = n_smaller;
  return n_steps;
}

guint64
ws_ranking_get (const WsRanking *ranking, WsRankCursor *cursor, WsRankedStretch stretch,
                guint32 n_smaller)
{
  const WsWavelet *matrix;
  gsize max_steps, n_steps;

  if (stretch.end - stretch.first == ranking->count)
    return ranking->keys[n_smaller];
  matrix = g_atomic_pointer_get (&ranking->shortcut->matrix);
  max_steps = matrix != NULL ? STEPS_PER_DESCENT : G_MAXSIZE;
  n_steps = move_stretch (ranking, cursor, stretch, max_steps);
  if (matrix != NULL && ABS ((gint64) cursor->n_below - n_smaller) > STEPS_PER_DESCENT / 4)
    n_steps = G_MAXSIZE;
  if (n_steps <= max_steps)
    n_steps += move_rank (ranking, cursor, n_smaller, max_steps);
  if (matrix == NULL)
    regret (ranking, n_steps);
  else if (n_steps > max_steps)
    *cursor =
        (WsRankCursor){ stretch, ws_wavelet_select (matrix, stretch.first, stretch.end, n_smaller),
                        n_smaller };
  return ranking->keys[cursor->rank];
}

guint32
ws_ranking_count_below (const WsRanking *ranking, WsRankedStretch stretch, guint64 limit)
{
  guint32 rank = ws_keys_count_below (ranking->keys, ranking->count, limit);
  const WsWavelet *matrix;

  if (stretch.end - stretch.first == ranking->count)
    return rank;
  matrix = g_atomic_pointer_get (&ranking->shortcut->matrix);
  if (matrix != NULL) {
    WsWaveletQuestion question = { stretch.first, stretch.end, rank, 0 };

    ws_wavelet_count_below (matrix, &question, 1);
    return question.count;
  }
  regret (ranking, stretch.end - stretch.first);
  return count_lower_ranks (ranking, stretch.first, stretch.end, rank);
}
