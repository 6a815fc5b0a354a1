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

WS_FN void
ws_clear_slots (ws_new_index index, int item)
{
  int n_slots = (int) index[WS_INDEX_MASK] + 1;

  for (int slot = item; slot < n_slots; slot += n_slots / WS_SLOTS_PER_ITEM)
    ws_new_array (index, WS_INDEX_SLOTS)[slot] = 0;
}

/* A slot holds a leader + 1 until now. There are more slots than positions. */
WS_FN void
ws_number_groups (ws_new_index index, int item)
{
  global int *slots = ws_new_array (index, WS_INDEX_SLOTS), *leaders = ws_leaders (index);
  ws_sort_side side = ws_side_before (index, 0);
  int n_slots = (int) index[WS_INDEX_MASK] + 1, n_members = ws_count_members (index);

  for (int i = item; i < n_slots; i += n_slots / WS_SLOTS_PER_ITEM) {
    if (slots[i] != 0)
      slots[i] = side.groups[slots[i] - 1] + 1;
    if (i < n_members && leaders[i] != i)
      side.groups[i] = leaders[i] == WS_LEFT_OUT ? 0 : side.groups[leaders[i]];
    if (i < n_members)
      side.positions[i] = i;
  }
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

/* After the bands' sums come each digit's total. */
WS_FN void
ws_sum_digits (ws_new_index index, int phase, int item)
{
  global int *sums = ws_new_array (index, WS_INDEX_SUMS);
  int band = item / WS_N_DIGITS, n_bands = ws_count_bands (index);

  if (phase == WS_PHASE_SUM_BANDS)
    sums[n_bands * WS_N_DIGITS + item] = ws_sum_counts (sums + item, 0, n_bands);
  else
    sums[item] =
        ws_sum_counts (ws_new_array (index, WS_INDEX_COUNTS) + item % WS_N_DIGITS, band * WS_BAND,
                       min ((band + 1) * WS_BAND, ws_count_stretches (index)));
}

/* Where a stretch's first member with that digit goes. */
WS_FN int
ws_first_place (ws_new_index index, int stretch, int digit)
{
  global const int *sums = ws_new_array (index, WS_INDEX_SUMS);
  global const int *totals = sums + ws_count_bands (index) * WS_N_DIGITS;
  int place = sums[stretch / WS_BAND * WS_N_DIGITS + digit] +
              ws_new_array (index, WS_INDEX_COUNTS)[stretch * WS_N_DIGITS + digit];

  for (int lower = 0; lower < digit; lower++)
    place += totals[lower];
  return place;
}

/* A work-group counts a stretch's digits, or moves its members, one for each item at a time. Each
 * item also keeps the count of one digit. */
WS_FN void
ws_sort_stretch (ws_new_index index, int phase, int pass, int stretch, local int *digits,
                 local int *places)
{
  ws_sort_side from = ws_side_before (index, pass), to = ws_side_before (index, pass + 1);
  bool is_needed = pass < ws_count_passes (index), moves = is_needed && phase == WS_PHASE_MOVE;
  int own = get_local_id (0), next = moves ? ws_first_place (index, stretch, own) : 0;
  int end = is_needed ? min ((stretch + 1) * WS_STRETCH, ws_count_members (index)) : 0;

  for (int first = stretch * WS_STRETCH; first < end; first += WS_N_DIGITS) {
    int member = first + own, group = member < end ? from.groups[member] : 0;
    int digit = (group >> (pass * WS_DIGIT_BITS)) & (WS_N_DIGITS - 1), n_before = 0;

    digits[own] = member < end ? digit : -1;
    places[own] = next;
    barrier (CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < WS_N_DIGITS; i++) {
      next += digits[i] == own;
      n_before += (digits[i] == digit) & (i < own);
    }
    if (moves && member < end) {
      to.positions[places[digit] + n_before] = from.positions[member];
      to.groups[places[digit] + n_before] = group;
    }
    barrier (CLK_LOCAL_MEM_FENCE);
  }
  if (phase == WS_PHASE_COUNT)
    ws_new_array (index, WS_INDEX_COUNTS)[stretch * WS_N_DIGITS + own] = next;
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

/* The phases that need no cell and no work-group. Only the last may have items to spare. */
WS_LARGE_FN void
ws_run_phase (ws_new_index index, int phase, int pass, int item)
{
  if (phase == WS_PHASE_CLEAR)
    ws_clear_slots (index, item);
  else if (phase == WS_PHASE_NUMBER)
    ws_number_groups (index, item);
  else if (phase != WS_PHASE_FINISH && pass < ws_count_passes (index))
    ws_sum_digits (index, phase, item);
  else if (phase == WS_PHASE_FINISH && item < ws_count_members (index))
    ws_finish_index (index, item);
}

#endif
