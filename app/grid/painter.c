/* The colours of the theme, and fills, lines and labels as render nodes. */

#include "app/grid/painter.h"

void
ws_painter_init (WsPainter *painter, WsGrid *grid, GtkSnapshot *snapshot)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (grid));

  *painter = (WsPainter){
    .grid = grid,
    .geometry = grid->geometry,
    .snapshot = snapshot,
    .visible = ws_geometry_get_visible (grid->geometry),
    .selected = ws_selection_get_area (grid->selection),
    .cursor = ws_selection_get_cursor (grid->selection),
  };
  gtk_style_context_get_color (style, &painter->text);
  painter->accent = painter->run = painter->error = painter->warning = painter->text;
  gtk_style_context_lookup_color (style, "view_bg_color", &painter->background);
  gtk_style_context_lookup_color (style, "accent_color", &painter->accent);
  gtk_style_context_lookup_color (style, "run_color", &painter->run);
  gtk_style_context_lookup_color (style, "error_color", &painter->error);
  gtk_style_context_lookup_color (style, "warning_color", &painter->warning);
  gtk_style_context_lookup_color (style, "match_color", &painter->match);
}

GdkRGBA
ws_color_fade (GdkRGBA color, float opacity)
{
  color.alpha *= opacity;
  return color;
}

void
ws_painter_fill (const WsPainter *painter, graphene_rect_t bounds, GdkRGBA color)
{
  gtk_snapshot_append_color (painter->snapshot, &color, &bounds);
}

/* Four bars, as a border node costs the cairo renderer its whole area. */
void
ws_painter_outline (const WsPainter *painter, graphene_rect_t bounds, float thickness,
                    GdkRGBA color)
{
  float x = bounds.origin.x - 1;
  float y = bounds.origin.y - 1;
  float width = bounds.size.width + 1;
  float height = bounds.size.height + 1;

  ws_painter_fill (painter, GRAPHENE_RECT_INIT (x, y, width, thickness), color);
  ws_painter_fill (painter, GRAPHENE_RECT_INIT (x, y + height - thickness, width, thickness),
                   color);
  ws_painter_fill (painter, GRAPHENE_RECT_INIT (x, y, thickness, height), color);
  ws_painter_fill (painter, GRAPHENE_RECT_INIT (x + width - thickness, y, thickness, height),
                   color);
}

void
ws_painter_draw_layout (const WsPainter *painter, PangoLayout *layout, float x, float y,
                        GdkRGBA color)
{
  gtk_snapshot_save (painter->snapshot);
  gtk_snapshot_translate (painter->snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (painter->snapshot, layout, &color);
  gtk_snapshot_restore (painter->snapshot);
}

void
ws_painter_draw_label (const WsPainter *painter, WsPlace place, graphene_rect_t bounds,
                       const char *text, WsLabelFlags flags, float alignment, GdkRGBA color)
{
  WsLabels *labels = painter->grid->labels;
  int room = (int) bounds.size.width - 2 * WS_CELL_PADDING - 1;
  const WsLabel *label = ws_labels_fit (labels, place, text, room, flags);
  int x = WS_CELL_PADDING + (int) (alignment * (float) (room - label->width));
  int y = ((int) bounds.size.height - ws_labels_get_line_height (labels)) / 2 +
          ws_labels_get_baseline (labels) - label->baseline;

  ws_painter_draw_layout (painter, label->layout, bounds.origin.x + (float) x,
                          bounds.origin.y + (float) y, color);
}

void
ws_painter_draw_column_lines (const WsPainter *painter, float top, float bottom)
{
  for (int column = painter->visible.first_column; column < painter->visible.end_column; column++)
    ws_painter_fill (painter,
                     GRAPHENE_RECT_INIT (ws_geometry_get_x (painter->geometry, column + 1) - 1, top,
                                         1, bottom - top),
                     ws_color_fade (painter->text, 0.11F));
}

void
ws_painter_draw_row_lines (const WsPainter *painter, float left, float right)
{
  for (WsRow row = painter->visible.rows.first; row < painter->visible.rows.end;
       row = ws_geometry_next_row (painter->geometry, row))
    ws_painter_fill (painter,
                     GRAPHENE_RECT_INIT (left, ws_geometry_get_y (painter->geometry, row + 1) - 1,
                                         right - left, 1),
                     ws_color_fade (painter->text, 0.11F));
}
