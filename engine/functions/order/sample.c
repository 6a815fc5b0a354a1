/* Picks the k-th number of a shared ranking and a few sorted others, without merging them. */

#include "functions/order/sample.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Sorting fewer is quicker than asking a ranking. */
#define MIN_RANKED_CELLS 12

/* A ranking for one row repays only this many. */
#define MIN_CELLS_FOR_ONE_ROW 1024

typedef struct WsRankingKey Key;

static gpointer
build_shared (gconstpointer key_data, gsize key_size, gconstpointer inputs)
{
  const Key *key = key_data;

  return ws_ranking_new (inputs, &(WsArgument){ .is_range = TRUE, .area = key->area },
                         key->for_stretches);
}

static const WsCacheKind shared_rankings = {
  .build = build_shared,
  .free = (GDestroyNotify) ws_ranking_free,
  .min_demand = 3,
};

static gint64
count_used (const WsCall *call, const WsArgument *argument)
{
  WsSize used = ws_argument_get_used (call, argument);

  return (gint64) used.height * used.width;
}

static gboolean
has_extent (const WsArgument *range)
{
  return range->array == NULL && ws_rows_count (range->extent) > 0;
}

/* Ranks `range` unless that has been done. Gives its rows within the ranking, if there is one. */
static WsRows
rank (WsSample *sample, const WsInputs *inputs, const WsArgument *range)
{
  WsCall *call = inputs->call;
  Key key = { range->area, inputs->skips, range->varies };
  gboolean is_lasting;

  if (has_extent (range))
    key.area.rows = range->extent;
  is_lasting = sample->own_ranking != NULL ? !range->varies : has_extent (range);
  if (sample->ranking == NULL || !is_lasting || sample->ranked != range ||
      memcmp (&sample->key, &key, sizeof key) != 0) {
    g_clear_pointer (&sample->own_ranking, ws_ranking_free);
    sample->is_unchanged = FALSE;
    sample->key = key;
    sample->ranked = range;
    sample->ranking = has_extent (range) ? ws_cache_get (call->cache, &shared_rankings, &key,
                                                         sizeof key, call->n_rows, inputs, NULL)
                                         : NULL;
    if (sample->ranking == NULL &&
        (count_used (call, range) >= MIN_CELLS_FOR_ONE_ROW || (!range->varies && call->n_rows > 1)))
      sample->ranking = sample->own_ranking = ws_ranking_new (inputs, range, FALSE);
  }
  if (sample->own_ranking != NULL)
    return (WsRows){ 0, ws_argument_height (range) };
  return (WsRows){ range->area.rows.first - key.area.rows.first,
                   range->area.rows.end - key.area.rows.first };
}

static void
add_other (gpointer data, WsValue value)
{
  WsSample *sample = data;
  double number = ws_real_of (value);

  if (ws_is_number (value))
    g_array_append_val (sample->others, number);
  else if (ws_is_error (value) && sample->error == 0)
    sample->error = value;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static const WsArgument *
find_range_to_rank (const WsInputs *inputs)
{
  const WsArgument *largest = NULL;
  gint64 most = MIN_RANKED_CELLS - 1;

  for (const WsArgument *argument = inputs->first; argument < inputs->end; argument++) {
    gint64 n_cells = count_used (inputs->call, argument);

    if (n_cells > most && ws_argument_height (argument) > (argument->varies ? 1 : 0)) {
      largest = argument;
      most = n_cells;
    }
  }
  return largest;
}

static void
add_others (WsSample *sample, const WsInputs *inputs, const WsArgument *argument)
{
  guint64 n_numbers = sample->others->len + count_used (inputs->call, argument);

  if (n_numbers > G_MAXINT32 || !ws_memory_check (3 * n_numbers * sizeof (double), NULL))
    sample->error = WS_ERROR_NUM;
  else
    ws_walk_rows (inputs, argument, (WsRows){ 0, G_MAXINT32 }, add_other, sample);
  sample->is_unchanged = FALSE;
}

void
ws_sample_take (WsSample *sample, const WsInputs *inputs)
{
  const WsArgument *range = find_range_to_rank (inputs);
  WsRows rows = { 0, 0 };

  if (sample->others == NULL)
    sample->others = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_set_size (sample->others, 0);
  sample->error = 0;
  sample->stretch = (WsRankedStretch){ 0, 0 };
  sample->is_unchanged = range != NULL && !range->varies;
  if (range != NULL)
    rows = rank (sample, inputs, range);

  for (const WsArgument *argument = inputs->first; argument < inputs->end && sample->error == 0;
       argument++) {
    if (argument == range && sample->ranking != NULL)
      sample->error = ws_ranking_find (sample->ranking, rows, &sample->stretch);
    else
      add_others (sample, inputs, argument);
  }
  g_array_sort (sample->others, compare_numbers);
  sample->count = (gint64) sample->stretch.end - sample->stretch.first + sample->others->len;
}

void
ws_sample_clear (WsSample *sample)
{
  g_clear_pointer (&sample->others, g_array_unref);
  g_clear_pointer (&sample->own_ranking, ws_ranking_free);
}

static double
get_ranked (const WsSample *sample, gint64 n_smaller)
{
  return n_smaller < sample->stretch.end - sample->stretch.first
             ? ws_ranking_get (sample->ranking, sample->stretch, (guint32) n_smaller)
             : INFINITY;
}

static double
get_other (const WsSample *sample, gint64 n_smaller)
{
  return n_smaller < sample->others->len ? g_array_index (sample->others, double, n_smaller)
                                         : INFINITY;
}

/* Searches for how many of the smaller ones are among the others. */
double
ws_sample_get (const WsSample *sample, gint64 n_smaller)
{
  gint64 low = MAX (n_smaller - (sample->count - sample->others->len), 0);

  for (gint64 high = MIN (n_smaller, sample->others->len); low < high;) {
    gint64 middle = low + (high - low) / 2;

    if (get_other (sample, middle) < get_ranked (sample, n_smaller - middle - 1))
      low = middle + 1;
    else
      high = middle;
  }
  return fmin (get_other (sample, low), get_ranked (sample, n_smaller - low));
}
