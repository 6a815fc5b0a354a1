/* Calls that are answered from the group of a row's keys; see engine/plan/grouped.h. Only devices
 * compile this file. */

#ifndef WS_GROUPED_CL
#define WS_GROUPED_CL

/* A blank equals 0, FALSE and empty text, but those three differ. So each key has two marks, for
 * whether its cells include a blank, and any of the others. This is the key's own mark, or -1. */
WS_FN int
ws_emptiness (ws_value key)
{
  return key == 0 || key == WS_FALSE || key == WS_TEXT ? 1 : key == WS_BLANK ? 0 : -1;
}

WS_FN void
ws_mark_key (global ws_value *marks, ws_value key)
{
  int mark = ws_emptiness (key);

  if (mark >= 0 && marks[mark] == 0)
    marks[mark] = 1;
}

/* Whether all the cells that equal it have that key. */
WS_FN bool
ws_is_plain_key (global const ws_value *marks, ws_value key)
{
  int mark = ws_emptiness (key);

  return !ws_is_error (key) && (mark < 0 || marks[1 - mark] == 0);
}

WS_FN bool
ws_is_summarised (ws_value cell)
{
  return ws_is_number (cell) || ws_is_error (cell);
}

/* The last position may stand for all the blank rows below the sheet, which no group can count. */
WS_FN ws_value
ws_unless_tail (ws_index index, int position, ws_value cell)
{
  return position == index[WS_INDEX_TAIL] ? WS_NEEDS_HOST : cell;
}

/* An ordered group has its errors last, by position. */
WS_FN ws_value
ws_select_member (ws_index index, ws_members group, int kind, ws_real parameter)
{
  ws_real place = ws_selection_place (kind, (ws_real) (group.end - group.first), parameter);
  int below;

  if (group.first < group.end && ws_is_error (ws_member_value (index, group.end - 1)))
    return ws_member_value (index,
                            ws_keep_before (index, index, group, WS_ERROR_TAG, 1, false).end);
  if (!(place >= WS_R (0.0)))
    return WS_ERROR_NUM;
  below = group.first + (int) place;
  return ws_selection_result (kind, place, ws_real_of (ws_member_value (index, below)),
                              ws_real_of (ws_member_value (index, min (below + 1, group.end - 1))));
}

/* The members are keys of numbers, whose ordinals tell their order. */
WS_FN int
ws_first_member_past (ws_index index, ws_members members, ws_int ordinal)
{
  while (members.first < members.end) {
    int middle = members.first + (members.end - members.first) / 2;

    if (ws_ordinal (ws_member_value (index, middle)) <= ordinal)
      members.first = middle + 1;
    else
      members.end = middle;
  }
  return members.first;
}

WS_FN ws_value
ws_rank_member (ws_index index, ws_members group, ws_value number, bool ascends, bool averages)
{
  ws_value key = ws_key_of_number (number);
  ws_members equal = group;
  int n_before;

  if (averages || ascends)
    equal.first = ws_first_member_past (index, group, ws_ordinal (key) - 1);
  if (averages || !ascends)
    equal.end = ws_first_member_past (index, equal, ws_ordinal (key));
  if (equal.first == equal.end ||
      ws_member_value (index, ascends ? equal.first : equal.end - 1) != key)
    return WS_ERROR_NA;
  n_before = ascends ? equal.first - group.first : group.end - equal.end;
  return ws_number ((ws_real) (n_before + 1) +
                    (averages ? WS_R (0.5) * (ws_real) (equal.end - equal.first - 1) : WS_R (0.0)));
}

#endif
