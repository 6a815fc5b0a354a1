/* The filter buttons in the columns' headings. */

#include "app/grid/grid-private.h"

/* A heading this many buttons wide has room for its letter beside one. */
#define LEAST_BUTTONS_WIDE 3

gboolean
ws_grid_has_filter_button (WsGrid *self, int column)
{
  WsSheet *sheet = ws_model_get_sheet (self->model);
  graphene_rect_t button = ws_geometry_get_button (self->geometry, column);
  int least_width = LEAST_BUTTONS_WIDE * (int) button.size.width;

  return ws_sheet_is_filtered (sheet, column) ||
         (column < ws_sheet_get_n_columns (sheet) &&
          ws_geometry_get_column_width (self->geometry, column) >= least_width);
}

WsHover
ws_grid_find_heading (WsGrid *self, double x, double y)
{
  const WsGeometry *geometry = self->geometry;
  int column = ws_geometry_get_place (geometry, x, y).column;
  graphene_rect_t button = ws_geometry_get_button (geometry, column);

  if (self->document == NULL || y >= geometry->header_height || x < geometry->header_width ||
      ws_editor_can_point (self->editor))
    return WS_NO_HOVER;
  return (WsHover){ column, ws_grid_has_filter_button (self, column) && x >= button.origin.x &&
                                x < button.origin.x + button.size.width };
}

void
ws_grid_set_hover (WsGrid *self, WsHover hover)
{
  if (hover.column != self->hover.column || hover.is_on_button != self->hover.is_on_button)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hover = hover;
}

void
ws_grid_press_filter_button (WsGrid *self, int column)
{
  if (!ws_editor_commit (self->editor))
    return;
  ws_selection_move (self->selection, (WsPlace){ column, ws_grid_get_row_in_view (self) });
  gtk_widget_activate_action (GTK_WIDGET (self), "win.filter", NULL);
}
