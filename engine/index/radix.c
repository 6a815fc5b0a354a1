/* A range is dealt into buckets by the leading bits of its keys' distance from the least, and then
 * each bucket likewise. All threads share the dealing of a large range. The small ones, which
 * soon fit a cache, get one thread each. */

#include "index/radix.h"

#include <string.h>

#include "base/memory.h"
#include "base/workers.h"

#define DIGIT_BITS 11
#define N_BUCKETS (1 << DIGIT_BITS)
#define MAX_INSERTION_SORT 32
#define MIN_SHARED_RANGE (1U << 16)
#define RANGES_PER_WORKER 8

typedef struct {
  guint32 first, end;
  int side; /* which of the two buffers holds it */
} Range;

typedef struct {
  guint64 *keys[2];
  guint32 *rows[2]; /* the result goes to side 0 */
  GCancellable *cancellable;
  guint32 max_small;
  GArray *small; /* of Range */
} Sorter;

/* One thread's share of a range. */
typedef struct {
  guint64 least, most;
  guint32 places[N_BUCKETS]; /* first how many go to each bucket, then where the next one goes */
} Part;

typedef struct {
  const Sorter *sorter;
  Range range;
  Part *parts;
  guint n_parts;
  guint64 least;
  int shift;
  guint n_buckets;
} Deal;

static Range
get_share (const Deal *deal, guint part)
{
  guint64 count = deal->range.end - deal->range.first;

  return (Range){ deal->range.first + count * part / deal->n_parts,
                  deal->range.first + count * (part + 1) / deal->n_parts, deal->range.side };
}

static void
measure_share (gpointer data, guint part, guint worker)
{
  const Deal *deal = data;
  Range share = get_share (deal, part);
  const guint64 *keys = deal->sorter->keys[share.side];
  guint64 least = G_MAXUINT64, most = 0;

  for (guint32 i = share.first; i < share.end; i++) {
    least = MIN (least, keys[i]);
    most = MAX (most, keys[i]);
  }
  deal->parts[part].least = least;
  deal->parts[part].most = most;
}

static void
count_share (gpointer data, guint part, guint worker)
{
  const Deal deal = *(const Deal *) data;
  Range share = get_share (&deal, part);
  const guint64 *keys = deal.sorter->keys[share.side];
  guint32 *counts = memset (deal.parts[part].places, 0, deal.n_buckets * sizeof *counts);

  for (guint32 i = share.first; i < share.end; i++)
    counts[(keys[i] - deal.least) >> deal.shift]++;
}

static void
deal_share (gpointer data, guint part, guint worker)
{
  const Deal deal = *(const Deal *) data;
  Range share = get_share (&deal, part);
  const guint64 *keys = deal.sorter->keys[share.side];
  const guint32 *rows = deal.sorter->rows[share.side];
  guint64 *new_keys = deal.sorter->keys[!share.side];
  guint32 *new_rows = deal.sorter->rows[!share.side], *places = deal.parts[part].places;

  for (guint32 i = share.first; i < share.end; i++) {
    guint32 place = places[(keys[i] - deal.least) >> deal.shift]++;

    new_keys[place] = keys[i];
    new_rows[place] = rows[i];
  }
}

static void
for_each_share (Deal *deal, WsTaskFunc func)
{
  if (deal->n_parts == 1)
    func (deal, 0, 0);
  else
    ws_workers_run (deal->n_parts, func, deal);
}

static int
count_bits (guint64 number)
{
  return 64 - __builtin_clzll (number | 1);
}

/* Returns FALSE if all the keys are equal. */
static gboolean
choose_digit (Deal *deal)
{
  int digit_bits = MIN (count_bits (deal->range.end - deal->range.first), DIGIT_BITS);
  guint64 most = 0;

  for_each_share (deal, measure_share);
  deal->least = G_MAXUINT64;
  for (guint part = 0; part < deal->n_parts; part++) {
    deal->least = MIN (deal->least, deal->parts[part].least);
    most = MAX (most, deal->parts[part].most);
  }
  deal->shift = MAX (count_bits (most - deal->least) - digit_bits, 0);
  deal->n_buckets = ((most - deal->least) >> deal->shift) + 1;
  return most > deal->least;
}

