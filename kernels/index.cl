/* Lookups of an index, which engine/functions/index.h describes. A row that no index can
 * answer gives WS_NEEDS_HOST. Only devices compile this file. */

#ifndef WS_INDEX_CL
#define WS_INDEX_CL

typedef global const ws_value *ws_index;

typedef struct {
  int first, end;
} ws_members;

WS_FN global const int *
ws_index_array (ws_index index, int place)
{
  return (global const int *) (index + index[place]);
}

WS_FN int
ws_member_position (ws_index index, int member)
{
  return ws_index_array (index, WS_INDEX_POSITIONS)[member];
}

WS_FN ws_value
ws_member_value (ws_index index, int member)
{
  return index[index[WS_INDEX_VALUES] + member];
}

WS_LARGE_FN ws_value
ws_key_of_number (ws_value number)
{
  return ws_number_key (number);
}

/* `table` is that of a WS_KEY_. */
WS_FN ws_value
ws_key_of (global const ws_value *table, ws_value value)
{
  return ws_is_text (value) ? ws_entry (table, ws_text_index (value)) : ws_key_of_number (value);
}

WS_FN int
ws_first_slot (ws_index index, const ws_value *keys, int n_keys)
{
  ws_uint hash = 0;

  for (int i = 0; i < n_keys; i++)
    hash = ws_hash_key (hash, keys[i]);
  return (int) ((hash >> 32) & index[WS_INDEX_MASK]);
}

WS_FN int
ws_next_slot (ws_index index, int slot)
{
  return (slot + 1) & (int) index[WS_INDEX_MASK];
}

/* At most half the slots are taken, so the search ends. */
WS_LARGE_FN ws_members
ws_find_group (ws_index index, const ws_value *keys, int n_keys)
{
  global const int *starts = ws_index_array (index, WS_INDEX_STARTS);
  ws_members members = { 0, 0 };

  for (int slot = ws_first_slot (index, keys, n_keys);; slot = ws_next_slot (index, slot)) {
    int group = ws_index_array (index, WS_INDEX_SLOTS)[slot] - 1;
    bool equal = true;

    if (group < 0)
      return members;
    for (int i = 0; i < n_keys; i++)
      equal &= index[index[WS_INDEX_KEYS] + (ws_int) group * n_keys + i] == keys[i];
    if (equal) {
      members.first = starts[group];
      members.end = starts[group + 1];
      return members;
    }
  }
}

/* The position of the first cell of `row`. */
WS_FN ws_int
ws_row_position (ws_index index, int row)
{
  return (row - index[WS_INDEX_FIRST_ROW]) * index[WS_INDEX_WIDTH];
}

WS_LARGE_FN int
ws_first_member_from (ws_index index, ws_members members, int row)
{
  ws_int position = ws_row_position (index, row);

  if (members.first == members.end || ws_member_position (index, members.first) >= position)
    return members.first;
  if (ws_member_position (index, members.end - 1) < position)
    return members.end;
  while (members.first < members.end) {
    int middle = members.first + (members.end - members.first) / 2;

    if (ws_member_position (index, middle) < position)
      members.first = middle + 1;
    else
      members.end = middle;
  }
  return members.first;
}

/* Throughout, `rows` are a range's first and last. */
WS_FN ws_members
ws_keep_in_rows (ws_index index, ws_members members, int2 rows)
{
  members.first = ws_first_member_from (index, members, rows.x);
  members.end = ws_first_member_from (index, members, rows.y + 1);
  return members;
}

/* `ranks` is the table for WS_TO_RANKED; it is only read for text. */
WS_FN ws_int
ws_member_order (ws_index index, ws_index ranks, int member, ws_value value)
{
  return ws_order (ws_coerce_by_table (WS_TO_RANKED, ranks, ws_member_value (index, member)),
                   ws_coerce_by_table (WS_TO_RANKED, ranks, value));
}

