/* Steps over hidden rows are counted in places among the visible ones. */

#include "store/place.h"

WsPlace
ws_place_move (WsPlace place, WsDirection direction, int distance)
{
  int column = place.column + distance * ((direction == WS_RIGHT) - (direction == WS_LEFT));
  WsRow row = place.row + distance * ((direction == WS_DOWN) - (direction == WS_UP));

  return (WsPlace){ CLAMP (column, 0, WS_MAX_COLUMNS - 1), CLAMP (row, 0, WS_MAX_ROWS - 1) };
}

WsPlace
ws_place_move_visible (WsPlace place, WsDirection direction, int distance, const WsRowMask *hidden)
{
  WsRow last = ws_row_mask_to_place (hidden, WS_MAX_ROWS) - 1;
  WsRow line;

  if (direction == WS_UP)
    line = ws_row_mask_to_place (hidden, place.row) - distance;
  else if (direction == WS_DOWN)
    line = ws_row_mask_to_place (hidden, place.row + 1) - 1 + distance;
  else
    return ws_place_move (place, direction, distance);
  return (WsPlace){ place.column, ws_row_mask_from_place (hidden, CLAMP (line, 0, last)) };
}

WsArea
ws_place_area (WsPlace place)
{
  return (WsArea){ place.column, place.column + 1, { place.row, place.row + 1 } };
}

gboolean
ws_area_holds (WsArea area, WsPlace place)
{
  return place.column >= area.first_column && place.column < area.end_column &&
         place.row >= area.rows.first && place.row < area.rows.end;
}

WsRow
ws_visible_row_from (const WsRowMask *hidden, WsRow row)
{
  return ws_row_mask_from_place (hidden, ws_row_mask_to_place (hidden, row));
}

WsRow
ws_visible_row_until (const WsRowMask *hidden, WsRow row)
{
  WsRow n_visible = ws_row_mask_to_place (hidden, row + 1);

  return n_visible > 0 ? ws_row_mask_from_place (hidden, n_visible - 1) : -1;
}
