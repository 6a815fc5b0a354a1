/* The pointer: selecting cells, rows and columns, and resizing columns. */

#include "app/grid/grid-private.h"

#define EDGE_REACH 4
#define NO_EDGE (-1)

/* Pixels a second, for each pixel that the pointer is outside. */
#define AUTOSCROLL_RATE 20

/* The column whose right edge is under the pointer. */
static int
find_edge (const WsGeometry *geometry, double x, double y)
{
  int column = ws_geometry_get_place (geometry, x - EDGE_REACH, y).column;

  if (y >= geometry->header_height || x <= geometry->header_width + EDGE_REACH)
    return NO_EDGE;
  return ws_geometry_get_x (geometry, column + 1) <= x + EDGE_REACH ? column : NO_EDGE;
}

static gboolean
is_over_entry (WsGrid *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self);
}

/* A drag from below scrolls when it meets the frozen row, rather than leap to it. */
static int
find_top_for_pointer (WsGrid *self, gboolean extend)
{
  const WsGeometry *geometry = self->geometry;
  gboolean from_below = extend && self->drag.autoscroll != 0 &&
                        ws_selection_get_cursor (self->selection).row > geometry->frozen_row;

  return geometry->header_height +
         (from_below && ws_geometry_is_pinned (geometry) ? geometry->row_height : 0);
}

/* Selects up to the visible cell that is nearest the pointer, or points a formula at those cells.
 */
static void
select_to_pointer (WsGrid *self, gboolean extend)
{
  const WsGeometry *geometry = self->geometry;
  int top = find_top_for_pointer (self, extend);
  WsPlace place = ws_geometry_get_place (
      geometry, CLAMP (self->drag.x, geometry->header_width, geometry->width),
      CLAMP (self->drag.y, top, geometry->height));
  WsPlace cursor = extend ? ws_selection_get_cursor (self->selection) : place;
  gboolean is_pointing = ws_editor_is_editing (self->editor);
  WsPlace anchor = is_pointing ? place : cursor, old_corner;

  if (self->drag.kind == WS_DRAG_FILL) {
    ws_grid_drag_fill_handle (self, place);
    return;
  }
  if (is_pointing && extend)
    ws_editor_get_pointed (self->editor, &anchor, &old_corner);
  if (self->drag.kind == WS_DRAG_COLUMNS) {
    anchor.row = 0;
    place.row = WS_MAX_ROWS - 1;
  } else if (self->drag.kind == WS_DRAG_ROWS) {
    anchor.column = 0;
    place.column = WS_MAX_COLUMNS - 1;
  }
  if (!is_pointing)
    ws_selection_set (self->selection, anchor, place, cursor);
  else if (ws_editor_can_point (self->editor))
    ws_editor_point (self->editor, anchor, place);
}

/* The far edge counts a little early, as the screen may end there. */
static double
overshoot (double position, int start, int end)
{
  return position - CLAMP (position, start, end - 2 * EDGE_REACH);
}

static gboolean
autoscroll (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  WsGrid *self = WS_GRID (widget);
  WsGeometry *geometry = self->geometry;
  WsDrag *drag = &self->drag;
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double rate = AUTOSCROLL_RATE * (double) MAX (now - drag->last_frame_time, 0) / G_USEC_PER_SEC;
  double dx = overshoot (drag->x, geometry->header_width, geometry->width);
  double dy = overshoot (drag->y, find_top_for_pointer (self, TRUE), geometry->height);

  drag->last_frame_time = now;
  dx = drag->kind == WS_DRAG_ROWS ? 0 : dx;
  dy = drag->kind == WS_DRAG_COLUMNS ? 0 : dy;
  if (dx != 0 || dy != 0) {
    geometry->scroll_x = MAX (geometry->scroll_x + dx * rate, 0);
    geometry->scroll_y = MAX (geometry->scroll_y + dy * rate, 0);
    select_to_pointer (self, TRUE);
    ws_grid_geometry_changed (self);
  }
  return G_SOURCE_CONTINUE;
}

