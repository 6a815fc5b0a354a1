/* Where an axis has its ticks. */

#include <math.h>

#include "warpsheet.h"

static char *
list_labels (const WsAxis *axis)
{
  GString *labels = g_string_new (NULL);

  for (guint i = 0; i < axis->ticks->len; i++)
    g_string_append_printf (labels, "%s%s", i > 0 ? "|" : "",
                            g_array_index (axis->ticks, WsTick, i).label);
  return g_string_free (labels, FALSE);
}

static void
test_labels (void)
{
  /* 45292 is Monday, 1 January 2024. */
  static const struct {
    double low, high;
    WsNumberStyle style;
    WsAxisFlags flags;
    const char *labels;
  } cases[] = {
    { 1, 8.75, WS_STYLE_GENERAL, WS_AXIS_ROUND_ENDS, "0|2|4|6|8|10" },
    { 1, 8.75, WS_STYLE_GENERAL, WS_AXIS_TIGHT, "2|4|6|8" },
    { -0.1, 0.3, WS_STYLE_GENERAL, WS_AXIS_ROUND_ENDS, "-0.1|0|0.1|0.2|0.3" },
    { 0, 2, WS_STYLE_GENERAL, WS_AXIS_WHOLE, "0|1|2" },
    { 2, 1e7, WS_STYLE_GENERAL, WS_AXIS_TIGHT,
      "2,000,000|4,000,000|6,000,000|8,000,000|10,000,000" },
    { 0, 0, WS_STYLE_GENERAL, WS_AXIS_ROUND_ENDS, "-1|-0.5|0|0.5|1" },
    { 50, 50, WS_STYLE_GENERAL, WS_AXIS_TIGHT, "46|48|50|52|54" },
    { -1.7e308, 1.7e308, WS_STYLE_GENERAL, WS_AXIS_ROUND_ENDS, "-1E+308|0|1E+308" },
    { 45292, 45292, WS_STYLE_DATE, WS_AXIS_TIGHT, "2023-12-31|2024-01-01|2024-01-02" },
    { 45290, 45310, WS_STYLE_DATE, WS_AXIS_TIGHT, "2024-01-01|2024-01-08|2024-01-15" },
    { 45292, 45657, WS_STYLE_DATE, WS_AXIS_TIGHT, "Jan 2024|Apr 2024|Jul 2024|Oct 2024" },
    { 36000, 45292, WS_STYLE_DATE, WS_AXIS_TIGHT, "2000|2010|2020" },
    { 45292.5, 45294.1, WS_STYLE_DATE_TIME, WS_AXIS_TIGHT,
      "2024-01-01 12:00|2024-01-02 00:00|2024-01-02 12:00|2024-01-03 00:00" },
    { 0.375, 0.5, WS_STYLE_TIME, WS_AXIS_TIGHT, "09:00|10:00|11:00|12:00" },
    { -10, 10, WS_STYLE_DATE, WS_AXIS_TIGHT, "-10|-5|0|5|10" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsAxis) axis =
        ws_axis_new (cases[i].low, cases[i].high, &(WsColumnFormat){ .style = cases[i].style }, 5,
                     cases[i].flags);
    g_autofree char *labels = list_labels (axis);

    g_assert_cmpstr (labels, ==, cases[i].labels);
  }
}

static void
assert_sound (double low, double high, WsNumberStyle style, int n_steps, WsAxisFlags flags)
{
  g_autoptr (WsAxis) axis =
      ws_axis_new (low, high, &(WsColumnFormat){ .style = style }, n_steps, flags);
  const WsTick *ticks = (const WsTick *) axis->ticks->data;

  g_assert_true (isfinite (axis->low) && isfinite (axis->high));
  g_assert_cmpfloat (ws_axis_place (axis, low), >=, 0);
  g_assert_cmpfloat (ws_axis_place (axis, high), <=, 1);
  g_assert_cmpuint (axis->ticks->len, >, 0);
  g_assert_cmpuint (axis->ticks->len, <=, n_steps + 5);
  for (guint i = 0; i < axis->ticks->len; i++) {
    g_assert_cmpfloat_with_epsilon (ws_axis_place (axis, ticks[i].value), 0.5, 0.51);
    if (i > 0)
      g_assert_cmpstr (ticks[i].label, !=, ticks[i - 1].label);
  }
}

static void
test_any_range (void)
{
  static const double ends[] = {
    -G_MAXDOUBLE, -1e300,  -1,    -5e-324,     0,         5e-324,   1e-310, 1e-300,
    1e-9,         0.3,     1,     1 + 0x1p-52, 1 + 1e-11, 61,       61.5,   45292,
    45292.00001,  45292.4, 45300, 2958465,     1e15,      1e15 + 1, 1e308,  G_MAXDOUBLE,
  };

  for (guint low = 0; low < G_N_ELEMENTS (ends); low++) {
    for (guint high = low; high < G_N_ELEMENTS (ends); high++) {
      for (int way = 0; way < 32; way++)
        assert_sound (ends[low], ends[high], way % 4, way / 8 * 4, way / 4 % 2);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/axis/labels", test_labels);
  g_test_add_func ("/axis/any-range", test_any_range);
  return g_test_run ();
}
