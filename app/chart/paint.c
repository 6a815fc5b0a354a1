/* What stands around the marks: the title, legend, axes and their labels. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/chart/paint-private.h"

#define MARGIN 12
#define GAP 6
#define SWATCH 10
#define SMALLEST_PLOT 8
#define NARROWEST_LABEL 45
#define WIDEST_LABEL 150
#define X_TICK_SPACING 70
#define Y_TICK_LINES 1.7
#define MOST_Y_STEPS 12

/* Shaping a longer text would only waste time, as it is cut short anyway. */
#define LONGEST_TEXT 600

#define DIM 0.7
#define GRID_ALPHA 0.1
#define AXIS_ALPHA 0.4

static void
use_text_colour (const WsCanvas *canvas, double alpha)
{
  GdkRGBA colour = canvas->look->text;

  colour.alpha *= (float) alpha;
  gdk_cairo_set_source_rgba (canvas->cr, &colour);
}

/* Sets the text, on one line, and gives its width. */
static double
lay_out (const WsCanvas *canvas, const char *text, double max_width)
{
  g_autofree char *start = g_utf8_make_valid (text, (gssize) strnlen (text, LONGEST_TEXT));
  int width;

  pango_layout_set_text (canvas->layout, g_strdelimit (start, "\r\n\t", ' '), -1);
  pango_layout_set_width (canvas->layout, (int) MAX (max_width, 1) * PANGO_SCALE);
  pango_layout_get_pixel_size (canvas->layout, &width, NULL);
  return width;
}

static void
show_layout (const WsCanvas *canvas, double left, double top, double alpha)
{
  PangoRectangle extents;

  /* Right-to-left text stands at the far end of the layout's width. */
  pango_layout_get_pixel_extents (canvas->layout, NULL, &extents);
  use_text_colour (canvas, alpha);
  cairo_move_to (canvas->cr, round (left) - extents.x, round (top));
  pango_cairo_show_layout (canvas->cr, canvas->layout);
  cairo_new_path (canvas->cr);
}

static void
take_top (WsCanvas *canvas, double height)
{
  canvas->plot.top += height;
  canvas->plot.height -= height;
}

static void
take_left (WsCanvas *canvas, double width)
{
  canvas->plot.left += width;
  canvas->plot.width -= width;
}

static double
paint_title (const WsCanvas *canvas)
{
  g_autofree char *title = ws_chart_get_title (canvas->chart);
  g_autoptr (PangoAttrList) bold = pango_attr_list_new ();
  double width;

  pango_attr_list_insert (bold, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (canvas->layout, bold);
  width = lay_out (canvas, title, canvas->plot.width);
  show_layout (canvas, canvas->plot.left, canvas->plot.top, 1);
  pango_layout_set_attributes (canvas->layout, NULL);
  return width;
}

static double
lay_out_legend_entry (const WsCanvas *canvas, int series)
{
  return SWATCH + GAP + lay_out (canvas, canvas->chart->series[series].name, WIDEST_LABEL);
}

/* Beside the title if there is room, else in lines below it. */
static void
paint_legend (WsCanvas *canvas, double title_width)
{
  double right = canvas->plot.left + canvas->plot.width, left = right + MARGIN;

  for (int series = 0; series < canvas->chart->n_series; series++)
    left -= lay_out_legend_entry (canvas, series) + MARGIN;
  if (left < canvas->plot.left + title_width + MARGIN)
    left = right;

  for (int series = 0; series < canvas->chart->n_series; series++) {
    double width = lay_out_legend_entry (canvas, series);

    if (left + width > right) {
      take_top (canvas, canvas->line_height);
      left = canvas->plot.left;
    }
    show_layout (canvas, left + SWATCH + GAP, canvas->plot.top, 1);
    ws_canvas_use_series (canvas, series, 1);
    cairo_rectangle (canvas->cr, left,
                     round (canvas->plot.top + (canvas->line_height - SWATCH) / 2), SWATCH, SWATCH);
    cairo_fill (canvas->cr);
    left += width + MARGIN;
  }
}

static void
paint_heading (WsCanvas *canvas)
{
  if (canvas->look->has_title) {
    double title_width = paint_title (canvas);

    if (canvas->chart->n_series > 1)
      paint_legend (canvas, title_width);
    take_top (canvas, canvas->line_height);
  }
  take_top (canvas, MARGIN);
}

/* The name of the X axis, and what else the reader should know. */
static void
paint_caption (WsCanvas *canvas)
{
  const WsChart *chart = canvas->chart;
  g_autoptr (GString) caption = g_string_new (NULL);
  g_autofree char *names =
      chart->kind == WS_CHART_HISTOGRAM ? ws_chart_list_series (chart) : g_strdup (chart->x_name);
  double width;

  g_string_append (caption, names);
  if (canvas->bars != NULL && canvas->bars->note != NULL)
    g_string_append_printf (caption, " · %s", canvas->bars->note);
  if (chart->has_more_series)
    g_string_append_printf (caption, " · %s", _ ("Further columns are left out"));

  canvas->plot.height -= canvas->line_height;
  width = lay_out (canvas, caption->str, canvas->plot.width);
  show_layout (canvas, canvas->plot.left + (canvas->plot.width - width) / 2,
               canvas->plot.top + canvas->plot.height, DIM);
  canvas->plot.height -= canvas->line_height + GAP;
}

static void
paint_y_name (WsCanvas *canvas, const char *name)
{
  double width = lay_out (canvas, name, canvas->plot.height);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, canvas->plot.left,
                   round (canvas->plot.top + (canvas->plot.height + width) / 2));
  cairo_rotate (canvas->cr, -G_PI / 2);
  show_layout (canvas, 0, 0, DIM);
  cairo_restore (canvas->cr);
  take_left (canvas, canvas->line_height + GAP);
}

