/* Draws a chart with cairo. It touches no widget and reads every row, so it runs in a worker. */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

/* Plain data. Lengths are in logical pixels. */
typedef struct {
  int width, height, scale;
  GdkRGBA text; /* a light one means a dark background */
  gboolean has_title;
  int font_size; /* in Pango's units */
  char font_family[64];
} WsChartLook;

/* All that a worker needs, besides the results. */
typedef struct {
  WsChartSpec spec;
  WsChartLook look;
} WsChartOrder;

/* It leaves the background as it is. */
void ws_chart_paint (const WsChart *chart, const WsChartLook *look, cairo_t *cr);
