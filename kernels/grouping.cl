/* Builds an index of equal keys on a device, in the phases that criteria.cl lists.
 *
 * One position of each group, its leader, wins a slot and takes the next number. Which one that is,
 * and which number, varies from run to run, and no result depends on it. A stable radix sort by
 * those numbers then lists each group's members in order, as the host has them. Group 0 has no
 * slot: it takes the positions that a filter leaves out. No work-item reads what another writes in
 * the same phase, except through atomic functions. */

#ifndef WS_GROUPING_CL
#define WS_GROUPING_CL

#define WS_NOT_YET_LED (-1)
#define WS_LEFT_OUT (-2)

typedef global ws_value *ws_new_index;

/* The sort moves members from one side to the other, and back. */
typedef struct {
  global int *groups, *positions;
} ws_sort_side;

WS_FN global int *
ws_new_array (ws_new_index index, int place)
{
  return (global int *) (index + index[place]);
}

WS_FN int
ws_count_members (ws_new_index index)
{
  return (int) index[WS_INDEX_N_MEMBERS];
}

WS_FN int
ws_count_stretches (ws_new_index index)
{
  return (ws_count_members (index) + WS_STRETCH - 1) / WS_STRETCH;
}

WS_FN int
ws_count_bands (ws_new_index index)
{
  return (ws_count_stretches (index) + WS_BAND - 1) / WS_BAND;
}

/* The host cannot know it without waiting, so it enqueues passes that may do nothing. */
WS_FN int
ws_count_passes (ws_new_index index)
{
  return (32 - clz ((int) index[WS_INDEX_N_GROUPS] - 1) + WS_DIGIT_BITS - 1) / WS_DIGIT_BITS;
}

/* Each array is a whole number of words. */
WS_FN ws_sort_side
ws_side_before (ws_new_index index, int pass)
{
  ws_int length = (ws_count_members (index) + 1) & ~1;
  global int *groups = ws_new_array (index, WS_INDEX_SORTING) + (pass & 1) * 2 * length;
  ws_sort_side side = { groups, groups + length };

  return side;
}

/* By position, until the sort starts. */
WS_FN global int *
ws_leaders (ws_new_index index)
{
  return ws_side_before (index, 1).groups;
}

WS_FN void
ws_start_group (ws_new_index index, int leader, const ws_value *keys, int n_keys)
{
  int group = atomic_inc ((global int *) (index + WS_INDEX_N_GROUPS));

  ws_side_before (index, 0).groups[leader] = group;
  for (int i = 0; i < n_keys; i++)
    index[index[WS_INDEX_KEYS] + (ws_int) group * n_keys + i] = keys[i];
}

/* A slot holds a leader + 1 until now. There are more slots than positions. */
WS_FN void
ws_number_groups (ws_new_index index, int item)
{
  global int *slots = ws_new_array (index, WS_INDEX_SLOTS);
  ws_sort_side side = ws_side_before (index, 0);

  if (item <= index[WS_INDEX_MASK] && slots[item] != 0)
    slots[item] = side.groups[slots[item] - 1] + 1;
  if (item < ws_count_members (index)) {
    int leader = ws_leaders (index)[item];

    if (leader != item)
      side.groups[item] = leader == WS_LEFT_OUT ? 0 : side.groups[leader];
    side.positions[item] = item;
  }
}

WS_FN int
ws_digit_of (int group, int pass)
{
  return (group >> (pass * WS_DIGIT_BITS)) & (WS_N_DIGITS - 1);
}

WS_FN void
ws_count_digits (ws_new_index index, int pass, int stretch)
{
  global const int *groups = ws_side_before (index, pass).groups;
  global int *stored = ws_new_array (index, WS_INDEX_COUNTS) + stretch * WS_N_DIGITS;
  int end = min ((stretch + 1) * WS_STRETCH, ws_count_members (index));
  int counts[WS_N_DIGITS];

  for (int digit = 0; digit < WS_N_DIGITS; digit++)
    counts[digit] = 0;
  for (int member = stretch * WS_STRETCH; member < end; member++)
    counts[ws_digit_of (groups[member], pass)]++;
  for (int digit = 0; digit < WS_N_DIGITS; digit++)
    stored[digit] = counts[digit];
}

