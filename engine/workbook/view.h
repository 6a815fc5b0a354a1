/* What a workbook shows of a sheet besides its cells: widths, charts and sliders. No result depends
 * on them, so they are kept apart from the sheet, which an edit of them leaves as it is. */

#pragma once

#include "workbook/chart-spec.h"
#include "workbook/slider.h"

/* Views share their arrays, so those are only ever replaced. */
typedef struct {
  GArray *widths;  /* of int, by column */
  GArray *charts;  /* of WsChartSpec */
  GArray *sliders; /* of WsSlider, in the order they were added */
} WsSheetView;

/* The width that was chosen, in pixels without zoom; else 0. */
int ws_sheet_view_get_width (const WsSheetView *self, int column);

/* Or NULL. */
const WsChartSpec *ws_sheet_view_find_chart (const WsSheetView *self, guint32 id);
const WsSlider *ws_sheet_view_find_slider (const WsSheetView *self, WsPlace cell);