WS_LARGE_FN ws_members
ws_keep_before (ws_index index, ws_index ranks, ws_members members, ws_value value, int direction,
                bool or_equal)
{
  for (int low = members.first; low < members.end;) {
    int middle = low + (members.end - low) / 2;
    ws_int order = direction * ws_member_order (index, ranks, middle, value);

    if (order < 0 || (order == 0 && or_equal))
      low = middle + 1;
    else
      members.end = middle;
  }
  return members;
}

/* Those of a group in that `direction` that meet a WS_TEST_ that orders. */
WS_FN ws_members
ws_keep_bounded (ws_index index, ws_members members, int direction, int test, ws_value bound)
{
  bool keeps_start = (direction > 0) == ((test & WS_TEST_LESS) != 0);
  ws_members before = ws_keep_before (index, index, members, bound, direction,
                                      keeps_start == ((test & WS_TEST_EQUAL) != 0));

  members.first = before.end;
  return keeps_start ? before : members;
}

/* The three searches give a position within the range, counted from 1, or an error. */
WS_FN ws_value
ws_found_at (ws_index index, int member, int2 rows)
{
  return ws_number (
      (ws_real) (ws_member_position (index, member) - ws_row_position (index, rows.x) + 1));
}

WS_FN ws_value
ws_find_equal (ws_index index, ws_value key, int2 rows, bool from_end, bool finds_blank)
{
  ws_members found = ws_keep_in_rows (index, ws_find_group (index, &key, 1), rows);
  bool is_found = found.first < found.end;

  if (ws_is_error (key))
    return key;

  /* The index leaves out a range's blank end. */
  if (key == WS_BLANK && (!finds_blank || from_end || !is_found))
    return finds_blank ? WS_NEEDS_HOST : WS_ERROR_NA;
  return is_found ? ws_found_at (index, from_end ? found.end - 1 : found.first, rows) : WS_ERROR_NA;
}

WS_FN ws_value
ws_find_sorted (ws_index index, ws_index ranks, ws_value wanted, int2 rows, int direction)
{
  ws_value type = ws_type_key (wanted), found = WS_ERROR_NA;
  ws_members rest = ws_keep_in_rows (index, ws_find_group (index, &type, 1), rows);
  bool has_equal = false;

  while (wanted != WS_BLANK && rest.first < rest.end) {
    int middle = rest.first + (rest.end - 1 - rest.first) / 2;
    ws_int order = direction * ws_member_order (index, ranks, middle, wanted);

    if (order > 0 || (has_equal && order != 0)) {
      rest.end = middle;
    } else {
      has_equal = order == 0;
      found = ws_found_at (index, middle, rows);
      rest.first = middle + 1;
    }
  }
  return ws_error_or (wanted, found);
}

WS_FN ws_value
ws_find_nearest (ws_index index, ws_index ranks, ws_value wanted, int2 rows, int direction,
                 bool from_end)
{
  ws_value type = ws_type_key (wanted);
  ws_members before =
      ws_keep_before (index, ranks, ws_find_group (index, &type, 1), wanted, direction, true);

  if (wanted == WS_BLANK)
    return WS_NEEDS_HOST;
  if (ws_is_error (wanted) || before.first == before.end)
    return ws_error_or (wanted, WS_ERROR_NA);
  if (from_end)
    return ws_found_at (index, before.end - 1, rows);
  return ws_found_at (index,
                      ws_keep_before (index, ranks, before, ws_member_value (index, before.end - 1),
                                      direction, false)
                          .end,
                      rows);
}

/* A row or column number among `count` of them, or an error. Zero may ask for all of them. */
WS_FN ws_value
ws_check_choice (ws_value choice, int count, ws_value if_zero)
{
  ws_real whole = trunc (ws_real_of (choice));

  if (ws_is_error (choice) || whole < WS_R (0.0))
    return ws_error_or (choice, WS_ERROR_VALUE);
  if (whole == WS_R (0.0))
    return if_zero;
  return whole > (ws_real) count ? WS_ERROR_REF : ws_number (whole);
}

