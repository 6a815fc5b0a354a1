/* Builds an index on a device, in the phases that criteria.cl lists.
 *
 * One position of each group, its leader, wins a slot and takes the next number. Which one that is,
 * and which number, varies from run to run, and no result depends on it. A stable radix sort by
 * those numbers then lists each group's members in order, as the host has them; if cells order the
 * groups, it sorts by those first. Group 0 has no slot: it takes the positions that a filter leaves
 * out. No work-item reads what another writes in the same phase, except through atomic functions or
 * after a barrier. */

#ifndef WS_GROUPING_CL
#define WS_GROUPING_CL

#define WS_NOT_YET_LED (-1)
#define WS_LEFT_OUT (-2)

typedef global ws_value *ws_new_index;

/* The sort moves members from one side to the other, and back. Until it comes to the groups, it has
 * a word of the cells in their place. */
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
  return (index[WS_INDEX_DIRECTION] != 0 ? WS_ORDER_PASSES : 0) +
         (32 - clz ((int) index[WS_INDEX_N_GROUPS] - 1) + WS_DIGIT_BITS - 1) / WS_DIGIT_BITS;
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

WS_FN void
ws_set_cell (ws_new_index index, int position, ws_value cell)
{
  if (index[WS_INDEX_CELLS] != 0)
    index[index[WS_INDEX_CELLS] + position] = cell;
}

/* All errors are equal, so that they keep the order of their positions. */
WS_FN void
ws_take_next_word (ws_new_index index, int pass, int member)
{
  ws_sort_side side = ws_side_before (index, pass);
  global int *own_groups = ws_new_array (index, WS_INDEX_OWN_GROUPS);
  int position = side.positions[member];

  if (pass == 0)
    own_groups[position] = side.groups[member];
  if (pass == WS_ORDER_PASSES) {
    side.groups[member] = own_groups[position];
  } else {
    ws_int rank = index[WS_INDEX_DIRECTION] *
                  ws_ordinal (min (index[index[WS_INDEX_CELLS] + position], WS_ERROR_TAG));

    side.groups[member] = pass == 0 ? (int) rank : (int) (rank >> 32) ^ INT_MIN;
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

  if (band >= (phase == WS_PHASE_SUM_BANDS ? 1 : n_bands))
    return;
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

WS_FN int
ws_digit_of (int word, int pass)
{
  return ((uint) word >> (pass % WS_WORD_PASSES * WS_DIGIT_BITS)) & (WS_N_DIGITS - 1);
}

/* None in a pass that is not needed, which still has to come to every barrier. */
WS_FN int
ws_count_in_stretch (ws_new_index index, int pass, int stretch)
{
  return pass < ws_count_passes (index)
             ? min (WS_STRETCH, ws_count_members (index) - stretch * WS_STRETCH)
             : 0;
}

/* A work-group has an item for each digit. */
WS_FN void
ws_count_stretch (ws_new_index index, int pass, int stretch, local int *counts)
{
  global const int *words = ws_side_before (index, pass).groups + stretch * WS_STRETCH;
  int own = get_local_id (0), length = ws_count_in_stretch (index, pass, stretch);

  counts[own] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int i = own; i < length; i += WS_N_DIGITS)
    atomic_inc (counts + ws_digit_of (words[i], pass));
  barrier (CLK_LOCAL_MEM_FENCE);
  ws_new_array (index, WS_INDEX_COUNTS)[stretch * WS_N_DIGITS + own] = counts[own];
}

#define WS_SHARE (WS_STRETCH / WS_N_DIGITS)
#define WS_BATCH 8

/* Where a work-group sorts its stretch, of which each item has a share of neighbours. The rows are
 * padded, so that the items do not wait for the same bank of memory. */
typedef struct {
  int words[WS_N_DIGITS][WS_SHARE + 1];         /* by item */
  ushort counts[WS_N_DIGITS][WS_N_DIGITS + 2];  /* by digit, and then by item */
  ushort sources[WS_STRETCH];                   /* in their new order */
  int totals[WS_N_DIGITS], starts[WS_N_DIGITS]; /* by digit */
  int shifts[WS_N_DIGITS];                      /* from a place in the stretch to that among all */
} ws_sort_room;

/* Leaves in `counts` how many of each digit the items before have. */
WS_FN void
ws_count_shares (local ws_sort_room *room, int pass, int length)
{
  int own = get_local_id (0), n_digits = length > 0 ? WS_N_DIGITS : 0, total = 0;

  for (int digit = 0; digit < n_digits; digit++)
    room->counts[digit][own] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < min (WS_SHARE, length - own * WS_SHARE); i++)
    room->counts[ws_digit_of (room->words[own][i], pass)][own]++;
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int item = 0; item < n_digits; item++) {
    int count = room->counts[own][item];

    room->counts[own][item] = total;
    total += count;
  }
  room->totals[own] = total;
  barrier (CLK_LOCAL_MEM_FENCE);
}

