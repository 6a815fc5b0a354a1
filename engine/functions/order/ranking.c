/* The stretches are served by a wavelet matrix over the numbers' ranks. Each level holds one bit of
 * every rank, from the highest, and hands the ranks on with those whose bit is clear first. */

#include "functions/order/ranking.h"

#include <string.h>

#include "base/memory.h"
#include "index/radix.h"
#include "store/row-set.h"

#define BYTES_PER_CELL 64
#define SIGN_BIT ((guint64) 1 << 63)

typedef struct {
  guint32 bits, n_set_before;
} Word;

typedef struct {
  WsRows rows; /* just one */
  WsValue value;
} RowError;

struct WsRanking {
  WsRow height;
  guint32 count;
  double *sorted;
  guint32 *row_starts; /* the numbers above each row, and above the end */
  GArray *errors;

  guint n_levels;
  gsize words_per_level;
  Word *words;
  guint32 n_clear[32];
};

typedef struct {
  WsRanking *ranking;
  WsValue *numbers; /* in the order of their cells */
  int width, column;
  WsRow row;
} Collector;

static void
collect (gpointer data, WsValue value)
{
  Collector *collector = data;
  WsRanking *ranking = collector->ranking;
  RowError error = { { collector->row, collector->row + 1 }, value };

  if (ws_is_number (value))
    collector->numbers[ranking->count++] = value;
  else if (ws_is_error (value))
    g_array_append_val (ranking->errors, error);
  if (++collector->column == collector->width) {
    collector->column = 0;
    ranking->row_starts[++collector->row] = ranking->count;
  }
}

/* The numbers' positions, in order of size. */
static guint32 *
sort_numbers (const WsValue *numbers, guint32 count)
{
  g_autofree guint64 *keys = g_new (guint64, count);
  guint32 *positions = g_new (guint32, count);

  for (guint32 i = 0; i < count; i++) {
    keys[i] = numbers[i] < 0 ? ~(guint64) numbers[i] : (guint64) numbers[i] | SIGN_BIT;
    positions[i] = i;
  }
  ws_radix_sort (keys, positions, count, NULL, NULL);
  return positions;
}

static void
build_levels (WsRanking *ranking, const guint32 *positions)
{
  g_autofree guint32 *ranks = g_new0 (guint32, (gsize) ranking->count + 1);
  g_autofree guint32 *with_bit = g_new0 (guint32, (gsize) ranking->count + 1);

  for (guint32 rank = 0; rank < ranking->count; rank++)
    ranks[positions[rank]] = rank;
  ranking->n_levels = g_bit_storage (ranking->count);
  ranking->words_per_level = ranking->count / 32 + 1;
  ranking->words = g_new0 (Word, ranking->n_levels * ranking->words_per_level);

  for (guint level = ranking->n_levels; level-- > 0;) {
    Word *words = ranking->words + level * ranking->words_per_level;
    guint32 n_set = 0;

    for (guint32 i = 0; i < ranking->count; i++) {
      guint32 rank = ranks[i], bit = (rank >> level) & 1;

      words[i / 32].bits |= bit << (i % 32);
      ranks[i - n_set] = with_bit[n_set] = rank;
      n_set += bit;
      if (i % 32 == 31)
        words[i / 32 + 1].n_set_before = n_set;
    }
    ranking->n_clear[level] = ranking->count - n_set;
    memcpy (ranks + ranking->n_clear[level], with_bit, n_set * sizeof (guint32));
  }
}

WsRanking *
ws_ranking_new (const WsInputs *inputs, const WsArgument *range, gboolean for_stretches)
{
  WsSize used = ws_argument_get_used (inputs->call, range);
  guint64 n_cells = (guint64) used.height * used.width;
  WsRanking *ranking;
  g_autofree WsValue *numbers = NULL;
  g_autofree guint32 *positions = NULL;

  if (n_cells > G_MAXINT32 || !ws_memory_check (n_cells * BYTES_PER_CELL, NULL))
    return NULL;
  ranking = g_new0 (WsRanking, 1);
  ranking->height = used.height;
  ranking->row_starts = g_new0 (guint32, (gsize) used.height + 1);
  ranking->errors = g_array_new (FALSE, FALSE, sizeof (RowError));
  numbers = g_new0 (WsValue, n_cells);
  ws_walk_rows (inputs, range, (WsRows){ 0, used.height }, collect,
                &(Collector){ .ranking = ranking, .numbers = numbers, .width = used.width });

  positions = sort_numbers (numbers, ranking->count);
  ranking->sorted = g_new (double, ranking->count);
  for (guint32 i = 0; i < ranking->count; i++)
    ranking->sorted[i] = ws_real_of (numbers[positions[i]]);
  if (for_stretches)
    build_levels (ranking, positions);
  return ranking;
}

void
ws_ranking_free (WsRanking *ranking)
{
  g_free (ranking->sorted);
  g_free (ranking->row_starts);
  g_array_unref (ranking->errors);
  g_free (ranking->words);
  g_free (ranking);
}

WsValue
ws_ranking_find (const WsRanking *ranking, WsRows rows, WsRankedStretch *stretch)
{
  const RowError *errors = (gpointer) ranking->errors->data;
  guint next = ws_rows_search (errors, ranking->errors->len, sizeof *errors, rows.first);

  *stretch = (WsRankedStretch){ ranking->row_starts[MIN (rows.first, ranking->height)],
                                ranking->row_starts[MIN (rows.end, ranking->height)] };
  return next < ranking->errors->len && errors[next].rows.first < rows.end ? errors[next].value : 0;
}

static guint32
count_set_before (const Word *words, guint32 position)
{
  const Word *word = &words[position / 32];

  return word->n_set_before + __builtin_popcount (word->bits & ((1U << (position % 32)) - 1));
}

double
ws_ranking_get (const WsRanking *ranking, WsRankedStretch stretch, guint32 n_smaller)
{
  guint32 rank = 0;

  if (stretch.end - stretch.first == ranking->count)
    return ranking->sorted[n_smaller];
  for (guint level = ranking->n_levels; level-- > 0;) {
    const Word *words = ranking->words + level * ranking->words_per_level;
    WsRankedStretch set = { count_set_before (words, stretch.first),
                            count_set_before (words, stretch.end) };
    guint32 n_clear = (stretch.end - set.end) - (stretch.first - set.first);

    if (n_smaller < n_clear) {
      stretch = (WsRankedStretch){ stretch.first - set.first, stretch.end - set.end };
    } else {
      stretch = (WsRankedStretch){ ranking->n_clear[level] + set.first,
                                   ranking->n_clear[level] + set.end };
      n_smaller -= n_clear;
      rank |= 1U << level;
    }
  }
  return ranking->sorted[rank];
}
