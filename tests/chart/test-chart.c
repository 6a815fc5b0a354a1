/* Finding a chart's points, reducing them, and following its cells. */

#include <math.h>

#include "tests/calc/hiding.h"
#include "../lone-sheet.h"

#define SALES                                                                                      \
  "day,region,sales,cost\n2024-01-05,North,120,80\n2024-02-09,South,150,n/a\n"                     \
  "2024-03-01,East,,95\n2024-04-19,West,210,=1/0\n"

static WsChartSpec
spec_of (WsChartKind kind, const char *range)
{
  WsArea area;

  g_assert_true (ws_area_parse (range, WS_MAX_COLUMNS, WS_MAX_ROWS, &area, NULL));
  return ws_chart_spec_for_area (kind, area);
}

static WsChart *
chart_of (WsResults *results, WsChartKind kind, const char *range)
{
  WsChartSpec spec = spec_of (kind, range);

  return ws_chart_new (results, &spec, NULL);
}

static void
assert_described (WsResults *results, WsChartKind kind, const char *range, const char *expected)
{
  g_autoptr (WsChart) chart = chart_of (results, kind, range);
  g_autofree char *description = ws_chart_describe (chart);

  g_assert_cmpstr (description, ==, expected);
}

static void
test_series (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (SALES);
  g_autoptr (WsResults) all = calculate (sheet, NULL), filtered = NULL;
  g_autoptr (WsChart) chart = NULL;
  g_autoptr (WsAxis) axis = NULL;

  assert_described (all, WS_CHART_LINE, "A:XFD",
                    "Line chart: sales, cost by day. 5 values, from 80 to 210.");
  assert_described (all, WS_CHART_LINE, "C3:D4",
                    "Line chart: sales, cost. 2 values, from 95 to 150.");
  assert_described (all, WS_CHART_SCATTER, "B:D",
                    "Scatter chart: cost by sales. 1 value, from 80 to 80.");
  assert_described (all, WS_CHART_HISTOGRAM, "A:B",
                    "Histogram: Distribution of day. 4 values, from 2024-01-05 to 2024-04-19.");
  assert_described (all, WS_CHART_BAR, "B:B", "There are no numbers to show");
  assert_described (all, WS_CHART_BAR, "F9:G20", "There are no numbers to show");

  hide_rows (&sheet, 2, 3, 1);
  filtered = calculate (sheet, NULL);
  chart = chart_of (filtered, WS_CHART_LINE, "B:C");
  axis = ws_chart_make_x_axis (chart, 10);
  g_assert_cmpint (chart->n_points, ==, 2);
  g_assert_cmpuint (axis->ticks->len, ==, 3);
  g_assert_cmpstr (g_array_index (axis->ticks, WsTick, 1).label, ==, "East");
}

static void
test_wide_selection (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a\n");
  g_autoptr (WsResults) results = NULL;
  g_autoptr (WsChart) chart = NULL;

  sheet_set (&sheet, "A2:J5", "=COLUMN()");
  sheet_set (&sheet, "L3", "own heading");
  sheet_set (&sheet, "L4:L5", "2");
  results = calculate (sheet, NULL);
  chart = chart_of (results, WS_CHART_LINE, "A:J");
  g_assert_cmpint (chart->n_series, ==, 7);
  g_assert_true (chart->has_more_series);
  g_assert_cmpstr (chart->series[1].name, ==, "Column B");
  assert_described (results, WS_CHART_LINE, "L3:L5",
                    "Line chart: own heading. 2 values, from 2 to 2.");
}

/* x runs from 0 to 99,999 and y from 0 to 9, but for one spike. */
static WsResults *
calculate_saw (gboolean hides_spike)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("x,y,kind\n");

  sheet_set (&sheet, "A2:A100001", "=ROW()-2");
  sheet_set (&sheet, "B2:B100001", "=IF(A2=54321,100,MOD(A2,10))");
  sheet_set (&sheet, "C2:C100001", "=IF(MOD(A2,2)=0,\"even\",IF(A2<500,\"odd\",\"ODD\"))");
  if (hides_spike)
    hide_rows (&sheet, 2, 100001, 2);
  return calculate (sheet, NULL);
}

static void
test_pixels (void)
{
  g_autoptr (WsResults) results = calculate_saw (FALSE);
  g_autoptr (WsChart) chart = chart_of (results, WS_CHART_SCATTER, "A:B");
  const WsAxis x = { -0.5, 99999.5, NULL }, y = { 0, 100, NULL };
  g_autofree WsStroke *strokes = ws_chart_trace (chart, 0, &x, &y, 100);
  g_autofree guint32 *counts = ws_chart_count_density (chart, 0, &x, &y, 2, 2);
  const guint32 expected[] = { 0, 1, 50000, 49999 };

  for (int i = 0; i < 100; i++) {
    g_assert_cmpint (strokes[i].n_points, ==, 1000);
    g_assert_cmpfloat (strokes[i].low, ==, 0);
    g_assert_cmpfloat_with_epsilon (strokes[i].high, i == 54 ? 1 : 0.09, 1e-6);
    g_assert_cmpfloat (strokes[i].first.y, ==, 0);
    g_assert_cmpfloat_with_epsilon (strokes[i].last.y, 0.09, 1e-6);
  }
  g_assert_cmpmem (counts, sizeof expected, expected, sizeof expected);
}

