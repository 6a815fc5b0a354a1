/* The stretches are served by a wavelet matrix over the numbers' ranks. Each level holds one bit of
 * every rank, from the highest, and hands the ranks on with those whose bit is clear first. */

#include "functions/order/ranking.h"

#include <string.h>

#include "base/memory.h"

#define BYTES_PER_CELL 64
#define SIGN_BIT ((guint64) 1 << 63)
#define RADIX_BITS 11
#define RADIX (1 << RADIX_BITS)

typedef struct {
  guint64 key; /* sorts as the number does */
  guint32 position;
} Item;

typedef struct {
  guint32 bits, n_set_before;
} Word;

typedef struct {
  WsRow row;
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
  Item *items;
  int width, column;
  WsRow row;
} Collector;

static void
collect (gpointer data, WsValue value)
{
  Collector *collector = data;
  WsRanking *ranking = collector->ranking;
  RowError error = { collector->row, value };

  if (ws_is_number (value)) {
    collector->items[ranking->count] =
        (Item){ value < 0 ? ~(guint64) value : (guint64) value | SIGN_BIT, ranking->count };
    ranking->count++;
  } else if (ws_is_error (value)) {
    g_array_append_val (ranking->errors, error);
  }
  if (++collector->column == collector->width) {
    collector->column = 0;
    ranking->row_starts[++collector->row] = ranking->count;
  }
}

/* A radix sort: several times as fast as qsort() on a column. It may replace `items`. */
static Item *
sort_items (Item *items, guint32 count)
{
  Item *spare = g_new (Item, count);

  for (int shift = 0; shift < 64 && count > 1; shift += RADIX_BITS) {
    guint32 starts[RADIX + 1] = { 0 };
    Item *sorted = spare;

    for (guint32 i = 0; i < count; i++)
      starts[(items[i].key >> shift) % RADIX + 1]++;
    if (starts[(items[0].key >> shift) % RADIX + 1] == count)
      continue;
    for (int digit = 0; digit < RADIX; digit++)
      starts[digit + 1] += starts[digit];
    for (guint32 i = 0; i < count; i++)
      sorted[starts[(items[i].key >> shift) % RADIX]++] = items[i];
    spare = items;
    items = sorted;
  }
  g_free (spare);
  return items;
}

static void
build_levels (WsRanking *ranking, const Item *items)
{
  g_autofree guint32 *ranks = g_new0 (guint32, (gsize) ranking->count + 1);
  g_autofree guint32 *with_bit = g_new0 (guint32, (gsize) ranking->count + 1);

  for (guint32 rank = 0; rank < ranking->count; rank++)
    ranks[items[rank].position] = rank;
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
  g_autofree Item *items = NULL;

  if (n_cells > G_MAXINT32 || !ws_memory_check (n_cells * BYTES_PER_CELL, NULL))
    return NULL;
  ranking = g_new0 (WsRanking, 1);
  ranking->height = used.height;
  ranking->row_starts = g_new0 (guint32, (gsize) used.height + 1);
  ranking->errors = g_array_new (FALSE, FALSE, sizeof (RowError));
  items = g_new0 (Item, n_cells);
  ws_walk_rows (inputs, range, (WsRows){ 0, used.height }, collect,
                &(Collector){ .ranking = ranking, .items = items, .width = used.width });

  items = sort_items (items, ranking->count);
  ranking->sorted = g_new (double, ranking->count);
  for (guint32 i = 0; i < ranking->count; i++)
    ranking->sorted[i] =
        ws_real_of ((WsValue) (items[i].key & SIGN_BIT ? items[i].key ^ SIGN_BIT : ~items[i].key));
  if (for_stretches)
    build_levels (ranking, items);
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
  guint low = 0;

  *stretch = (WsRankedStretch){ ranking->row_starts[MIN (rows.first, ranking->height)],
                                ranking->row_starts[MIN (rows.end, ranking->height)] };
  for (guint high = ranking->errors->len; low < high;) {
    guint middle = low + (high - low) / 2;

    if (errors[middle].row < rows.first)
      low = middle + 1;
    else
      high = middle;
  }
  return low < ranking->errors->len && errors[low].row < rows.end ? errors[low].value : 0;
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
