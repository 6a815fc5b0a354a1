/* Where cells are. Positions are in the widget's pixels. Offsets into the sheet reach billions, so
 * the scroll offset is subtracted before anything becomes a float.
 *
 * Hidden rows have no height. The row that names the columns is frozen: where it would scroll out
 * at the top, it stays there and covers the others. */

#pragma once

#include <graphene.h>

#include "app/edit/selection.h"

#define WS_CELL_PADDING 6

typedef struct {
  int width, height;
  int header_width, header_height, row_height;
  double scroll_x, scroll_y;
  WsRowMask *hidden;
  WsRow frozen_row;              /* or -1 */
  int edges[WS_MAX_COLUMNS + 1]; /* the offset at which each column starts */
} WsGeometry;

int ws_geometry_get_column_width (const WsGeometry *geometry, int column);
void ws_geometry_set_column_width (WsGeometry *geometry, int column, int width);

/* The scroll offset that puts `row` at the top. */
double ws_geometry_get_offset (const WsGeometry *geometry, WsRow row);

/* Whether the frozen row is out of its place, on top of others. */
gboolean ws_geometry_is_pinned (const WsGeometry *geometry);

/* The next row down that is not hidden. */
WsRow ws_geometry_next_row (const WsGeometry *geometry, WsRow row);

/* The left edge of a column and the top of a row; those far out of view come a little way out. */
float ws_geometry_get_x (const WsGeometry *geometry, int column);
float ws_geometry_get_y (const WsGeometry *geometry, WsRow row);
graphene_rect_t ws_geometry_get_bounds (const WsGeometry *geometry, WsArea area);

/* The part of the widget that the headers leave. */
graphene_rect_t ws_geometry_get_body (const WsGeometry *geometry);

/* The heading of a column, and the filter button in it. */
graphene_rect_t ws_geometry_get_heading (const WsGeometry *geometry, int column);
graphene_rect_t ws_geometry_get_button (const WsGeometry *geometry, int column);

/* The cell at a point, or the nearest. */
WsPlace ws_geometry_get_place (const WsGeometry *geometry, double x, double y);

/* The cells that have scrolled into view, if only in part, and the hidden rows among them. */
WsArea ws_geometry_get_visible (const WsGeometry *geometry);
int ws_geometry_get_page_rows (const WsGeometry *geometry);

/* These scroll as little as it takes. */
void ws_geometry_reveal_column (WsGeometry *geometry, int column);
void ws_geometry_reveal_row (WsGeometry *geometry, WsRow row);
