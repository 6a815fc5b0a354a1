#include "edit/follow.h"

#include "store/place.h"

static gboolean
follow_shift (int at, int distance, int *index)
{
  if (*index < at)
    return TRUE;
  *index += distance;
  return *index >= at;
}

static gboolean
follow_drop (const WsRowMask *dropped, gboolean undone, WsRow *row)
{
  if (!undone && ws_row_mask_has (dropped, *row))
    return FALSE;
  *row = undone ? ws_row_mask_from_place (dropped, *row) : ws_row_mask_to_place (dropped, *row);
  return TRUE;
}

static void
follow_order (WsRow first, GVariant *order, gboolean undone, WsRow *row)
{
  gsize n_rows;
  const guint32 *sources = g_variant_get_fixed_array (order, &n_rows, sizeof *sources);
  guint32 from = *row - first, to = 0;

  if (from >= n_rows)
    return;
  while (!undone && sources[to] != from)
    to++;
  *row = first + (WsRow) (undone ? sources[from] : to);
}

static gboolean
follow_move (WsArea from, WsArea to, WsPlace *place)
{
  if (!ws_area_holds (from, *place))
    return !ws_area_holds (to, *place);
  place->column += to.first_column - from.first_column;
  place->row += to.rows.first - from.rows.first;
  return TRUE;
}

static gboolean
follow (const WsMovement *movement, gboolean undone, WsPlace *place)
{
  int distance = undone ? -movement->distance : movement->distance;

  switch (movement->kind) {
  case WS_SHIFT_ROWS:
    return follow_shift (movement->at, distance, &place->row);
  case WS_SHIFT_COLUMNS:
    return follow_shift (movement->at, distance, &place->column);
  case WS_DROP_ROWS:
    return follow_drop (movement->dropped, undone, &place->row);
  case WS_REORDER_ROWS:
    follow_order (movement->at, movement->order, undone, &place->row);
    return TRUE;
  case WS_MOVE_CELLS:
    return undone ? follow_move (movement->target, movement->source, place)
                  : follow_move (movement->source, movement->target, place);
  }
  g_assert_not_reached ();
}

gboolean
ws_command_follow_cell (GVariant *command, gboolean undone, int *column, WsRow *row)
{
  g_autoptr (GArray) movements = ws_command_list_movements (command);
  WsPlace place = { *column, *row };

  for (guint i = 0; i < movements->len; i++) {
    guint index = undone ? movements->len - 1 - i : i;

    if (!follow (&g_array_index (movements, WsMovement, index), undone, &place))
      return FALSE;
  }
  if (place.column >= WS_MAX_COLUMNS || place.row >= WS_MAX_ROWS)
    return FALSE;
  *column = place.column;
  *row = place.row;
  return TRUE;
}
