#include "app/grid/frame.h"

void
ws_frame_init (WsFrame *frame, WsGrid *grid, GtkSnapshot *snapshot)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (grid));

  *frame = (WsFrame){
    .grid = grid,
    .geometry = grid->geometry,
    .snapshot = snapshot,
    .visible = ws_geometry_get_visible (grid->geometry),
    .selected = ws_selection_get_area (grid->selection),
    .cursor = ws_selection_get_cursor (grid->selection),
  };
  gtk_style_context_get_color (style, &frame->text);
  frame->accent = frame->run = frame->error = frame->warning = frame->text;
  gtk_style_context_lookup_color (style, "view_bg_color", &frame->background);
  gtk_style_context_lookup_color (style, "accent_color", &frame->accent);
  gtk_style_context_lookup_color (style, "run_color", &frame->run);
  gtk_style_context_lookup_color (style, "error_color", &frame->error);
  gtk_style_context_lookup_color (style, "warning_color", &frame->warning);
  gtk_style_context_lookup_color (style, "match_color", &frame->match);
}

GdkRGBA
ws_color_fade (GdkRGBA color, float opacity)
{
  color.alpha *= opacity;
  return color;
}

void
ws_frame_fill (const WsFrame *frame, graphene_rect_t bounds, GdkRGBA color)
{
  gtk_snapshot_append_color (frame->snapshot, &color, &bounds);
}

/* Four bars, as a border node costs the cairo renderer its whole area. */
void
ws_frame_outline (const WsFrame *frame, graphene_rect_t bounds, float thickness, GdkRGBA color)
{
  float x = bounds.origin.x - 1;
  float y = bounds.origin.y - 1;
  float width = bounds.size.width + 1;
  float height = bounds.size.height + 1;

  ws_frame_fill (frame, GRAPHENE_RECT_INIT (x, y, width, thickness), color);
  ws_frame_fill (frame, GRAPHENE_RECT_INIT (x, y + height - thickness, width, thickness), color);
  ws_frame_fill (frame, GRAPHENE_RECT_INIT (x, y, thickness, height), color);
  ws_frame_fill (frame, GRAPHENE_RECT_INIT (x + width - thickness, y, thickness, height), color);
}

void
ws_frame_draw_layout (const WsFrame *frame, PangoLayout *layout, float x, float y, GdkRGBA color)
{
  gtk_snapshot_save (frame->snapshot);
  gtk_snapshot_translate (frame->snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (frame->snapshot, layout, &color);
  gtk_snapshot_restore (frame->snapshot);
}

void
ws_frame_draw_label (const WsFrame *frame, WsPlace place, graphene_rect_t bounds, const char *text,
                     WsLabelFlags flags, float alignment, GdkRGBA color)
{
  WsLabels *labels = frame->grid->labels;
  int room = (int) bounds.size.width - 2 * WS_CELL_PADDING - 1;
  const WsLabel *label = ws_labels_fit (labels, place, text, room, flags);
  int x = WS_CELL_PADDING + (int) (alignment * (float) (room - label->width));
  int y = ((int) bounds.size.height - ws_labels_get_line_height (labels)) / 2 +
          ws_labels_get_baseline (labels) - label->baseline;

  ws_frame_draw_layout (frame, label->layout, bounds.origin.x + (float) x,
                        bounds.origin.y + (float) y, color);
}

void
ws_frame_draw_column_lines (const WsFrame *frame, float top, float bottom)
{
  for (int column = frame->visible.first_column; column < frame->visible.end_column; column++)
    ws_frame_fill (frame,
                   GRAPHENE_RECT_INIT (ws_geometry_get_x (frame->geometry, column + 1) - 1, top, 1,
                                       bottom - top),
                   ws_color_fade (frame->text, 0.11F));
}

void
ws_frame_draw_row_lines (const WsFrame *frame, float left, float right)
{
  for (WsRow row = frame->visible.rows.first; row < frame->visible.rows.end;
       row = ws_geometry_next_row (frame->geometry, row))
    ws_frame_fill (frame,
                   GRAPHENE_RECT_INIT (left, ws_geometry_get_y (frame->geometry, row + 1) - 1,
                                       right - left, 1),
                   ws_color_fade (frame->text, 0.11F));
}
