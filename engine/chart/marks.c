/* Reduces points to strokes, spots or a grid of densities. */

#include "chart/marks.h"

#include "chart/points.h"

/* ws_axis_place() without its division. */
typedef struct {
  double half_low, factor;
} Scale;

static Scale
scale_of (const WsAxis *axis)
{
  return (Scale){ axis->low / 2, 1 / (axis->high / 2 - axis->low / 2) };
}

static float
place_on (Scale scale, double value)
{
  return (float) ((value / 2 - scale.half_low) * scale.factor);
}

static int
cell_of (float place, int n_cells)
{
  int cell = (int) (place * (float) n_cells);

  return CLAMP (cell, 0, n_cells - 1);
}

static void
add_to_stroke (WsStroke *stroke, WsSpot spot)
{
  if (stroke->n_points == 0)
    *stroke = (WsStroke){ spot, spot, spot.y, spot.y, 0 };
  if (spot.x < stroke->first.x)
    stroke->first = spot;
  if (spot.x >= stroke->last.x)
    stroke->last = spot;
  stroke->low = MIN (stroke->low, spot.y);
  stroke->high = MAX (stroke->high, spot.y);
  stroke->n_points++;
}

WsStroke *
ws_chart_trace (const WsChart *chart, int series, const WsAxis *x, const WsAxis *y, int width)
{
  WsStroke *strokes = g_new0 (WsStroke, width);
  Scale across = scale_of (x), up = scale_of (y);
  WsPoints points;

  for (ws_points_init (&points, chart, chart->series[series].column); ws_points_next (&points);) {
    for (int i = 0; i < points.count; i++) {
      WsSpot spot = { place_on (across, points.x[i]), place_on (up, points.y[i]) };

      add_to_stroke (&strokes[cell_of (spot.x, width)], spot);
    }
  }
  return strokes;
}

GArray *
ws_chart_list_spots (const WsChart *chart, int series, const WsAxis *x, const WsAxis *y)
{
  GArray *spots = g_array_new (FALSE, FALSE, sizeof (WsSpot));
  Scale across = scale_of (x), up = scale_of (y);
  WsPoints points;

  for (ws_points_init (&points, chart, chart->series[series].column); ws_points_next (&points);) {
    for (int i = 0; i < points.count; i++) {
      WsSpot spot = { place_on (across, points.x[i]), place_on (up, points.y[i]) };

      g_array_append_val (spots, spot);
    }
  }
  return spots;
}

guint32 *
ws_chart_count_density (const WsChart *chart, int series, const WsAxis *x, const WsAxis *y,
                        int width, int height)
{
  guint32 *counts = g_new0 (guint32, (gsize) width * height);
  Scale across = scale_of (x), up = scale_of (y);
  WsPoints points;

  for (ws_points_init (&points, chart, chart->series[series].column); ws_points_next (&points);) {
    for (int i = 0; i < points.count; i++) {
      gsize line = height - 1 - cell_of (place_on (up, points.y[i]), height);

      counts[line * width + cell_of (place_on (across, points.x[i]), width)]++;
    }
  }
  return counts;
}
