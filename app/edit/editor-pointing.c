/* Entering references by pointing at cells. */

#include "app/edit/editor-private.h"
#include "app/edit/extent.h"
#include "app/edit/text-range.h"

static GtkEditable *
get_view (WsEditor *self)
{
  return ws_assistant_get_entry (self->assistant);
}

gboolean
ws_editor_get_pointed (WsEditor *self, WsPlace *anchor, WsPlace *corner)
{
  WsTextRange selection;

  if (!self->pointing.active)
    return FALSE;
  selection = ws_editable_get_range (get_view (self));
  if (selection.start != self->pointing.range.end || selection.end != selection.start)
    return FALSE;
  *anchor = self->pointing.anchor;
  *corner = self->pointing.corner;
  return TRUE;
}

static WsTextRange
find_room (WsEditor *self)
{
  WsPlace anchor, corner;

  return ws_editor_get_pointed (self, &anchor, &corner) ? self->pointing.range
                                                        : ws_editable_get_range (get_view (self));
}

gboolean
ws_editor_can_point (WsEditor *self)
{
  return self->editing && get_view (self) != NULL &&
         ws_typing_expects_reference (self->text, find_room (self));
}

void
ws_editor_point (WsEditor *self, WsPlace anchor, WsPlace corner)
{
  WsTextRange range = find_room (self);
  g_autofree char *name = ws_typing_name_area (ws_area_between (anchor, corner));

  if (range.end - range.start != strlen (name) ||
      !g_str_has_prefix (self->text + range.start, name) || !self->pointing.active)
    ws_editable_replace_range (get_view (self), range, name);
  range.end = range.start + strlen (name);
  self->pointing = (WsPointing){ TRUE, range, anchor, corner };
}

WsPlace
ws_editor_step (WsEditor *self, WsPlace from, WsDirection direction)
{
  WsSheet *sheet = ws_model_get_sheet (ws_document_get_model (self->document));

  return ws_place_move_visible (from, direction, 1, ws_sheet_get_hidden (sheet));
}

gboolean
ws_editor_point_with_arrow (WsEditor *self, WsDirection direction, GdkModifierType state)
{
  WsModel *model = ws_document_get_model (self->document);
  WsPlace anchor = ws_selection_get_cursor (self->selection), corner = anchor;
  gboolean is_pointing = ws_editor_get_pointed (self, &anchor, &corner);
  WsPlace from = state & GDK_SHIFT_MASK ? corner : anchor;

  if (!(is_pointing || self->replacing) || !ws_editor_can_point (self))
    return FALSE;

  corner = state & GDK_CONTROL_MASK ? ws_extent_jump (ws_model_get_sheet (model),
                                                      ws_model_get_results (model), from, direction)
                                    : ws_editor_step (self, from, direction);
  ws_editor_point (self, state & GDK_SHIFT_MASK ? anchor : corner, corner);
  g_signal_emit_by_name (self, "pointed", &corner);
  return TRUE;
}