/* It sorts the stretch by itself first, so that neighbouring items write to neighbouring places. */
WS_FN void
ws_move_stretch (ws_new_index index, int pass, int stretch, local ws_sort_room *room)
{
  ws_sort_side from = ws_side_before (index, pass), to = ws_side_before (index, pass + 1);
  int own = get_local_id (0), length = ws_count_in_stretch (index, pass, stretch);
  int first = stretch * WS_STRETCH, start = 0;

  for (int i = own; i < length; i += WS_N_DIGITS)
    room->words[i / WS_SHARE][i % WS_SHARE] = from.groups[first + i];
  ws_count_shares (room, pass, length);
  for (int digit = 0; digit < min (own, length * WS_N_DIGITS); digit++)
    start += room->totals[digit];
  room->starts[own] = start;
  room->shifts[own] = length > 0 ? ws_first_place (index, stretch, own) - start : 0;
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < min (WS_SHARE, length - own * WS_SHARE); i++) {
    int digit = ws_digit_of (room->words[own][i], pass);

    room->sources[room->starts[digit] + room->counts[digit][own]++] = own * WS_SHARE + i;
  }
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int base = own; base < length; base += WS_BATCH * WS_N_DIGITS) {
    int sources[WS_BATCH], positions[WS_BATCH];

    /* A batch waits for memory only once. */
    for (int i = 0; i < WS_BATCH; i++) {
      sources[i] = room->sources[min (base + i * WS_N_DIGITS, length - 1)];
      positions[i] = from.positions[first + sources[i]];
    }
    for (int i = 0; i < WS_BATCH; i++) {
      int word = room->words[sources[i] / WS_SHARE][sources[i] % WS_SHARE];
      int place = room->shifts[ws_digit_of (word, pass)] + base + i * WS_N_DIGITS;

      if (base + i * WS_N_DIGITS < length) {
        to.groups[place] = word;
        to.positions[place] = positions[i];
      }
    }
  }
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
  if (index[WS_INDEX_DIRECTION] != 0)
    index[index[WS_INDEX_VALUES] + member] =
        index[index[WS_INDEX_CELLS] + sorted.positions[member]];
}

/* The phases that need no column and no work-group. Most may have items to spare. */
WS_LARGE_FN void
ws_run_phase (ws_new_index index, int phase, int pass, int item)
{
  bool is_member = item < ws_count_members (index);

  if (phase == WS_PHASE_CLEAR)
    ws_clear_slots (index, item);
  else if (phase == WS_PHASE_NUMBER)
    ws_number_groups (index, item);
  else if (phase == WS_PHASE_NEXT_WORD && is_member)
    ws_take_next_word (index, pass, item);
  else if (phase == WS_PHASE_FINISH && is_member)
    ws_finish_index (index, item);
  else if ((phase == WS_PHASE_SUM_STRETCHES || phase == WS_PHASE_SUM_BANDS) &&
           pass < ws_count_passes (index))
    ws_sum_digits (index, phase, item);
}

#endif
