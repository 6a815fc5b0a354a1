/* The dashes around cells that are on the clipboard. */

#include "app/edit/clip-content.h"
#include "app/grid/painter.h"

#define THICKNESS 2
#define DASH 6
#define GAP 4

/* Cuts the gaps into one side of the outline. */
static void
draw_gaps (const WsPainter *painter, graphene_point_t start, float length, gboolean across)
{
  for (int at = DASH + THICKNESS; (float) (at + GAP) < length; at += DASH + GAP) {
    ws_painter_fill (painter,
                     across ? GRAPHENE_RECT_INIT (start.x + at, start.y, GAP, THICKNESS)
                            : GRAPHENE_RECT_INIT (start.x, start.y + at, THICKNESS, GAP),
                     painter->background);
  }
}

void
ws_painter_draw_copied (const WsPainter *painter)
{
  graphene_rect_t bounds;
  graphene_point_t corner;
  WsArea area;

  if (!ws_clip_content_get_mark (GTK_WIDGET (painter->grid), painter->grid->model, &area))
    return;
  bounds = ws_geometry_get_bounds (painter->geometry, area);
  ws_painter_outline (painter, bounds, THICKNESS, painter->accent);

  corner = GRAPHENE_POINT_INIT (bounds.origin.x - 1, bounds.origin.y - 1);
  draw_gaps (painter, corner, bounds.size.width, TRUE);
  draw_gaps (painter, corner, bounds.size.height, FALSE);
  draw_gaps (painter, GRAPHENE_POINT_INIT (corner.x, corner.y + bounds.size.height + 1 - THICKNESS),
             bounds.size.width, TRUE);
  draw_gaps (painter, GRAPHENE_POINT_INIT (corner.x + bounds.size.width + 1 - THICKNESS, corner.y),
             bounds.size.height, FALSE);
}
