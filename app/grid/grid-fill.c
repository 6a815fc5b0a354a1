/* The fill handle, at the selection's bottom right corner. */

#include <math.h>

#include "app/grid/painter.h"

#define HANDLE_SIZE 7
#define HANDLE_REACH 6

static WsArea
get_source (WsGrid *self)
{
  return ws_selection_get_area (self->selection);
}

static gboolean
find_handle (WsGrid *self, graphene_point_t *center)
{
  graphene_rect_t bounds = ws_geometry_get_bounds (self->geometry, get_source (self));

  graphene_rect_get_bottom_right (&bounds, center);
  return !ws_editor_is_editing (self->editor) && bounds.size.height > 0;
}

gboolean
ws_grid_is_over_fill_handle (WsGrid *self, double x, double y)
{
  graphene_point_t center;

  return find_handle (self, &center) && x >= self->geometry->header_width &&
         y >= self->geometry->header_height && fabs (x - center.x) <= HANDLE_REACH &&
         fabs (y - center.y) <= HANDLE_REACH;
}

static gboolean
is_empty (WsArea area)
{
  return area.end_column <= area.first_column || ws_rows_count (area.rows) == 0;
}

static WsArea
join (WsArea a, WsArea b)
{
  return (WsArea){ MIN (a.first_column, b.first_column),
                   MAX (a.end_column, b.end_column),
                   { MIN (a.rows.first, b.rows.first), MAX (a.rows.end, b.rows.end) } };
}

/* How far `position` is outside a stretch of pixels. */
static double
measure_outside (double position, double start, double length)
{
  return fabs (position - CLAMP (position, start, start + length));
}

/* The fill goes the way in which the pointer is further from the selection. */
void
ws_grid_drag_fill_handle (WsGrid *self, WsPlace place)
{
  WsArea source = get_source (self), target = source;
  graphene_rect_t bounds = ws_geometry_get_bounds (self->geometry, source);
  double across = measure_outside (self->drag.x, bounds.origin.x, bounds.size.width);
  double along = measure_outside (self->drag.y, bounds.origin.y, bounds.size.height);

  if (MAX (across, along) <= HANDLE_REACH) {
    target = (WsArea){ 0 };
  } else if (along >= across) {
    target.rows = place.row < source.rows.first ? (WsRows){ place.row, source.rows.first }
                                                : (WsRows){ source.rows.end, place.row + 1 };
  } else if (place.column < source.first_column) {
    target = (WsArea){ place.column, source.first_column, source.rows };
  } else {
    target = (WsArea){ source.end_column, place.column + 1, source.rows };
  }
  self->drag.fill_target = target;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Ctrl does the other thing: a lone number counts, and all else is copied. */
static WsFillMode
choose_mode (WsGrid *self, GdkModifierType state)
{
  WsPlace cursor = ws_selection_get_cursor (self->selection);

  if (!(state & GDK_CONTROL_MASK))
    return WS_FILL_SERIES;
  return ws_selection_is_single (self->selection) &&
                 ws_is_number (ws_model_get_cell (self->model, cursor.column, cursor.row).value) &&
                 ws_model_get_format (self->model, cursor.column, cursor.row).style ==
                     WS_STYLE_GENERAL
             ? WS_FILL_COUNT
             : WS_FILL_COPY;
}

void
ws_grid_fill (WsGrid *self, WsArea target, GdkModifierType state)
{
  WsArea source = get_source (self), whole = join (source, target);

  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (is_empty (target))
    return;
  ws_editor_fill (self->editor, source, target, choose_mode (self, state));
  ws_selection_set (self->selection, (WsPlace){ whole.first_column, whole.rows.first },
                    (WsPlace){ whole.end_column - 1, whole.rows.end - 1 },
                    ws_selection_get_cursor (self->selection));
}

void
ws_grid_fill_to_data_end (WsGrid *self, GdkModifierType state)
{
  WsArea target = get_source (self);

  target.rows = (WsRows){ target.rows.end, ws_editor_find_data_end (self->editor, target) };
  ws_grid_fill (self, target, state);
}

void
ws_painter_draw_fill_handle (const WsPainter *painter)
{
  const WsDrag *drag = &painter->grid->drag;
  graphene_point_t center;
  graphene_rect_t handle, rim;

  if (drag->kind == WS_DRAG_FILL && !is_empty (drag->fill_target)) {
    ws_painter_fill (painter, ws_geometry_get_bounds (painter->geometry, drag->fill_target),
                     ws_color_fade (painter->accent, 0.08F));
    ws_painter_outline (
        painter,
        ws_geometry_get_bounds (painter->geometry, join (painter->selected, drag->fill_target)), 2,
        ws_color_fade (painter->accent, 0.6F));
  }
  if (!find_handle (painter->grid, &center))
    return;

  handle = GRAPHENE_RECT_INIT (center.x - (HANDLE_SIZE + 1) / 2.0F,
                               center.y - (HANDLE_SIZE + 1) / 2.0F, HANDLE_SIZE, HANDLE_SIZE);
  graphene_rect_inset_r (&handle, -1, -1, &rim);
  ws_painter_fill (painter, rim, painter->background);
  ws_painter_fill (painter, handle, painter->accent);
}