static void
keep_order (const Sorter *sorter, Range range)
{
  if (range.side != 0)
    memcpy (sorter->rows[0] + range.first, sorter->rows[1] + range.first,
            (range.end - range.first) * sizeof (guint32));
}

typedef void (*SortFunc) (const Sorter *sorter, Range range);

static void
sort_by_buckets (Deal *deal, SortFunc sort_bucket)
{
  Range bucket = { .end = deal->range.first, .side = !deal->range.side };
  guint32 place = deal->range.first;

  if (!choose_digit (deal)) {
    keep_order (deal->sorter, deal->range);
    return;
  }
  for_each_share (deal, count_share);
  for (guint i = 0; i < deal->n_buckets; i++) {
    for (Part *part = deal->parts; part < deal->parts + deal->n_parts; part++) {
      guint32 count = part->places[i];

      part->places[i] = place;
      place += count;
    }
  }
  for_each_share (deal, deal_share);
  for (guint i = 0; i < deal->n_buckets; i++) {
    bucket.first = bucket.end;
    bucket.end = deal->parts[deal->n_parts - 1].places[i];
    if (bucket.end > bucket.first)
      sort_bucket (deal->sorter, bucket);
  }
}

static void
sort_by_insertion (const Sorter *sorter, Range range)
{
  guint64 *keys = sorter->keys[0];
  guint32 *rows = sorter->rows[0];

  for (guint32 i = range.first; i < range.end; i++) {
    guint64 key = sorter->keys[range.side][i];
    guint32 row = sorter->rows[range.side][i], place = i;

    for (; place > range.first && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      rows[place] = rows[place - 1];
    }
    keys[place] = key;
    rows[place] = row;
  }
}

static void
sort_alone (const Sorter *sorter, Range range)
{
  Part part;

  if (range.end - range.first <= MAX_INSERTION_SORT)
    sort_by_insertion (sorter, range);
  else
    sort_by_buckets (&(Deal){ .sorter = sorter, .range = range, .parts = &part, .n_parts = 1 },
                     sort_alone);
}

/* Leaves the small ranges for later. */
static void
sort_together (const Sorter *sorter, Range range)
{
  guint n_parts = ws_workers_get_count ();

  if (range.end - range.first <= sorter->max_small) {
    g_array_append_val (sorter->small, range);
  } else if (!g_cancellable_is_cancelled (sorter->cancellable)) {
    g_autofree Part *parts = g_new (Part, n_parts);

    sort_by_buckets (
        &(Deal){ .sorter = sorter, .range = range, .parts = parts, .n_parts = n_parts },
        sort_together);
  }
}

static void
sort_small_range (gpointer data, guint task, guint worker)
{
  const Sorter *sorter = data;

  if (!g_cancellable_is_cancelled (sorter->cancellable))
    sort_alone (sorter, g_array_index (sorter->small, Range, task));
}

gboolean
ws_radix_sort (guint64 *keys, guint32 *rows, guint32 n_rows, GCancellable *cancellable,
               GError **error)
{
  g_autofree guint64 *spare_keys = ws_memory_new_large (n_rows * sizeof *keys);
  g_autofree guint32 *spare_rows = ws_memory_new_large (n_rows * sizeof *rows);
  g_autoptr (GArray) small = g_array_new (FALSE, FALSE, sizeof (Range));
  Sorter sorter = {
    .keys = { keys, spare_keys },
    .rows = { rows, spare_rows },
    .cancellable = cancellable,
    .max_small = MAX (n_rows / ws_workers_get_count () / RANGES_PER_WORKER, MIN_SHARED_RANGE),
    .small = small,
  };

  sort_together (&sorter, (Range){ 0, n_rows, 0 });
  ws_workers_run (small->len, sort_small_range, &sorter);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
