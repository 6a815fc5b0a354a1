/* Lays out such an index, and lists the launches of kernels/grouping.cl that fill it. */

#include "opencl/grouping.h"

#include "functions/kernels.h"
#include "opencl/queue.h"

G_STATIC_ASSERT (WS_N_DIGITS == WS_GROUP_SIZE);

/* The host indexes fewer positions in less time than the launches take. */
#define MIN_POSITIONS 4096

/* The kernels count slots in an int. */
#define MAX_POSITIONS (1 << 29)

#define SEARCH_WORK 64
#define SORT_WORK (WS_STRETCH / 4)

static gint64
divide_up (gint64 count, gint64 size)
{
  return (count + size - 1) / size;
}

static void
add_array (WsValue *header, int place, gint64 n_ints)
{
  header[place] = header[WS_INDEX_SIZE];
  header[WS_INDEX_SIZE] += divide_up (n_ints, 2);
}

/* Nothing is known about the groups, so there is room for one at each position, and group 0. */
static GArray *
lay_out (WsRows rows, guint n_keys)
{
  gint64 n_positions = ws_rows_count (rows), n_stretches = divide_up (n_positions, WS_STRETCH);
  gint64 n_slots = (gint64) 2 << g_bit_storage (n_positions - 1);
  WsValue header[WS_INDEX_HEADER] = {
    [WS_INDEX_SIZE] = WS_INDEX_HEADER,  [WS_INDEX_MASK] = n_slots - 1,     [WS_INDEX_N_GROUPS] = 1,
    [WS_INDEX_N_MEMBERS] = n_positions, [WS_INDEX_FIRST_ROW] = rows.first, [WS_INDEX_WIDTH] = 1,
  };

  add_array (header, WS_INDEX_SLOTS, n_slots);
  add_array (header, WS_INDEX_KEYS, 2 * (n_positions + 1) * n_keys);
  add_array (header, WS_INDEX_STARTS, n_positions + 2);
  add_array (header, WS_INDEX_SORTING, 4 * (n_positions + 1));
  add_array (header, WS_INDEX_COUNTS, n_stretches * WS_N_DIGITS);
  add_array (header, WS_INDEX_SUMS, (divide_up (n_stretches, WS_BAND) + 1) * WS_N_DIGITS);
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (WsValue)), header,
                              WS_INDEX_HEADER);
}

GArray *
ws_grouping_plan (const WsKernel *kernel, guint supply, const WsCells *cells, WsRows rows)
{
  const WsKernelSupply *own = &g_array_index (kernel->supplies, WsKernelSupply, supply);
  WsRow used_height = 0;
  WsRows indexed;
  WsLookup lookup;

  if (!own->has_builder)
    return NULL;
  ws_lookup_describe (kernel->code, ws_code_at (kernel->code, own->supply.value), cells->texts,
                      &lookup);
  for (guint i = 0; i < lookup.n_terms; i++)
    used_height =
        MAX (used_height, cells->n_rows - ws_range_reach (&lookup.terms[i].range, rows).first);
  indexed = ws_range_reach (&lookup.terms[0].range, rows);
  indexed.end = indexed.first + MIN (ws_rows_count (indexed), used_height);
  if (ws_rows_count (indexed) < MIN_POSITIONS || ws_rows_count (indexed) > MAX_POSITIONS)
    return NULL;
  return lay_out (indexed, ws_lookup_count_keys (&lookup));
}

gboolean
ws_grouping_is_planned (const GArray *index)
{
  return index->len < g_array_index (index, WsValue, WS_INDEX_SIZE);
}

static void
add_launch (GArray *launches, int stage, gint64 n_items, gint64 item_work)
{
  int phase = stage % WS_N_PHASES;
  WsGroupingLaunch launch = { phase == WS_PHASE_COUNT || phase == WS_PHASE_MOVE ? "sort" : "build",
                              stage, (int) n_items, (int) item_work };

  g_array_append_val (launches, launch);
}

GArray *
ws_grouping_list_launches (const GArray *header)
{
  GArray *launches = g_array_new (FALSE, FALSE, sizeof (WsGroupingLaunch));
  gint64 n_positions = g_array_index (header, WsValue, WS_INDEX_N_MEMBERS);
  gint64 n_slots = g_array_index (header, WsValue, WS_INDEX_MASK) + 1;
  gint64 n_stretches = divide_up (n_positions, WS_STRETCH);
  gint64 n_bands = divide_up (n_stretches, WS_BAND);

  add_launch (launches, WS_PHASE_CLEAR, n_slots / WS_SLOTS_PER_ITEM, WS_SLOTS_PER_ITEM);
  add_launch (launches, WS_PHASE_SAMPLE, divide_up (n_positions, WS_SAMPLE_STEP), SEARCH_WORK);
  add_launch (launches, WS_PHASE_FOLLOW, n_positions, SEARCH_WORK);
  add_launch (launches, WS_PHASE_INSERT, n_positions, SEARCH_WORK);
  add_launch (launches, WS_PHASE_NUMBER, n_slots / WS_SLOTS_PER_ITEM, SEARCH_WORK);
  for (int pass = 0; n_positions >> (pass * WS_DIGIT_BITS) != 0; pass++) {
    int stage = pass * WS_N_PHASES;

    add_launch (launches, stage + WS_PHASE_COUNT, n_stretches * WS_N_DIGITS, SORT_WORK);
    add_launch (launches, stage + WS_PHASE_SUM_STRETCHES, n_bands * WS_N_DIGITS, WS_BAND);
    add_launch (launches, stage + WS_PHASE_SUM_BANDS, WS_N_DIGITS, n_bands);
    add_launch (launches, stage + WS_PHASE_MOVE, n_stretches * WS_N_DIGITS, SORT_WORK);
  }
  add_launch (launches, WS_PHASE_FINISH, n_positions, 4);
  return launches;
}
