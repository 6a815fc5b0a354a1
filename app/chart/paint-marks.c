/* What stands inside the axes: lines, dots and bars. */

#include <math.h>

#include "app/chart/paint-private.h"

#define LINE_WIDTH 1.75

/* A line's points are marked while they have this much room each. */
#define MARKED_SPACING 14

/* More dots than this become shades of density, in square cells of this side. */
#define MAX_DOTS 3000
#define DENSITY_CELL 2
#define FAINTEST_DENSITY 0.3

/* Okabe and Ito's colours for colour-blind readers, the most legible first. */
static const guint32 on_light[WS_CHART_MAX_SERIES] = { 0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                                       0xE69F00, 0x56B4E9, 0x333333 };
static const guint32 on_dark[WS_CHART_MAX_SERIES] = { 0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7,
                                                      0xF0E442, 0xD55E00, 0xDDDDDD };

static guint32
get_colour (const WsCanvas *canvas, int series)
{
  return canvas->look->text.green > 0.5 ? on_dark[series] : on_light[series];
}

void
ws_canvas_use_series (const WsCanvas *canvas, int series, double alpha)
{
  guint32 colour = get_colour (canvas, series);

  cairo_set_source_rgba (canvas->cr, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                         (colour & 0xFF) / 255.0, alpha);
}

static void
paint_dot (const WsCanvas *canvas, WsSpot spot, double radius)
{
  cairo_arc (canvas->cr, ws_canvas_x (canvas, spot.x), ws_canvas_y (canvas, spot.y), radius, 0,
             2 * G_PI);
  cairo_fill (canvas->cr);
}

static gboolean
is_tall (const WsCanvas *canvas, const WsStroke *stroke)
{
  return (stroke->high - stroke->low) * canvas->plot.height > LINE_WIDTH;
}

/* Cairo is slow to stroke a dense zigzag, so a tall stroke is a rectangle, and the line is left out
 * between neighbours that touch. */
static void
join_strokes (const WsCanvas *canvas, const WsStroke *strokes, int n_strokes)
{
  cairo_t *cr = canvas->cr;

  for (const WsStroke *stroke = strokes; stroke < strokes + n_strokes; stroke++) {
    const WsStroke *before = stroke > strokes ? stroke - 1 : NULL;
    gboolean tall = is_tall (canvas, stroke);

    if (stroke->n_points == 0)
      continue;
    if (before == NULL || !tall || !is_tall (canvas, before) || before->low > stroke->high ||
        before->high < stroke->low)
      cairo_line_to (cr, ws_canvas_x (canvas, stroke->first.x),
                     ws_canvas_y (canvas, stroke->first.y));
    if (tall)
      cairo_new_sub_path (cr);
    cairo_line_to (cr, ws_canvas_x (canvas, stroke->last.x), ws_canvas_y (canvas, stroke->last.y));
  }
  cairo_stroke (cr);
}

static void
paint_line (const WsCanvas *canvas, int series)
{
  int n_strokes = (int) canvas->plot.width * canvas->look->scale;
  g_autofree WsStroke *strokes =
      ws_chart_trace (canvas->chart, series, canvas->x, canvas->y, n_strokes);
  WsRow n_points = canvas->chart->series[series].n_points;
  gboolean is_dense = n_points > canvas->plot.width;
  gboolean is_marked = n_points < canvas->plot.width / MARKED_SPACING ||
                       canvas->chart->x.low == canvas->chart->x.high;
  double pixel = 1.0 / canvas->look->scale;
  cairo_t *cr = canvas->cr;

  ws_canvas_use_series (canvas, series, 1);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  join_strokes (canvas, strokes, n_strokes);

  /* Else a band of noise would hide the series under it. */
  if (is_dense && canvas->chart->n_series > 1)
    ws_canvas_use_series (canvas, series, 0.6);
  for (int i = 0; i < n_strokes; i++) {
    if (is_tall (canvas, &strokes[i]))
      cairo_rectangle (cr, canvas->plot.left + i * pixel, ws_canvas_y (canvas, strokes[i].high),
                       pixel, (strokes[i].high - strokes[i].low) * canvas->plot.height);
  }
  cairo_fill (cr);
  for (int i = 0; is_marked && i < n_strokes; i++) {
    if (strokes[i].n_points > 0)
      paint_dot (canvas, strokes[i].first, 3);
  }
}

