/* The letters above the columns, with their filter buttons, and the numbers beside the rows. */

#include <math.h>

#include "app/grid/frame.h"

#define HEADING (-1)
#define BUTTON_RADIUS 5
#define RAGGED_MARK_WIDTH 4

static void
draw_heading (const WsFrame *frame, WsPlace place, graphene_rect_t bounds, const char *name,
              gboolean selected, gboolean filtered)
{
  if (selected)
    ws_frame_fill (frame, bounds, ws_color_fade (frame->accent, 0.16F));
  ws_frame_draw_label (frame, place, bounds, name,
                       selected ? WS_LABEL_NUMBER | WS_LABEL_BOLD : WS_LABEL_NUMBER,
                       place.row == HEADING ? 0.5F : 1,
                       selected || filtered ? frame->accent : ws_color_fade (frame->text, 0.65F));
}

/* Three bars that narrow, as a funnel does. */
static void
draw_filter_button (const WsFrame *frame, int column, gboolean filtered)
{
  graphene_rect_t bounds = ws_geometry_get_button (frame->geometry, column);
  gboolean hovered = frame->grid->hover.column == column && frame->grid->hover.is_on_button;
  float size = bounds.size.width;
  float thickness = MAX (roundf (size / 12), 1);
  float top = bounds.origin.y + roundf ((size - 5 * thickness) / 2);
  GskRoundedRect shape;

  gtk_snapshot_push_rounded_clip (frame->snapshot,
                                  gsk_rounded_rect_init_from_rect (&shape, &bounds, BUTTON_RADIUS));
  ws_frame_fill (frame, bounds,
                 filtered ? frame->accent : ws_color_fade (frame->text, hovered ? 0.15F : 0));
  gtk_snapshot_pop (frame->snapshot);

  for (int bar = 0; bar < 3; bar++) {
    float inset = roundf (size * (0.2F + 0.1F * (float) bar));

    ws_frame_fill (frame,
                   GRAPHENE_RECT_INIT (bounds.origin.x + inset, top + 2 * thickness * (float) bar,
                                       size - 2 * inset, thickness),
                   filtered ? frame->background : ws_color_fade (frame->text, hovered ? 1 : 0.65F));
  }
}

void
ws_frame_draw_column_headings (const WsFrame *frame)
{
  graphene_rect_t strip = ws_geometry_get_body (frame->geometry);

  strip.size.height = strip.origin.y;
  strip.origin.y = 0;
  gtk_snapshot_push_clip (frame->snapshot, &strip);
  for (int column = frame->visible.first_column; column < frame->visible.end_column; column++) {
    g_autofree char *name = ws_column_name (column);
    gboolean filtered = ws_sheet_is_filtered (frame->grid->sheet, column);
    gboolean is_near = column == frame->cursor.column || column == frame->grid->hover.column;

    draw_heading (frame, (WsPlace){ column, HEADING },
                  ws_geometry_get_heading (frame->geometry, column), name,
                  column >= frame->selected.first_column && column < frame->selected.end_column,
                  filtered);
    if (filtered || (is_near && ws_grid_has_filter_button (frame->grid, column)))
      draw_filter_button (frame, column, filtered);
  }
  ws_frame_draw_column_lines (frame, 0, strip.size.height);
  gtk_snapshot_pop (frame->snapshot);
}

void
ws_frame_draw_row_headings (const WsFrame *frame)
{
  const WsGeometry *geometry = frame->geometry;
  WsRow n_filtered =
      geometry->hidden != NULL ? ws_sheet_get_n_rows (ws_model_get_sheet (frame->grid->model)) : 0;

  for (WsRow row = frame->visible.rows.first; row < frame->visible.rows.end;
       row = ws_geometry_next_row (geometry, row)) {
    g_autofree char *name = g_strdup_printf ("%d", row + 1);
    float y = ws_geometry_get_y (geometry, row);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT (0, y, geometry->header_width, geometry->row_height);
    gboolean filtered = row > geometry->frozen_row && row < n_filtered;

    if (filtered)
      ws_frame_fill (frame, bounds, ws_color_fade (frame->accent, 0.06F));
    draw_heading (frame, (WsPlace){ HEADING, row }, bounds, name,
                  row >= frame->selected.rows.first && row < frame->selected.rows.end, filtered);
    if (ws_grid_is_ragged_row (frame->grid, row))
      ws_frame_fill (frame, GRAPHENE_RECT_INIT (0, y, RAGGED_MARK_WIDTH, geometry->row_height - 1),
                     frame->warning);
  }
  ws_frame_draw_row_lines (frame, 0, (float) geometry->header_width);
}

void
ws_frame_draw_heading_strips (const WsFrame *frame)
{
  int left = frame->geometry->header_width;
  int top = frame->geometry->header_height;
  int width = frame->geometry->width;
  int height = frame->geometry->height;

  ws_frame_fill (frame, GRAPHENE_RECT_INIT (0, 0, width, top), ws_color_fade (frame->text, 0.04F));
  ws_frame_fill (frame, GRAPHENE_RECT_INIT (0, top, left, height - top),
                 ws_color_fade (frame->text, 0.04F));
  ws_frame_fill (frame, GRAPHENE_RECT_INIT (0, top - 1, width, 1),
                 ws_color_fade (frame->text, 0.18F));
  ws_frame_fill (frame, GRAPHENE_RECT_INIT (left - 1, 0, 1, height),
                 ws_color_fade (frame->text, 0.18F));
}
