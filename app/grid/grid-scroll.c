/* Keeps the geometry, the scrollbars and the model's visible rows in step. */

#include "app/grid/grid-private.h"

/* The scrollbars span the data and the cursor, and this much more. */
#define SPARE_ROWS 100
#define SPARE_COLUMNS 12

static gboolean
announce_rows (gpointer data)
{
  WsGrid *self = data;

  self->announce_rows_source = 0;
  ws_model_set_visible_rows (self->model, ws_geometry_get_visible (self->geometry).rows);
  return G_SOURCE_REMOVE;
}

static double *
get_scroll (WsGrid *self, GtkOrientation orientation)
{
  return orientation == GTK_ORIENTATION_VERTICAL ? &self->geometry->scroll_y
                                                 : &self->geometry->scroll_x;
}

static void
on_value_changed (WsGrid *self, GtkAdjustment *adjustment)
{
  gboolean vertical = adjustment == self->adjustments[GTK_ORIENTATION_VERTICAL];
  double *scroll =
      get_scroll (self, vertical ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);

  if (*scroll != gtk_adjustment_get_value (adjustment)) {
    *scroll = gtk_adjustment_get_value (adjustment);
    ws_grid_geometry_changed (self);
  }
}

void
ws_grid_set_adjustment (WsGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_clear_object (&self->adjustments[orientation]);

  if (adjustment != NULL) {
    self->adjustments[orientation] = g_object_ref_sink (adjustment);
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_value_changed), self);
  }
}

static void
configure (WsGrid *self, GtkOrientation orientation, double used, double limit, double page)
{
  double *scroll = get_scroll (self, orientation);

  *scroll = MAX (MIN (*scroll, limit - page), 0);
  if (self->adjustments[orientation] != NULL)
    gtk_adjustment_configure (self->adjustments[orientation], *scroll, 0,
                              MAX (MIN (used, limit), *scroll + page), self->geometry->row_height,
                              page, page);
}

static void
size_row_header (WsGrid *self, WsRow last_row)
{
  WsRow last_visible = ws_geometry_get_visible (self->geometry).rows.end;
  g_autofree char *widest = g_strdup_printf ("%03d", MAX (last_row + 1, last_visible));

  self->geometry->header_width =
      ws_labels_estimate_width (self->labels, widest, WS_LABEL_BOLD) + 3 * WS_CELL_PADDING;
}

void
ws_grid_configure_adjustments (WsGrid *self)
{
  WsGeometry *geometry = self->geometry;
  graphene_size_t page;
  WsPlace cursor;
  WsPlace last;

  if (self->document == NULL)
    return;

  cursor = ws_selection_get_cursor (self->selection);
  last = ws_extent_get_last_visible (ws_model_get_sheet (self->model),
                                     ws_model_get_results (self->model));
  size_row_header (self, last.row);
  page = ws_geometry_get_body (geometry).size;
  last = (WsPlace){ MAX (last.column, cursor.column), MAX (last.row, cursor.row) };
  last = ws_place_move_visible (ws_place_move (last, WS_RIGHT, SPARE_COLUMNS), WS_DOWN, SPARE_ROWS,
                                geometry->hidden);

  configure (self, GTK_ORIENTATION_HORIZONTAL, geometry->edges[last.column + 1],
             geometry->edges[WS_MAX_COLUMNS], page.width);
  configure (self, GTK_ORIENTATION_VERTICAL, ws_geometry_get_offset (geometry, last.row + 1),
             ws_geometry_get_offset (geometry, WS_MAX_ROWS), page.height);

  /* The model may signal, and nothing may change while widgets are being allocated. */
  if (self->announce_rows_source == 0)
    self->announce_rows_source = g_idle_add_full (G_PRIORITY_DEFAULT, announce_rows, self, NULL);
}

void
ws_grid_geometry_changed (WsGrid *self)
{
  ws_grid_configure_adjustments (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ws_grid_reveal (WsGrid *self, WsPlace place)
{
  /* Keys can come before the first frame, when no cell seems to be in view. */
  if (self->geometry->width == 0)
    return;

  /* The row comes first, as its number decides how much room the columns have. */
  ws_geometry_reveal_row (self->geometry, place.row);
  ws_grid_configure_adjustments (self);
  ws_geometry_reveal_column (self->geometry, place.column);
  ws_grid_geometry_changed (self);
}

WsRow
ws_grid_get_row_in_view (WsGrid *self)
{
  const WsGeometry *geometry = self->geometry;
  WsRow row = ws_selection_get_cursor (self->selection).row;
  float y = ws_geometry_get_y (geometry, row);
  int top = geometry->header_height + (ws_geometry_is_pinned (geometry) ? geometry->row_height : 0);

  if (y >= (float) top && y <= (float) (geometry->height - geometry->row_height))
    return row;
  return ws_geometry_get_place (geometry, 0, top + geometry->row_height - 1).row;
}
