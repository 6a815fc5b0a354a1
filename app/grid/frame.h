/* One frame of the grid, and the strokes that it is drawn with. */

#pragma once

#include "app/grid/grid-private.h"

typedef struct {
  WsGrid *grid;
  const WsGeometry *geometry;
  GtkSnapshot *snapshot;
  WsArea visible, selected;
  WsPlace cursor;
  GdkRGBA text, background, accent, run, error, warning, match;
} WsFrame;

void ws_frame_init (WsFrame *frame, WsGrid *grid, GtkSnapshot *snapshot);

GdkRGBA ws_color_fade (GdkRGBA color, float opacity);
void ws_frame_fill (const WsFrame *frame, graphene_rect_t bounds, GdkRGBA color);

/* Along the grid lines around `bounds`. */
void ws_frame_outline (const WsFrame *frame, graphene_rect_t bounds, float thickness,
                       GdkRGBA color);

void ws_frame_draw_layout (const WsFrame *frame, PangoLayout *layout, float x, float y,
                           GdkRGBA color);

/* `alignment` goes from 0 at the left to 1 at the right. */
void ws_frame_draw_label (const WsFrame *frame, WsPlace place, graphene_rect_t bounds,
                          const char *text, WsLabelFlags flags, float alignment, GdkRGBA color);

void ws_frame_draw_column_lines (const WsFrame *frame, float top, float bottom);
void ws_frame_draw_row_lines (const WsFrame *frame, float left, float right);

/* frame-headings.c. The row numbers are those of `visible`, and the caller clips them. */
void ws_frame_draw_heading_strips (const WsFrame *frame);
void ws_frame_draw_column_headings (const WsFrame *frame);
void ws_frame_draw_row_headings (const WsFrame *frame);

/* frame-copied.c */
void ws_frame_draw_copied (const WsFrame *frame);

/* grid-references.c and grid-fill.c */
void ws_frame_draw_references (const WsFrame *frame);
void ws_frame_draw_fill_handle (const WsFrame *frame);
