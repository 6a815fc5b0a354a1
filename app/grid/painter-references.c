/* The outlines of the references in the formula that is being edited. */

#include "app/edit/reference-colors.h"
#include "app/grid/painter.h"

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
