/* One slider: its name, its scale, its value and the editor of its range.
 *
 * Signals:
 *   remove ()                   the user asked for that
 *   go-to (const WsArea *area)  the user asked for its cell; or, with NULL, to return to the grid
 *   failed (GError *error)      the cell could not be set */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_SLIDER_ROW (ws_slider_row_get_type ())
G_DECLARE_FINAL_TYPE (WsSliderRow, ws_slider_row, WS, SLIDER_ROW, GtkFlowBoxChild)

WsSliderRow *ws_slider_row_new (WsDocument *document, WsSlider *slider);
WsSlider *ws_slider_row_get_slider (WsSliderRow *self);
void ws_slider_row_focus_scale (WsSliderRow *self);