WS_FN int
ws_offset_of (ws_value choice)
{
  return ws_is_number (choice) ? (int) ws_real_of (choice) - 1 : 0;
}

/* A group's values have a tree of their own, aligned to the group's start as WsRunning merges them.
 * Only whole nodes are stored, each in the slot that its first member falls in. */
typedef struct {
  ws_index index;
  global ws_value *nodes;
  global const ws_value *column;
  ws_value view;
  int first_row;
} ws_groups;

WS_FN global ws_value *
ws_group_node (int kind, ws_groups groups, int height, int member)
{
  ws_int slot = member >> (height * WS_FAN_BITS);

  for (int below = 1; below < height; below++)
    slot += groups.index[WS_INDEX_N_MEMBERS] >> (below * WS_FAN_BITS);
  return groups.nodes + slot * ws_summary_words (kind);
}

WS_FN ws_summary
ws_fold_members (int kind, ws_groups groups, int height, int member, int n_nodes)
{
  ws_summary summary = ws_summary_empty (kind);

  for (int i = 0; i < n_nodes; i++, member += 1 << (height * WS_FAN_BITS)) {
    ws_summary node;

    if (height > 0) {
      node = ws_summary_load (kind, ws_group_node (kind, groups, height, member), 1);
    } else {
      int row = groups.first_row + ws_member_position (groups.index, member);
      node = ws_summary_of (kind, ws_load (groups.column, groups.view, row), 0);
    }
    summary = ws_summary_merge (kind, summary, node);
  }
  return summary;
}

WS_FN void
ws_groups_raise (int kind, ws_groups groups, int height, int slot)
{
  global const int *starts = ws_index_array (groups.index, WS_INDEX_STARTS);
  int size = 1 << (height * WS_FAN_BITS), last = slot * size + size - 1;
  int group = 0, first;

  for (int end = (int) groups.index[WS_INDEX_N_GROUPS]; end - group > 1;) {
    int middle = group + (end - group) / 2;

    if (starts[middle] <= last)
      group = middle;
    else
      end = middle;
  }
  first = last - (last - starts[group]) % size;
  if (starts[group + 1] - first >= size)
    ws_summary_store (kind, ws_fold_members (kind, groups, height - 1, first, WS_FAN),
                      ws_group_node (kind, groups, height, first), 1);
}

/* Of the first members of a group. */
WS_FN ws_summary
ws_groups_summary (int kind, ws_groups groups, ws_members members)
{
  ws_summary summary = ws_summary_empty (kind);

  for (int height = 7; height >= 0; height--) {
    int n_nodes = (members.end - members.first) >> (height * WS_FAN_BITS);

    summary = ws_summary_merge (kind, summary,
                                ws_fold_members (kind, groups, height, members.first, n_nodes));
    members.first += n_nodes << (height * WS_FAN_BITS);
  }
  return summary;
}

/* Likewise of any members, without the stored nodes. The host finds the first of several errors. */
WS_FN ws_summary
ws_bounded_summary (int kind, ws_groups groups, ws_members members)
{
  ws_summary summary = ws_summary_empty (kind), lower = summary;
  bool fits = members.end - members.first <= WS_MAX_BOUNDED;

  for (int n_left; fits && (n_left = members.end - members.first) >= WS_FAN;) {
    lower = ws_summary_empty (kind);
    for (int i = 0; i < min (n_left / WS_FAN, WS_FAN); i++, members.first += WS_FAN)
      lower =
          ws_summary_merge (kind, lower, ws_fold_members (kind, groups, 0, members.first, WS_FAN));
    summary = ws_summary_merge (kind, summary, lower);
  }
  lower = ws_fold_members (kind, groups, 0, members.first, fits ? members.end - members.first : 0);
  summary = ws_summary_merge (kind, summary, lower);
  summary.error = fits && summary.error == 0 ? 0 : WS_NEEDS_HOST;
  return summary;
}

#endif
