/* Draws one frame of the grid: what is in view, the colours, and the strokes to draw with. */

#pragma once

#include "app/grid/grid-private.h"

typedef struct {
  WsGrid *grid;
  const WsGeometry *geometry;
  GtkSnapshot *snapshot;
  WsArea visible, selected;
  WsPlace cursor;
  GdkRGBA text, background, accent, run, error, warning, match;
} WsPainter;

void ws_painter_init (WsPainter *painter, WsGrid *grid, GtkSnapshot *snapshot);

GdkRGBA ws_color_fade (GdkRGBA color, float opacity);
void ws_painter_fill (const WsPainter *painter, graphene_rect_t bounds, GdkRGBA color);

/* Along the grid lines around `bounds`. */
void ws_painter_outline (const WsPainter *painter, graphene_rect_t bounds, float thickness,
                         GdkRGBA color);

void ws_painter_draw_layout (const WsPainter *painter, PangoLayout *layout, float x, float y,
                             GdkRGBA color);

/* `alignment` goes from 0 at the left to 1 at the right. */
void ws_painter_draw_label (const WsPainter *painter, WsPlace place, graphene_rect_t bounds,
                            const char *text, WsLabelFlags flags, float alignment, GdkRGBA color);

void ws_painter_draw_column_lines (const WsPainter *painter, float top, float bottom);
void ws_painter_draw_row_lines (const WsPainter *painter, float left, float right);

/* painter-headings.c. The row numbers are those of `visible`, and the caller clips them. */
void ws_painter_draw_heading_strips (const WsPainter *painter);
void ws_painter_draw_column_headings (const WsPainter *painter);
void ws_painter_draw_row_headings (const WsPainter *painter);

/* painter-copied.c */
void ws_painter_draw_copied (const WsPainter *painter);

/* painter-references.c and grid-fill.c */
void ws_painter_draw_references (const WsPainter *painter);
void ws_painter_draw_fill_handle (const WsPainter *painter);
