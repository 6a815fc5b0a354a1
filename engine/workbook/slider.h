/* An input cell whose number is dragged through a range. Plain data, which a sheet's view holds;
 * ws_model_drag_slider() moves one. */

#pragma once

#include "store/place.h"
#include "workbook/sheet.h"

typedef struct {
  double low, high;
  double step; /* values are multiples of it; 0 asks for a round one that suits the range */
} WsSliderRange;

typedef struct {
  WsPlace cell;
  WsSliderRange range;
  WsValue seen; /* the cell's input, when the range was last set or grown */
} WsSlider;

/* A round range about the cell's number. It fails if the cell holds anything else. */
gboolean ws_slider_suggest_range (const WsSheet *sheet, WsPlace cell, WsSliderRange *range,
                                  GError **error);
gboolean ws_slider_range_check (WsSliderRange range, GError **error);

/* Its step is never 0. */
WsSliderRange ws_slider_get_range (const WsSlider *self);

/* FALSE while the cell holds no number. */
gboolean ws_slider_get_value (const WsSlider *self, const WsSheet *sheet, double *value);

/* The text that labels the cell, to its left or above it; or NULL. */
char *ws_slider_dup_label (const WsSlider *self, const WsSheet *sheet);

/* Numbers as the cell's column spells them. A step is never a date. */
char *ws_slider_print (const WsSlider *self, const WsSheet *sheet, double number, gboolean is_step);
gboolean ws_slider_parse (const WsSlider *self, const WsSheet *sheet, const char *text,
                          double *number, GError **error);