static const WsTick *
get_tick (const WsAxis *axis, guint index)
{
  return &g_array_index (axis->ticks, WsTick, index);
}

static double
measure_labels (const WsCanvas *canvas, const WsAxis *axis)
{
  double widest = 0;

  for (guint i = 0; i < axis->ticks->len; i++)
    widest = fmax (widest, lay_out (canvas, get_tick (axis, i)->label, WIDEST_LABEL));
  return widest;
}

static void
paint_rule (const WsCanvas *canvas, WsBox box, double alpha)
{
  use_text_colour (canvas, alpha);
  cairo_rectangle (canvas->cr, floor (box.left), floor (box.top), box.width, box.height);
  cairo_fill (canvas->cr);
}

static WsAxis *
make_y_axis (const WsCanvas *canvas)
{
  const WsChart *chart = canvas->chart;
  int n_steps = (int) (canvas->plot.height / canvas->line_height / Y_TICK_LINES);
  gboolean is_whole = chart->kind == WS_CHART_HISTOGRAM || (chart->y_is_whole && !canvas->bars);
  WsAxisFlags flags = WS_AXIS_ROUND_ENDS | (is_whole ? WS_AXIS_WHOLE : 0);
  WsBounds bounds = canvas->bars != NULL ? canvas->bars->span : chart->y;
  WsColumnFormat format =
      chart->kind == WS_CHART_HISTOGRAM ? (WsColumnFormat){ 0 } : chart->y_format;

  return ws_axis_new (bounds.low, bounds.high, &format, MIN (n_steps, MOST_Y_STEPS), flags);
}

static void
paint_y_axis (WsCanvas *canvas)
{
  if (canvas->chart->kind == WS_CHART_HISTOGRAM)
    paint_y_name (canvas, C_ ("axis of a histogram", "Count"));
  else if (canvas->chart->n_series == 1)
    paint_y_name (canvas, canvas->chart->series[0].name);

  canvas->y = make_y_axis (canvas);
  take_left (canvas, measure_labels (canvas, canvas->y) + GAP);
  for (guint i = 0; i < canvas->y->ticks->len; i++) {
    const WsTick *tick = get_tick (canvas->y, i);
    double y = ws_canvas_y (canvas, ws_axis_place (canvas->y, tick->value));
    double width = lay_out (canvas, tick->label, WIDEST_LABEL);

    show_layout (canvas, canvas->plot.left - GAP - width, y - canvas->line_height / 2, DIM);
    paint_rule (canvas, (WsBox){ canvas->plot.left, y, canvas->plot.width, 1 },
                tick->value == 0 ? AXIS_ALPHA : GRID_ALPHA);
  }
}

static void
paint_x_label (const WsCanvas *canvas, const char *label, double place, double max_width)
{
  double width = lay_out (canvas, label, max_width);
  double left = ws_canvas_x (canvas, place) - width / 2;

  show_layout (canvas, CLAMP (left, 2, canvas->look->width - 2 - width),
               canvas->plot.top + canvas->plot.height + GAP - 2, DIM);
}

static WsAxis *
make_x_axis (const WsCanvas *canvas, int n_steps)
{
  const WsChart *chart = canvas->chart;

  if (canvas->bars == NULL)
    return ws_chart_make_x_axis (chart, n_steps);
  return ws_axis_new (canvas->bars->edges.low, canvas->bars->edges.high, &chart->y_format, n_steps,
                      chart->y_is_whole ? WS_AXIS_WHOLE : WS_AXIS_TIGHT);
}

