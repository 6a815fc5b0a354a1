/* One cell's position, and steps from it. */

#pragma once

#include "store/row-mask.h"

typedef struct {
  int column;
  WsRow row;
} WsPlace;

typedef enum {
  WS_STAY,
  WS_UP,
  WS_DOWN,
  WS_LEFT,
  WS_RIGHT,
} WsDirection;

/* The cell `distance` away, or the one at the sheet's edge. The second steps over hidden rows. */
WsPlace ws_place_move (WsPlace place, WsDirection direction, int distance);
WsPlace ws_place_move_visible (WsPlace place, WsDirection direction, int distance,
                               const WsRowMask *hidden);

WsArea ws_place_area (WsPlace place);
gboolean ws_area_holds (WsArea area, WsPlace place);

/* Whether it is whole columns, or whole rows. */
static inline gboolean
ws_area_is_columns (WsArea area)
{
  return ws_rows_count (area.rows) == WS_MAX_ROWS;
}

static inline gboolean
ws_area_is_rows (WsArea area)
{
  return area.end_column - area.first_column == WS_MAX_COLUMNS;
}

/* The first row from `row` on that is not hidden, and the last up to `row`; -1 if there is none. */
WsRow ws_visible_row_from (const WsRowMask *hidden, WsRow row);
WsRow ws_visible_row_until (const WsRowMask *hidden, WsRow row);
