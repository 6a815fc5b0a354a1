/* A document's sliders, side by side where there is room. It shows only while there are some. */

#pragma once

#include "app/sliders/slider-row.h"

#define WS_TYPE_SLIDER_BAR (ws_slider_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsSliderBar, ws_slider_bar, WS, SLIDER_BAR, AdwBin)

void ws_slider_bar_set_shell (WsSliderBar *self, WsShell *shell);
