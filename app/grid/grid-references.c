/* The references of the formula that is being edited: their outlines, and pointing at cells. */

#include "app/edit/reference-colors.h"
#include "app/grid/painter.h"

void
ws_grid_point_at (WsGrid *self, WsPlace place, gboolean extend)
{
  WsPlace anchor = place, corner;

  if (!ws_editor_can_point (self->editor))
    return;
  if (extend)
    ws_editor_get_pointed (self->editor, &anchor, &corner);

  if (self->drag.kind == WS_DRAG_COLUMNS)
    ws_editor_point (self->editor, (WsPlace){ anchor.column, 0 },
                     (WsPlace){ place.column, WS_MAX_ROWS - 1 });
  else if (self->drag.kind == WS_DRAG_ROWS)
    ws_editor_point (self->editor, (WsPlace){ 0, anchor.row },
                     (WsPlace){ WS_MAX_COLUMNS - 1, place.row });
  else
    ws_editor_point (self->editor, anchor, place);
}

void
ws_painter_draw_references (const WsPainter *painter)
{
  WsEditor *editor = painter->grid->editor;
  g_autoptr (GArray) references =
      ws_typing_list_references (ws_editor_is_editing (editor) ? ws_editor_get_text (editor) : "");
  guint n_drawn = 0;

  for (guint i = 0; i < references->len; i++) {
    const WsTypedReference *reference = &g_array_index (references, WsTypedReference, i);
    graphene_rect_t bounds = ws_geometry_get_bounds (painter->geometry, reference->area);
    GdkRGBA color = ws_reference_get_color (reference->number);

    if (reference->number < n_drawn)
      continue;
    n_drawn++;
    ws_painter_fill (painter, bounds, ws_color_fade (color, 0.1F));
    ws_painter_outline (painter, bounds, 2, color);
  }
}
