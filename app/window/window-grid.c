/* Actions on how the grid shows the sheet. */

#include "app/window/window-private.h"

static void
zoom_in (WsWindow *self)
{
  ws_grid_step_zoom (self->grid, 1);
}

static void
zoom_out (WsWindow *self)
{
  ws_grid_step_zoom (self->grid, -1);
}

static void
zoom_reset (WsWindow *self)
{
  ws_grid_set_zoom (self->grid, 1);
}

static void
fit_columns (WsWindow *self)
{
  ws_grid_fit_selected_columns (self->grid);
}

const WsAction ws_grid_actions[] = {
  { "win.zoom-in", zoom_in, WS_WITH_SHEET,
    .trigger = "<Control>plus|<Control>equal|<Control>KP_Add" },
  { "win.zoom-out", zoom_out, WS_WITH_SHEET, .trigger = "<Control>minus|<Control>KP_Subtract" },
  { "win.zoom-reset", zoom_reset, WS_WITH_SHEET, .trigger = "<Control>0|<Control>KP_0" },
  { "win.fit-columns", fit_columns, WS_WITH_SHEET, .trigger = NULL },
  { 0 },
};