static void
paint_dots (const WsCanvas *canvas, int series)
{
  g_autoptr (GArray) spots = ws_chart_list_spots (canvas->chart, series, canvas->x, canvas->y);
  gboolean are_few = canvas->chart->n_points < MAX_DOTS / 10;

  ws_canvas_use_series (canvas, series, are_few ? 0.85 : 0.6);
  for (guint i = 0; i < spots->len; i++)
    paint_dot (canvas, g_array_index (spots, WsSpot, i), are_few ? 3.5 : 2);
}

/* On a logarithmic scale, so that a lone point shows beside a million. */
static cairo_surface_t *
shade_density (const guint32 *counts, int width, int height, guint32 colour)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);
  guint32 most = 2;

  for (int i = 0; i < width * height; i++)
    most = MAX (most, counts[i]);
  for (int i = 0; pixels != NULL && i < width * height; i++) {
    guint32 alpha;

    if (counts[i] == 0)
      continue;
    alpha = 255 * (FAINTEST_DENSITY + (1 - FAINTEST_DENSITY) * log (counts[i]) / log (most));
    pixels[i] = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
      pixels[i] |= (colour >> shift & 0xFF) * alpha / 255 << shift;
  }
  cairo_surface_mark_dirty (image);
  return image;
}

static void
paint_density (const WsCanvas *canvas, int series)
{
  int width = (int) canvas->plot.width / DENSITY_CELL;
  int height = (int) canvas->plot.height / DENSITY_CELL;
  g_autofree guint32 *counts =
      ws_chart_count_density (canvas->chart, series, canvas->x, canvas->y, width, height);
  cairo_surface_t *image = shade_density (counts, width, height, get_colour (canvas, series));
  cairo_t *cr = canvas->cr;

  cairo_save (cr);
  cairo_translate (cr, canvas->plot.left, canvas->plot.top);
  cairo_scale (cr, canvas->plot.width / width, canvas->plot.height / height);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (image);
}

static double
snap (const WsCanvas *canvas, double position)
{
  return round (position * canvas->look->scale) / canvas->look->scale;
}

/* A bar that is not 0 is at least a pixel high, so that a rare value is seen. */
static void
paint_bars (const WsCanvas *canvas, int series)
{
  const WsBars *bars = canvas->bars;
  double pitch = canvas->plot.width / bars->n_groups;
  double gap = canvas->chart->kind == WS_CHART_HISTOGRAM && canvas->chart->n_series == 1
                   ? (pitch > 3 ? 1 : 0)
                   : pitch / 5;
  double width = (pitch - gap) / canvas->chart->n_series;
  double base = snap (canvas, ws_canvas_y (canvas, ws_axis_place (canvas->y, 0)));

  ws_canvas_use_series (canvas, series, 1);
  for (int group = 0; group < bars->n_groups; group++) {
    double value = bars->heights[group][series];
    double left = canvas->plot.left + group * pitch + gap / 2 + series * width;
    double right = left + width, height;

    if (isnan (value) || value == 0)
      continue;
    if (width >= 2) {
      left = snap (canvas, left);
      right = snap (canvas, right);
    }
    height = fabs (snap (canvas, ws_canvas_y (canvas, ws_axis_place (canvas->y, value))) - base);
    cairo_rectangle (canvas->cr, left, base, right - left, copysign (MAX (height, 1), -value));
  }
  cairo_fill (canvas->cr);
}

void
ws_canvas_paint_marks (const WsCanvas *canvas)
{
  for (int series = 0; series < canvas->chart->n_series; series++) {
    if (canvas->bars != NULL)
      paint_bars (canvas, series);
    else if (canvas->chart->kind == WS_CHART_LINE)
      paint_line (canvas, series);
    else if (canvas->chart->series[series].n_points <= MAX_DOTS)
      paint_dots (canvas, series);
    else
      paint_density (canvas, series);
  }
}