static double
get_tick_spacing (const WsCanvas *canvas)
{
  if (canvas->x->ticks->len < 2)
    return canvas->plot.width;
  return canvas->plot.width * (ws_axis_place (canvas->x, get_tick (canvas->x, 1)->value) -
                               ws_axis_place (canvas->x, get_tick (canvas->x, 0)->value));
}

/* With as many ticks as have room for their labels. */
static void
paint_x_axis (WsCanvas *canvas)
{
  int n_steps = (int) canvas->plot.width / X_TICK_SPACING;

  canvas->x = make_x_axis (canvas, n_steps);
  while (n_steps > WS_AXIS_FEWEST_STEPS &&
         measure_labels (canvas, canvas->x) + 2 * MARGIN > get_tick_spacing (canvas)) {
    ws_axis_free (canvas->x);
    canvas->x = make_x_axis (canvas, --n_steps);
  }
  for (guint i = 0; i < canvas->x->ticks->len; i++) {
    const WsTick *tick = get_tick (canvas->x, i);
    double place = ws_axis_place (canvas->x, tick->value);

    paint_x_label (canvas, tick->label, place, MIN (get_tick_spacing (canvas) - GAP, WIDEST_LABEL));
    paint_rule (canvas,
                (WsBox){ ws_canvas_x (canvas, place), canvas->plot.top, 1, canvas->plot.height },
                GRID_ALPHA);
  }
}

/* A few groups are all named, even in part; of many, every so many. */
static void
paint_group_labels (const WsCanvas *canvas)
{
  const WsBars *bars = canvas->bars;
  double pitch = canvas->plot.width / bars->n_groups, widest = 0;
  int stride = 1;

  for (int group = 0; group < bars->n_groups; group++)
    widest = fmax (widest, lay_out (canvas, bars->labels[group], WIDEST_LABEL));
  if (pitch < NARROWEST_LABEL)
    stride = (int) ceil ((widest + MARGIN) / pitch);
  for (int group = 0; group < bars->n_groups; group += stride)
    paint_x_label (canvas, bars->labels[group], (group + 0.5) / bars->n_groups,
                   MIN (stride * pitch - GAP, WIDEST_LABEL));
}

static void
paint_chart (WsCanvas *canvas)
{
  if (canvas->chart->kind == WS_CHART_BAR)
    canvas->bars = ws_bars_new (canvas->chart);
  else if (canvas->chart->kind == WS_CHART_HISTOGRAM)
    canvas->bars = ws_bars_new_histogram (canvas->chart);

  paint_heading (canvas);
  paint_caption (canvas);
  if (canvas->plot.height < SMALLEST_PLOT)
    return;
  canvas->plot.width -= MARGIN;
  paint_y_axis (canvas);
  if (canvas->plot.width < SMALLEST_PLOT)
    return;
  if (canvas->chart->kind == WS_CHART_BAR)
    paint_group_labels (canvas);
  else
    paint_x_axis (canvas);
  ws_canvas_paint_marks (canvas);
}

static void
paint_emptiness (const WsCanvas *canvas)
{
  g_autofree char *message = ws_chart_describe (canvas->chart);
  double width = lay_out (canvas, message, canvas->plot.width);

  show_layout (canvas, (canvas->look->width - width) / 2,
               (canvas->look->height - canvas->line_height) / 2, DIM);
}

void
ws_chart_paint (const WsChart *chart, const WsChartLook *look, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  WsCanvas canvas = {
    .cr = cr,
    .layout = layout,
    .chart = chart,
    .look = look,
    .plot = { MARGIN, GAP, look->width - 2 * MARGIN, look->height - 2 * GAP },
  };
  int line_height;

  pango_font_description_set_family (font, look->font_family);
  pango_font_description_set_absolute_size (font, look->font_size);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  /* An empty layout has the wrong height on a scaled surface. */
  pango_layout_set_text (layout, "0", -1);
  pango_layout_get_pixel_size (layout, NULL, &line_height);
  canvas.line_height = MAX (line_height, 1);

  if (chart->n_series > 0)
    paint_chart (&canvas);
  else
    paint_emptiness (&canvas);
  g_clear_pointer (&canvas.x, ws_axis_free);
  g_clear_pointer (&canvas.y, ws_axis_free);
  g_clear_pointer (&canvas.bars, ws_bars_free);
}
