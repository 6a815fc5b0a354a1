/* Floyd and Rivest's selection: a sample gives two keys that very likely enclose the wanted one,
 * and one pass counts the keys outside them and keeps the few between. */

#include "functions/order/bracket.h"

#include <math.h>
#include <string.h>

#include "base/workers.h"
#include "functions/kernels.h"

#define CELLS_PER_SAMPLE 128
#define MAX_SAMPLES 65536
#define N_DEVIATIONS 3.3

typedef struct {
  gint64 n_below, n_up_to_low, n_up_to_high;
  guint64 *between;
  guint32 n_between;
} Piece;

typedef struct {
  const WsInputs *inputs;
  gint64 n_cells;
  guint64 low, high;
  Piece *pieces;
} Sieve;

/* One cell of each stride, at an uneven place, as data often has a period. */
static void
take_sample (WsSelection *sample, const WsInputs *inputs, gint64 n_cells)
{
  gint64 stride = MAX (CELLS_PER_SAMPLE, n_cells / MAX_SAMPLES);
  guint64 random = 1;

  ws_selection_start (sample, n_cells / stride);
  for (gint64 first = 0; first + stride <= n_cells; first += stride) {
    WsValue value;
    gint64 cell;
    int count;

    random = random * 6364136223846793005U + 1442695040888963407U;
    cell = first + (gint64) ((random >> 32) * stride >> 32);
    value = *ws_inputs_read (inputs, cell, cell + 1, &value, &count);
    if (ws_is_number (value))
      sample->keys[sample->count++] = ws_key_of_number (value);
  }
}

/* A place in the sample that very likely lies on that side, -1 or 1, of the fraction of all. */
static double
find_safe_place (const WsSelection *sample, double fraction, int side)
{
  double middle = fraction * sample->count;

  return middle + side * N_DEVIATIONS * (sqrt (middle * (1 - fraction)) + 2);
}

static void
choose_ends (WsBracket *bracket, WsSelection *sample, double from, double to)
{
  double low = find_safe_place (sample, from, -1), high = find_safe_place (sample, to, 1);

  bracket->low = low >= 0 ? ws_selection_get (sample, (guint32) low) : 0;
  bracket->high = high < sample->count ? ws_selection_get (sample, (guint32) high)
                                       : ws_key_of_number (WS_INFINITY_BITS);
}

/* Adds up to 64 values to the piece's counts, and gives a bit for each that lies between. */
WS_VECTORISED static guint64
sift_word (const WsValue *values, gint64 count, guint64 low, guint64 high, Piece *piece)
{
  gint64 n_below = 0, n_up_to_low = 0, n_up_to_high = 0;
  guint64 bits = 0;

  for (gint64 i = 0; i < count; i++) {
    guint64 key = ws_key_of_number (values[i]);

    bits |= (guint64) ((key > low) & (key < high)) << i;
    n_below += key < low;
    n_up_to_low += key <= low;
    n_up_to_high += key <= high;
  }
  piece->n_below += n_below;
  piece->n_up_to_low += n_up_to_low;
  piece->n_up_to_high += n_up_to_high;
  return bits;
}

static void
sift_piece (gpointer data, guint task, guint worker)
{
  const Sieve sieve = *(const Sieve *) data;
  gint64 first = (gint64) task * WS_CENSUS_CELLS,
         end = MIN (first + WS_CENSUS_CELLS, sieve.n_cells);
  Piece piece = { .between = g_new (guint64, end - first) };
  WsValue scratch[WS_WALK_BLOCK];

  for (int count; first < end; first += count) {
    const WsValue *values = ws_inputs_read (sieve.inputs, first, end, scratch, &count);

    for (int i = 0; i < count; i += 64) {
      guint64 bits = sift_word (values + i, MIN (count - i, 64), sieve.low, sieve.high, &piece);

      for (; bits != 0; bits &= bits - 1)
        piece.between[piece.n_between++] = ws_key_of_number (values[i + __builtin_ctzll (bits)]);
    }
  }
  piece.between = g_renew (guint64, piece.between, piece.n_between + 1);
  sieve.pieces[task] = piece;
}

void
ws_bracket_find (WsBracket *bracket, const WsInputs *inputs, gint64 n_numbers, gint64 first,
                 gint64 last)
{
  gint64 n_cells = ws_inputs_count_cells (inputs);
  guint n_pieces = ws_census_count_pieces (n_cells);
  g_autofree Piece *pieces = g_new (Piece, n_pieces);
  WsSelection *between = &bracket->between;
  guint32 n_between = 0;

  take_sample (between, inputs, n_cells);
  choose_ends (bracket, between, (double) first / (double) n_numbers,
               (double) last / (double) n_numbers);
  ws_workers_run (n_pieces, sift_piece,
                  &(Sieve){ inputs, n_cells, bracket->low, bracket->high, pieces });
  for (guint i = 0; i < n_pieces; i++)
    n_between += pieces[i].n_between;
  ws_selection_start (between, n_between + 1);
  bracket->n_below = bracket->n_up_to_low = bracket->n_up_to_high = 0;
  for (const Piece *piece = pieces; piece < pieces + n_pieces; piece++) {
    bracket->n_below += piece->n_below;
    bracket->n_up_to_low += piece->n_up_to_low;
    bracket->n_up_to_high += piece->n_up_to_high;
    memcpy (between->keys + between->count, piece->between, piece->n_between * sizeof (guint64));
    between->count += piece->n_between;
    g_free (piece->between);
  }
}

guint64
ws_bracket_get (WsBracket *bracket, gint64 n_smaller)
{
  n_smaller -= bracket->n_up_to_low;
  if (n_smaller < 0)
    return bracket->low;
  return n_smaller < bracket->between.count ? ws_selection_get (&bracket->between, n_smaller)
                                            : bracket->high;
}
