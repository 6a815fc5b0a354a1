/* One slider: its name, its scale, its value and the editor of its range. */

#pragma once

#include "app/shell.h"

#define WS_TYPE_SLIDER_ROW (ws_slider_row_get_type ())
G_DECLARE_FINAL_TYPE (WsSliderRow, ws_slider_row, WS, SLIDER_ROW, GtkFlowBoxChild)

WsSliderRow *ws_slider_row_new (WsShell *shell);
void ws_slider_row_show (WsSliderRow *self, const WsSlider *slider);
void ws_slider_row_focus_scale (WsSliderRow *self);