static void
begin_selecting (WsGrid *self, double x, double y, gboolean extend)
{
  gboolean in_row_header = x < self->geometry->header_width;
  gboolean in_column_header = y < self->geometry->header_height;

  if (in_row_header && in_column_header && !ws_editor_is_editing (self->editor)) {
    ws_selection_set (self->selection, (WsPlace){ 0, 0 },
                      (WsPlace){ WS_MAX_COLUMNS - 1, WS_MAX_ROWS - 1 },
                      ws_selection_get_cursor (self->selection));
    return;
  }

  self->drag = (WsDrag){ .kind = WS_DRAG_CELLS, .x = x, .y = y };
  if (in_row_header || in_column_header)
    self->drag.kind = in_row_header ? WS_DRAG_ROWS : WS_DRAG_COLUMNS;
  select_to_pointer (self, extend);
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, WsGrid *self)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  int edge = find_edge (self->geometry, x, y);

  if (is_over_entry (self, x, y) ||
      (edge == NO_EDGE && ws_grid_find_heading (self, x, y).is_on_button))
    return;

  if (edge != NO_EDGE) {
    self->drag = (WsDrag){ .kind = WS_DRAG_EDGE,
                           .column = edge,
                           .start_width = ws_geometry_get_column_width (self->geometry, edge) };
    return;
  }
  if (ws_editor_can_point (self->editor)) {
    begin_selecting (self, x, y, (state & GDK_SHIFT_MASK) != 0);
    return;
  }
  if (ws_grid_is_over_fill_handle (self, x, y))
    self->drag = (WsDrag){ .kind = WS_DRAG_FILL };
  else if (ws_editor_commit (self->editor))
    begin_selecting (self, x, y, (state & GDK_SHIFT_MASK) != 0);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, WsGrid *self)
{
  WsDrag *drag = &self->drag;

  if (drag->kind == WS_DRAG_EDGE) {
    ws_grid_resize_column (self, drag->column, drag->start_width + (int) dx);
  } else if (drag->kind != WS_DRAG_NONE) {
    gtk_gesture_drag_get_start_point (gesture, &drag->x, &drag->y);
    drag->x += dx;
    drag->y += dy;
    if (drag->autoscroll == 0) {
      drag->last_frame_time = g_get_monotonic_time ();
      drag->autoscroll = gtk_widget_add_tick_callback (GTK_WIDGET (self), autoscroll, NULL, NULL);
    }
    select_to_pointer (self, TRUE);
  }
}

static void
forget_drag (WsGrid *self)
{
  if (self->drag.autoscroll != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->drag.autoscroll);
  self->drag = (WsDrag){ .kind = WS_DRAG_NONE };
}

/* Other selected columns follow only now, or they would push the edge away from the pointer. */
static void
end_drag (WsGrid *self, double dx, double dy, GtkEventController *gesture)
{
  if (self->drag.kind == WS_DRAG_FILL)
    ws_grid_fill (self, self->drag.fill_target,
                  gtk_event_controller_get_current_event_state (gesture));
  else if (self->drag.kind == WS_DRAG_EDGE && dx != 0)
    ws_grid_resize_with_selection (
        self, self->drag.column, ws_geometry_get_column_width (self->geometry, self->drag.column));
  forget_drag (self);
}

void
ws_grid_select_at (WsGrid *self, double x, double y)
{
  forget_drag (self);
  begin_selecting (self, x, y, FALSE);
  forget_drag (self);
}

/* On release, when the drag that the same press began can no longer move the cursor. */
static void
on_released (WsGrid *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  int edge = find_edge (self->geometry, x, y);
  WsHover heading = ws_grid_find_heading (self, x, y);

  if (edge == NO_EDGE && heading.is_on_button) {
    ws_grid_press_filter_button (self, heading.column);
    return;
  }
  if (n_presses != 2 || is_over_entry (self, x, y))
    return;

  if (edge != NO_EDGE)
    ws_grid_resize_with_selection (self, edge, 0);
  else if (ws_grid_is_over_fill_handle (self, x, y))
    ws_grid_fill_to_data_end (self, gtk_event_controller_get_current_event_state (gesture));
  else if (!ws_editor_is_editing (self->editor) && x >= self->geometry->header_width &&
           y >= self->geometry->header_height && ws_selection_is_single (self->selection))
    ws_grid_edit_cell (self);
}

static void
on_motion (WsGrid *self, double x, double y)
{
  gboolean resizes = self->drag.kind == WS_DRAG_EDGE || find_edge (self->geometry, x, y) != NO_EDGE;
  gboolean fills = self->drag.kind == WS_DRAG_FILL || ws_grid_is_over_fill_handle (self, x, y);
  GdkCursor *shown = gtk_widget_get_cursor (GTK_WIDGET (self));
  const char *name = fills ? "crosshair" : NULL;

  if (resizes)
    name = "col-resize";
  if (g_strcmp0 (name, shown != NULL ? gdk_cursor_get_name (shown) : NULL) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
  ws_grid_set_hover (self, ws_grid_find_heading (self, x, y));
}

static void
on_leave (WsGrid *self)
{
  ws_grid_set_hover (self, WS_NO_HOVER);
}

void
ws_grid_init_pointer (WsGrid *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (end_drag), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);

  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}
