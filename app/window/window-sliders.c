/* The window's side of the sliders. */

#include "app/window/window-private.h"

/* On a cell that has one already, this is the keyboard's way to it. */
static void
add_slider (WsWindow *self)
{
  g_autoptr (GError) error = NULL;
  WsSlider *slider;
  WsPlace cursor;

  if (!ws_editor_commit (self->editor))
    return;
  cursor = ws_window_get_cursor (self);
  slider = ws_document_add_slider (self->document, cursor.column, cursor.row, &error);
  if (slider != NULL)
    ws_slider_row_focus_scale (ws_slider_bar_find_row (self->slider_bar, slider));
  else
    ws_window_show_toast (self, error->message);
}

void
ws_window_show_slider_error (WsWindow *self, const GError *error)
{
  ws_window_show_toast (self, error->message);
}

const WsAction ws_slider_actions[] = {
  { "win.add-slider", add_slider, WS_WITH_SHEET, .trigger = "<Control>l" },
  { 0 },
};