/* Replaces one digit's counts by the sums of those before them, and gives the sum of all. */
WS_FN int
ws_sum_counts (global int *counts, int first, int end)
{
  int sum = 0;

  for (int i = first; i < end; i++) {
    int count = counts[i * WS_N_DIGITS];

    counts[i * WS_N_DIGITS] = sum;
    sum += count;
  }
  return sum;
}

WS_FN void
ws_move_members (ws_new_index index, int pass, int stretch)
{
  ws_sort_side from = ws_side_before (index, pass), to = ws_side_before (index, pass + 1);
  global const int *in_band = ws_new_array (index, WS_INDEX_COUNTS) + stretch * WS_N_DIGITS;
  global const int *sums = ws_new_array (index, WS_INDEX_SUMS);
  global const int *before_band = sums + stretch / WS_BAND * WS_N_DIGITS;
  global const int *totals = sums + ws_count_bands (index) * WS_N_DIGITS;
  int end = min ((stretch + 1) * WS_STRETCH, ws_count_members (index));
  int next[WS_N_DIGITS];

  for (int digit = 0, start = 0; digit < WS_N_DIGITS; start += totals[digit++])
    next[digit] = start + before_band[digit] + in_band[digit];
  for (int member = stretch * WS_STRETCH; member < end; member++) {
    int group = from.groups[member], place = next[ws_digit_of (group, pass)]++;

    to.positions[place] = from.positions[member];
    to.groups[place] = group;
  }
}

WS_FN void
ws_sort_members (ws_new_index index, int phase, int pass, int item)
{
  global int *sums = ws_new_array (index, WS_INDEX_SUMS);
  int n_stretches = ws_count_stretches (index), n_bands = ws_count_bands (index);
  int band = item / WS_N_DIGITS;

  if (phase == WS_PHASE_COUNT && item < n_stretches)
    ws_count_digits (index, pass, item);
  else if (phase == WS_PHASE_SUM_STRETCHES && band < n_bands)
    sums[item] = ws_sum_counts (ws_new_array (index, WS_INDEX_COUNTS) + item % WS_N_DIGITS,
                                band * WS_BAND, min ((band + 1) * WS_BAND, n_stretches));
  else if (phase == WS_PHASE_SUM_BANDS && item < WS_N_DIGITS)
    sums[n_bands * WS_N_DIGITS + item] = ws_sum_counts (sums + item, 0, n_bands);
  else if (phase == WS_PHASE_MOVE && item < n_stretches)
    ws_move_members (index, pass, item);
}

WS_FN void
ws_finish_index (ws_new_index index, int member)
{
  ws_sort_side sorted = ws_side_before (index, ws_count_passes (index));
  global int *starts = ws_new_array (index, WS_INDEX_STARTS);

  if (member == 0) {
    starts[0] = 0;
    starts[index[WS_INDEX_N_GROUPS]] = ws_count_members (index);
    index[WS_INDEX_POSITIONS] = (sorted.positions - (global int *) index) / 2;
  }
  if (member == 0 || sorted.groups[member - 1] != sorted.groups[member])
    starts[sorted.groups[member]] = member;
}

/* The phases that read no cell. */
WS_LARGE_FN void
ws_run_phase (ws_new_index index, int phase, int pass, int item)
{
  if (phase == WS_PHASE_CLEAR) {
    if (item <= index[WS_INDEX_MASK])
      ws_new_array (index, WS_INDEX_SLOTS)[item] = 0;
  } else if (phase == WS_PHASE_NUMBER) {
    ws_number_groups (index, item);
  } else if (phase == WS_PHASE_FINISH) {
    if (item < ws_count_members (index))
      ws_finish_index (index, item);
  } else if (pass < ws_count_passes (index)) {
    ws_sort_members (index, phase, pass, item);
  }
}

#endif