static void
test_many_bars (void)
{
  g_autoptr (WsResults) results = calculate_saw (FALSE), even = calculate_saw (TRUE);
  WsChartSpec spec = spec_of (WS_CHART_BAR, "B:B");
  g_autoptr (WsChart) by_row = ws_chart_new (even, &spec, NULL), by_kind = NULL;
  g_autoptr (WsBars) means = ws_bars_new (by_row), sums = NULL;

  g_assert_cmpint (means->n_groups, ==, 100);
  g_assert_cmpstr (means->note, ==, "Each bar is the mean of 500 rows");
  g_assert_cmpstr (means->labels[1], ==, "1,002");
  for (int i = 0; i < 100; i++)
    g_assert_cmpfloat_with_epsilon (means->heights[i][0], 4, 1e-9);

  spec.x_column = 2;
  by_kind = ws_chart_new (results, &spec, NULL);
  sums = ws_bars_new (by_kind);
  g_assert_cmpint (sums->n_groups, ==, 2);
  g_assert_cmpstr (sums->labels[1], ==, "odd");
  g_assert_cmpfloat (sums->heights[0][0], ==, 200000);
  g_assert_cmpfloat (sums->heights[1][0], ==, 250000 + 99);
}

static void
test_histograms (void)
{
  static const struct {
    const char *csv, *counts;
    double low, high;
  } cases[] = {
    { "n\n1\n2\n2\n4\n", "1201", 0.5, 4.5 },
    { "n\n0.1\n0.3\n0.3\n0.7\n", "1020001", 0.1, 0.8 },
    { "n\n-3\n-3\n", "2", -3.5, -2.5 },
    { "n\n2.5\n", "000100", 2.2, 2.8 },
    { "n\n-1.7e308\n1.7e308\n1\n", "10001001", -G_MAXDOUBLE, G_MAXDOUBLE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsSheet) sheet = sheet_from_csv (cases[i].csv);
    g_autoptr (WsResults) results = calculate (sheet, NULL);
    g_autoptr (WsChart) chart = chart_of (results, WS_CHART_HISTOGRAM, "A:A");
    g_autoptr (WsBars) bars = ws_bars_new_histogram (chart);
    char counts[WS_MAX_BAR_GROUPS + 1] = "";

    for (int bin = 0; bin < bars->n_groups; bin++)
      counts[bin] = (char) ('0' + (int) bars->heights[bin][0]);
    g_assert_cmpstr (counts, ==, cases[i].counts);
    g_assert_cmpfloat_with_epsilon (bars->edges.low, cases[i].low, 1e-12);
    g_assert_cmpfloat_with_epsilon (bars->edges.high, cases[i].high, 1e-12);
  }
}

static void
assert_cells (const WsChartSpec *spec, WsRow first, WsRow end, int x_column, const char *columns)
{
  char letters[WS_CHART_MAX_COLUMNS + 1] = "";

  for (int i = 0; i < spec->n_columns; i++)
    letters[i] = (char) ('A' + spec->columns[i]);
  g_assert_cmpstr (letters, ==, columns);
  g_assert_cmpint (spec->rows.first, ==, first);
  g_assert_cmpint (spec->rows.end, ==, end);
  g_assert_cmpint (spec->x_column, ==, x_column);
}

static const WsChartSpec *
get_chart (WsModel *model)
{
  return ws_sheet_view_find_chart (ws_model_get_view (model), 0);
}

static void
test_tracking (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (SALES);
  g_autoptr (WsModel) model = model_of_sheet (sheet);
  WsChartSpec spec = spec_of (WS_CHART_LINE, "D3:E5");
  GVariant *both[] = { ws_command_insert_columns (4, 6),
                       ws_command_insert_rows ((WsRows){ 3, 5 }) };
  g_autoptr (WsRowMask) scattered = ws_row_mask_new (g_memdup2 (&(guint64){ 0x12 }, 8), 1);

  spec.x_column = 1;
  g_assert_true (ws_model_apply (model, ws_command_set_chart (&spec), NULL));
  g_assert_true (ws_model_apply (model, ws_command_batch (both, 2), NULL));
  assert_cells (get_chart (model), 2, 7, 1, "DG");
  g_assert_true (ws_model_apply (model, ws_command_drop_rows (scattered), NULL));
  assert_cells (get_chart (model), 1, 5, 1, "DG");
  g_assert_true (ws_model_apply (model, ws_command_delete_columns (1, 4), NULL));
  assert_cells (get_chart (model), 1, 5, WS_CHART_X_ROW_NUMBERS, "D");

  ws_model_undo (model);
  assert_cells (get_chart (model), 1, 5, 1, "DG");
  for (int i = 0; i < 3; i++)
    ws_model_undo (model);
  g_assert_null (get_chart (model));
  ws_model_redo (model);
  assert_cells (get_chart (model), 2, 5, 1, "DE");

  spec.rows = WS_ALL_ROWS;
  ws_chart_spec_toggle_column (&spec, 2);
  ws_chart_spec_toggle_column (&spec, 3);
  g_assert_true (ws_model_apply (model, ws_command_set_chart (&spec), NULL));
  g_assert_true (ws_model_apply (model, ws_command_insert_rows ((WsRows){ 0, 2 }), NULL));
  assert_cells (get_chart (model), 0, WS_MAX_ROWS, 1, "CE");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chart/series", test_series);
  g_test_add_func ("/chart/wide-selection", test_wide_selection);
  g_test_add_func ("/chart/pixels", test_pixels);
  g_test_add_func ("/chart/many-bars", test_many_bars);
  g_test_add_func ("/chart/histograms", test_histograms);
  g_test_add_func ("/chart/tracking", test_tracking);
  return g_test_run ();
}
