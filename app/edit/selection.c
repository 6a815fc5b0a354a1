/* Keeps the cursor off hidden rows, and takes it round a range. */

#include "app/edit/selection.h"

#include "app/edit/extent.h"

#define NO_COLUMN (-1)

struct _WsSelection {
  GObject parent_instance;

  WsPlace anchor, corner, cursor;
  int first_tab_column;
  WsRowMask *hidden;
};

G_DEFINE_FINAL_TYPE (WsSelection, ws_selection, G_TYPE_OBJECT)

static void
ws_selection_finalize (GObject *object)
{
  ws_row_mask_unref (WS_SELECTION (object)->hidden);
  G_OBJECT_CLASS (ws_selection_parent_class)->finalize (object);
}

static void
ws_selection_class_init (WsSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ws_selection_finalize;
  g_signal_new ("changed", WS_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ws_selection_init (WsSelection *self)
{
  self->first_tab_column = NO_COLUMN;
}

WsSelection *
ws_selection_new (void)
{
  return g_object_new (WS_TYPE_SELECTION, NULL);
}

WsArea
ws_selection_get_area (WsSelection *self)
{
  return ws_area_between (self->anchor, self->corner);
}

WsPlace
ws_selection_get_cursor (WsSelection *self)
{
  return self->cursor;
}

WsPlace
ws_selection_get_corner (WsSelection *self)
{
  return self->corner;
}

gboolean
ws_selection_is_single (WsSelection *self)
{
  return self->anchor.column == self->corner.column && self->anchor.row == self->corner.row;
}

/* To a visible row of the selection. If there is none, that becomes the next visible cell. */
static void
leave_hidden_row (WsSelection *self)
{
  WsRows rows = ws_selection_get_area (self).rows;
  WsRow below = ws_visible_row_from (self->hidden, self->cursor.row);
  WsRow above = ws_visible_row_until (self->hidden, self->cursor.row);

  self->cursor.row =
      below >= rows.end && above >= rows.first ? above : MIN (below, WS_MAX_ROWS - 1);
  if (self->cursor.row >= rows.end)
    self->anchor = self->corner = self->cursor;
}

void
ws_selection_set (WsSelection *self, WsPlace anchor, WsPlace corner, WsPlace cursor)
{
  self->anchor = anchor;
  self->corner = corner;
  self->cursor = ws_area_holds (ws_selection_get_area (self), cursor) ? cursor : anchor;
  leave_hidden_row (self);
  self->first_tab_column = NO_COLUMN;
  g_signal_emit_by_name (self, "changed");
}

void
ws_selection_set_hidden (WsSelection *self, WsRowMask *hidden)
{
  g_autoptr (WsRowMask) old = self->hidden;

  self->hidden = ws_row_mask_ref (hidden);
  if (ws_row_mask_has (hidden, self->cursor.row))
    ws_selection_set (self, self->anchor, self->corner, self->cursor);
}

void
ws_selection_move (WsSelection *self, WsPlace place)
{
  ws_selection_set (self, place, place, place);
}

void
ws_selection_extend (WsSelection *self, WsPlace corner)
{
  ws_selection_set (self, self->anchor, corner, self->cursor);
}

void
ws_selection_set_area (WsSelection *self, WsArea area)
{
  WsPlace first = { area.first_column, area.rows.first };

  ws_selection_set (self, first, (WsPlace){ area.end_column - 1, area.rows.end - 1 }, first);
}

/* Returns whether it went round. */
static gboolean
step_around (int *index, int step, int first, int end)
{
  int next = *index + step;

  *index = first + (next - first + (end - first)) % (end - first);
  return *index != next;
}

static gboolean
step_around_rows (WsSelection *self, WsRow *row, int step, WsRows rows)
{
  WsRow line = ws_row_mask_to_place (self->hidden, *row);
  gboolean went_round = step_around (&line, step, ws_row_mask_to_place (self->hidden, rows.first),
                                     ws_row_mask_to_place (self->hidden, rows.end));

  *row = ws_row_mask_from_place (self->hidden, line);
  return went_round;
}

static void
advance_in_range (WsSelection *self, WsDirection direction)
{
  WsArea area = ws_selection_get_area (self);
  WsPlace cursor = self->cursor;
  int step = direction == WS_DOWN || direction == WS_RIGHT ? 1 : -1;

  if (direction == WS_DOWN || direction == WS_UP) {
    if (step_around_rows (self, &cursor.row, step, area.rows))
      step_around (&cursor.column, step, area.first_column, area.end_column);
  } else if (step_around (&cursor.column, step, area.first_column, area.end_column)) {
    step_around_rows (self, &cursor.row, step, area.rows);
  }
  ws_selection_set (self, self->anchor, self->corner, cursor);
}

void
ws_selection_advance (WsSelection *self, WsDirection direction)
{
  WsPlace next = ws_place_move_visible (self->cursor, direction, 1, self->hidden);
  gboolean tabbing = self->first_tab_column != NO_COLUMN;
  int first_column = tabbing ? self->first_tab_column : self->cursor.column;

  if (direction == WS_STAY)
    return;
  if (!ws_selection_is_single (self)) {
    advance_in_range (self, direction);
    return;
  }

  if (direction == WS_DOWN)
    next.column = first_column;
  ws_selection_move (self, next);
  if (direction == WS_RIGHT)
    self->first_tab_column = first_column;
}
