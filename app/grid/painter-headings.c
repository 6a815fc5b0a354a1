/* The letters above the columns, with their filter buttons, and the numbers beside the rows. */

#include <math.h>

#include "app/grid/painter.h"

#define HEADING (-1)
#define BUTTON_RADIUS 5
#define RAGGED_MARK_WIDTH 4

static void
draw_heading (const WsPainter *painter, WsPlace place, graphene_rect_t bounds, const char *name,
              gboolean selected, gboolean filtered)
{
  if (selected)
    ws_painter_fill (painter, bounds, ws_color_fade (painter->accent, 0.16F));
  ws_painter_draw_label (
      painter, place, bounds, name, selected ? WS_LABEL_NUMBER | WS_LABEL_BOLD : WS_LABEL_NUMBER,
      place.row == HEADING ? 0.5F : 1,
      selected || filtered ? painter->accent : ws_color_fade (painter->text, 0.65F));
}

/* Three bars that narrow, as a funnel does. */
static void
draw_filter_button (const WsPainter *painter, int column, gboolean filtered)
{
  graphene_rect_t bounds = ws_geometry_get_button (painter->geometry, column);
  gboolean hovered = painter->grid->hover.column == column && painter->grid->hover.is_on_button;
  float size = bounds.size.width;
  float thickness = MAX (roundf (size / 12), 1);
  float top = bounds.origin.y + roundf ((size - 5 * thickness) / 2);
  GskRoundedRect shape;

  gtk_snapshot_push_rounded_clip (painter->snapshot,
                                  gsk_rounded_rect_init_from_rect (&shape, &bounds, BUTTON_RADIUS));
  ws_painter_fill (painter, bounds,
                   filtered ? painter->accent : ws_color_fade (painter->text, hovered ? 0.15F : 0));
  gtk_snapshot_pop (painter->snapshot);

  for (int bar = 0; bar < 3; bar++) {
    float inset = roundf (size * (0.2F + 0.1F * (float) bar));

    ws_painter_fill (painter,
                     GRAPHENE_RECT_INIT (bounds.origin.x + inset, top + 2 * thickness * (float) bar,
                                         size - 2 * inset, thickness),
                     filtered ? painter->background
                              : ws_color_fade (painter->text, hovered ? 1 : 0.65F));
  }
}

void
ws_painter_draw_column_headings (const WsPainter *painter)
{
  graphene_rect_t strip = ws_geometry_get_body (painter->geometry);

  strip.size.height = strip.origin.y;
  strip.origin.y = 0;
  gtk_snapshot_push_clip (painter->snapshot, &strip);
  for (int column = painter->visible.first_column; column < painter->visible.end_column; column++) {
    g_autofree char *name = ws_column_name (column);
    gboolean filtered = ws_sheet_is_filtered (ws_model_get_sheet (painter->grid->model), column);
    gboolean is_near = column == painter->cursor.column || column == painter->grid->hover.column;

    draw_heading (painter, (WsPlace){ column, HEADING },
                  ws_geometry_get_heading (painter->geometry, column), name,
                  column >= painter->selected.first_column && column < painter->selected.end_column,
                  filtered);
    if (filtered || (is_near && ws_grid_has_filter_button (painter->grid, column)))
      draw_filter_button (painter, column, filtered);
  }
  ws_painter_draw_column_lines (painter, 0, strip.size.height);
  gtk_snapshot_pop (painter->snapshot);
}

void
ws_painter_draw_row_headings (const WsPainter *painter)
{
  const WsGeometry *geometry = painter->geometry;
  WsRow n_filtered = geometry->hidden != NULL
                         ? ws_sheet_get_n_rows (ws_model_get_sheet (painter->grid->model))
                         : 0;

  for (WsRow row = painter->visible.rows.first; row < painter->visible.rows.end;
       row = ws_geometry_next_row (geometry, row)) {
    g_autofree char *name = g_strdup_printf ("%d", row + 1);
    float y = ws_geometry_get_y (geometry, row);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT (0, y, geometry->header_width, geometry->row_height);
    gboolean filtered = row > geometry->frozen_row && row < n_filtered;

    if (filtered)
      ws_painter_fill (painter, bounds, ws_color_fade (painter->accent, 0.06F));
    draw_heading (painter, (WsPlace){ HEADING, row }, bounds, name,
                  row >= painter->selected.rows.first && row < painter->selected.rows.end,
                  filtered);
    if (ws_grid_is_ragged_row (painter->grid, row))
      ws_painter_fill (painter,
                       GRAPHENE_RECT_INIT (0, y, RAGGED_MARK_WIDTH, geometry->row_height - 1),
                       painter->warning);
  }
  ws_painter_draw_row_lines (painter, 0, (float) geometry->header_width);
}

void
ws_painter_draw_heading_strips (const WsPainter *painter)
{
  int left = painter->geometry->header_width;
  int top = painter->geometry->header_height;
  int width = painter->geometry->width;
  int height = painter->geometry->height;

  ws_painter_fill (painter, GRAPHENE_RECT_INIT (0, 0, width, top),
                   ws_color_fade (painter->text, 0.04F));
  ws_painter_fill (painter, GRAPHENE_RECT_INIT (0, top, left, height - top),
                   ws_color_fade (painter->text, 0.04F));
  ws_painter_fill (painter, GRAPHENE_RECT_INIT (0, top - 1, width, 1),
                   ws_color_fade (painter->text, 0.18F));
  ws_painter_fill (painter, GRAPHENE_RECT_INIT (left - 1, 0, 1, height),
                   ws_color_fade (painter->text, 0.18F));
}
