/* Converts between places and pixels, allowing for hidden rows and the frozen one. */

#include "app/grid/geometry.h"

#include <math.h>

#define OUT_OF_VIEW 8192
#define BUTTON_MARGIN 4

int
ws_geometry_get_column_width (const WsGeometry *geometry, int column)
{
  return geometry->edges[column + 1] - geometry->edges[column];
}

void
ws_geometry_set_column_width (WsGeometry *geometry, int column, int width)
{
  int growth = width - ws_geometry_get_column_width (geometry, column);

  for (int i = column + 1; i <= WS_MAX_COLUMNS; i++)
    geometry->edges[i] += growth;
}

double
ws_geometry_get_offset (const WsGeometry *geometry, WsRow row)
{
  return (double) ws_row_mask_to_place (geometry->hidden, row) * geometry->row_height;
}

gboolean
ws_geometry_is_pinned (const WsGeometry *geometry)
{
  return geometry->frozen_row >= 0 &&
         floor (geometry->scroll_y) > ws_geometry_get_offset (geometry, geometry->frozen_row);
}

WsRow
ws_geometry_next_row (const WsGeometry *geometry, WsRow row)
{
  return ws_visible_row_from (geometry->hidden, row + 1);
}

float
ws_geometry_get_x (const WsGeometry *geometry, int column)
{
  double x = geometry->header_width + geometry->edges[column] - floor (geometry->scroll_x);

  return (float) CLAMP (x, -OUT_OF_VIEW, geometry->width + OUT_OF_VIEW);
}

float
ws_geometry_get_y (const WsGeometry *geometry, WsRow row)
{
  double y =
      geometry->header_height + ws_geometry_get_offset (geometry, row) - floor (geometry->scroll_y);

  return (float) CLAMP (y, -OUT_OF_VIEW, geometry->height + OUT_OF_VIEW);
}

graphene_rect_t
ws_geometry_get_bounds (const WsGeometry *geometry, WsArea area)
{
  float x = ws_geometry_get_x (geometry, area.first_column);
  float y = ws_geometry_get_y (geometry, area.rows.first);
  float bottom = ws_geometry_get_y (geometry, area.rows.end);

  if (area.rows.first <= geometry->frozen_row && area.rows.end > geometry->frozen_row &&
      ws_geometry_is_pinned (geometry)) {
    if (area.rows.first == geometry->frozen_row)
      y = (float) geometry->header_height;
    bottom = MAX (bottom, geometry->header_height + geometry->row_height);
  }
  return GRAPHENE_RECT_INIT (x, y, ws_geometry_get_x (geometry, area.end_column) - x, bottom - y);
}

graphene_rect_t
ws_geometry_get_heading (const WsGeometry *geometry, int column)
{
  return GRAPHENE_RECT_INIT (ws_geometry_get_x (geometry, column), 0,
                             ws_geometry_get_column_width (geometry, column),
                             geometry->header_height);
}

graphene_rect_t
ws_geometry_get_button (const WsGeometry *geometry, int column)
{
  int size = geometry->header_height - 2 * BUTTON_MARGIN + 1;
  float right = ws_geometry_get_x (geometry, column + 1) - BUTTON_MARGIN - 1;

  return GRAPHENE_RECT_INIT (right - (float) size, BUTTON_MARGIN - 1, size, size);
}

graphene_rect_t
ws_geometry_get_body (const WsGeometry *geometry)
{
  return GRAPHENE_RECT_INIT (geometry->header_width, geometry->header_height,
                             MAX (geometry->width - geometry->header_width, 1),
                             MAX (geometry->height - geometry->header_height, 1));
}

static WsPlace
find_scrolled_place (const WsGeometry *geometry, double x, double y)
{
  double offset = x - geometry->header_width + floor (geometry->scroll_x);
  WsRow n_lines = ws_row_mask_to_place (geometry->hidden, WS_MAX_ROWS);
  double line = (y - geometry->header_height + floor (geometry->scroll_y)) / geometry->row_height;
  int first = 0;
  int end = WS_MAX_COLUMNS;

  while (end - first > 1) {
    int middle = (first + end) / 2;

    if (geometry->edges[middle] <= offset)
      first = middle;
    else
      end = middle;
  }
  return (WsPlace){ first, ws_row_mask_from_place (geometry->hidden,
                                                   (WsRow) CLAMP (line, 0, n_lines - 1)) };
}

WsPlace
ws_geometry_get_place (const WsGeometry *geometry, double x, double y)
{
  WsPlace place = find_scrolled_place (geometry, x, y);

  if (y < geometry->header_height + geometry->row_height && ws_geometry_is_pinned (geometry))
    place.row = geometry->frozen_row;
  return place;
}

WsArea
ws_geometry_get_visible (const WsGeometry *geometry)
{
  int left = geometry->header_width;
  int top = geometry->header_height;
  WsPlace first = find_scrolled_place (geometry, left, top);
  WsPlace last = find_scrolled_place (geometry, MAX (geometry->width - 1, left),
                                      MAX (geometry->height - 1, top));

  return (WsArea){ first.column, last.column + 1, { first.row, last.row + 1 } };
}

int
ws_geometry_get_page_rows (const WsGeometry *geometry)
{
  return MAX ((geometry->height - geometry->header_height) / geometry->row_height -
                  (geometry->frozen_row >= 0),
              1);
}

/* What is larger than the page shows its start. */
static double
reveal (double scroll, double page, double start, double end)
{
  return MIN (MAX (scroll, end - page), start);
}

void
ws_geometry_reveal_column (WsGeometry *geometry, int column)
{
  double before = geometry->scroll_x;
  int first;

  geometry->scroll_x = reveal (before, ws_geometry_get_body (geometry).size.width,
                               geometry->edges[column], geometry->edges[column + 1]);

  /* A little further, so that the first column is whole. */
  first = ws_geometry_get_visible (geometry).first_column;
  if (geometry->scroll_x > before && geometry->scroll_x > geometry->edges[first])
    geometry->scroll_x = geometry->edges[first + 1];
}

void
ws_geometry_reveal_row (WsGeometry *geometry, WsRow row)
{
  double top = ws_geometry_get_offset (geometry, row);
  int covered = geometry->frozen_row >= 0 && row > geometry->frozen_row ? geometry->row_height : 0;

  geometry->scroll_y = reveal (geometry->scroll_y, ws_geometry_get_body (geometry).size.height,
                               top - covered, top + geometry->row_height);
}
