/* The canvas that a chart's axes and marks are drawn on. */

#pragma once

#include "app/chart/paint.h"

typedef struct {
  double left, top, width, height;
} WsBox;

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  const WsChart *chart;
  const WsChartLook *look;
  double line_height;

  WsBox plot; /* on whole pixels; it starts as all the room, and the labels take theirs from it */
  WsAxis *x, *y;
  WsBars *bars;
} WsCanvas;

static inline double
ws_canvas_x (const WsCanvas *canvas, double place)
{
  return canvas->plot.left + place * canvas->plot.width;
}

static inline double
ws_canvas_y (const WsCanvas *canvas, double place)
{
  return canvas->plot.top + (1 - place) * canvas->plot.height;
}

/* paint-marks.c */
void ws_canvas_use_series (const WsCanvas *canvas, int series, double alpha);
void ws_canvas_paint_marks (const WsCanvas *canvas);
