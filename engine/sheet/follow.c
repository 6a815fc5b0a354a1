#include "sheet/follow.h"

static gboolean
follow_shift (GVariant *arguments, gboolean deletes, gint32 *index)
{
  gint32 first, end;

  g_variant_get (arguments, "(ii)", &first, &end);
  if (*index < first)
    return TRUE;
  if (deletes && *index < end)
    return FALSE;
  *index += deletes ? first - end : end - first;
  return TRUE;
}

static void
follow_order (GVariant *arguments, gboolean undone, WsRow *row)
{
  g_autoptr (GVariant) order = NULL;
  const guint32 *sources;
  guint32 from, to = 0;
  gsize n_rows;
  WsRow first;

  g_variant_get (arguments, "(i@au)", &first, &order);
  sources = g_variant_get_fixed_array (order, &n_rows, sizeof *sources);
  from = *row - first;
  if (from >= n_rows)
    return;
  while (!undone && sources[to] != from)
    to++;
  *row = first + (WsRow) (undone ? sources[from] : to);
}

static gboolean
follow_drop (GVariant *arguments, gboolean undone, WsRow *row)
{
  g_autoptr (WsRowMask) dropped = ws_row_mask_deserialize (arguments);

  if (!undone && ws_row_mask_count (dropped, (WsRows){ *row, *row + 1 }) > 0)
    return FALSE;
  *row = undone ? ws_row_mask_from_place (dropped, *row) : ws_row_mask_to_place (dropped, *row);
  return TRUE;
}

static gboolean
holds (WsArea area, int column, WsRow row)
{
  return column >= area.first_column && column < area.end_column && row >= area.rows.first &&
         row < area.rows.end;
}

static gboolean
follow_move (GVariant *arguments, gboolean undone, int *column, WsRow *row)
{
  WsArea source, target;
  int right, down;

  g_variant_get (arguments, "((iiii)ii)", &source.first_column, &source.rows.first,
                 &source.end_column, &source.rows.end, &target.first_column, &target.rows.first);
  right = target.first_column - source.first_column;
  down = target.rows.first - source.rows.first;
  target.end_column = source.end_column + right;
  target.rows.end = source.rows.end + down;
  if (!holds (undone ? target : source, *column, *row))
    return !holds (undone ? source : target, *column, *row);
  *column += undone ? -right : right;
  *row += undone ? -down : down;
  return TRUE;
}

static gboolean
follow (GVariant *command, gboolean undone, int *column, WsRow *row)
{
  g_autoptr (GVariant) arguments = NULL;
  const char *name;

  g_variant_get (command, "(&sv)", &name, &arguments);
  if (g_str_equal (name, "insert-rows") || g_str_equal (name, "delete-rows"))
    return follow_shift (arguments, g_str_has_prefix (name, "delete") != undone, row);
  if (g_str_equal (name, "insert-columns") || g_str_equal (name, "delete-columns"))
    return follow_shift (arguments, g_str_has_prefix (name, "delete") != undone, column);
  if (g_str_equal (name, "drop-rows"))
    return follow_drop (arguments, undone, row);
  if (g_str_equal (name, "move-cells"))
    return follow_move (arguments, undone, column, row);
  if (g_str_equal (name, "reorder-rows"))
    follow_order (arguments, undone, row);

  for (gsize i = 0, n = g_str_equal (name, "batch") ? g_variant_n_children (arguments) : 0; i < n;
       i++) {
    g_autoptr (GVariant) part = g_variant_get_child_value (arguments, undone ? n - 1 - i : i);

    if (!follow (part, undone, column, row))
      return FALSE;
  }
  return TRUE;
}

gboolean
ws_command_follow_cell (GVariant *command, gboolean undone, int *column, WsRow *row)
{
  int new_column = *column;
  WsRow new_row = *row;

  if (!follow (command, undone, &new_column, &new_row) || new_column >= WS_MAX_COLUMNS ||
      new_row >= WS_MAX_ROWS)
    return FALSE;
  *column = new_column;
  *row = new_row;
  return TRUE;
}
