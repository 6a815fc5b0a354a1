/* The figures of the status bar and the column summary. */

#include <math.h>

#include "tests/calc/hiding.h"

static WsStatistics
take (WsResults *results, const char *range)
{
  WsArea area;

  g_assert_true (ws_area_parse (range, WS_MAX_COLUMNS, WS_MAX_ROWS, &area, NULL));
  return ws_statistics_take (results, area, NULL);
}

static void
test_kinds_of_cells (void)
{
  g_autoptr (WsSheet) sheet =
      sheet_from_csv ("n,day,note\n-1.5,2024-03-01,x\n,2024-01-31,TRUE\n4,,=1/0\n");
  g_autoptr (WsResults) results = calculate (sheet, NULL);
  WsStatistics all = take (results, "A:XFD"), days = take (results, "B:C");

  g_assert_cmpint (all.n_filled, ==, 10);
  g_assert_cmpint (all.n_numbers, ==, 4);
  g_assert_cmpint (all.n_errors, ==, 1);
  g_assert_cmpfloat (all.sum, ==, 2.5 + 45352 + 45322);
  g_assert_cmpfloat (all.min, ==, -1.5);
  g_assert_cmpint (all.format.style, ==, WS_STYLE_GENERAL);
  g_assert_cmpfloat (days.max, ==, 45352);
  g_assert_cmpint (days.format.style, ==, WS_STYLE_DATE);
  g_assert_cmpint (take (results, "E5:F9").n_filled, ==, 0);
}

/* The numbers differ so much in size that any other order of adding gives other bits. */
static void
test_agrees_with_sum (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a,b\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (GPtrArray) ranges = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (WsResults) results = NULL;

  sheet_set (&sheet, "A2:B140000", "=SIN(ROW()*COLUMN())*10^MOD(ROW(),9)");
  g_ptr_array_add (ranges, g_strdup ("A:A"));
  g_ptr_array_add (ranges, g_strdup ("A:B"));
  for (int i = 0; i < 60; i++) {
    int first = g_rand_int_range (random, 1, 1 << (i % 16 + 2));
    int last = first + g_rand_int_range (random, 0, 1 << (i % 19));

    g_ptr_array_add (ranges, g_strdup_printf ("A%d:%c%d", first, "AB"[i % 2], last));
  }
  for (guint i = 0; i < ranges->len; i++) {
    g_autofree char *formula = g_strdup_printf ("=SUM(%s)", (char *) ranges->pdata[i]);

    sheet_set_cell (&sheet, 3, (WsRow) i, formula);
  }
  results = calculate (sheet, NULL);
  for (guint i = 0; i < ranges->len; i++) {
    g_test_message ("%s", (char *) ranges->pdata[i]);
    g_assert_cmpfloat (take (results, ranges->pdata[i]).sum, ==, number_at (results, 3, (WsRow) i));
  }
}

static void
test_hidden_rows (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("n\n");
  g_autoptr (WsResults) results = NULL;
  WsStatistics even;

  sheet_set (&sheet, "A2:A10001", "=IF(ROW()=4,1/0,ROW()-1)");
  hide_rows (&sheet, 1, 10001, 2);
  results = calculate (sheet, NULL);
  even = take (results, "A:A");
  g_assert_cmpint (even.n_filled, ==, 5001);
  g_assert_cmpint (even.n_errors, ==, 0);
  g_assert_cmpfloat (even.sum, ==, 5000 * 5001);
  g_assert_cmpfloat (even.min, ==, 2);
}

static void
test_summary (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (
      "a,b\n2,1\n4,1\npear,1\n4,1\n,1\nPear,1\n4,1\n99,1\n5,1\n5,1\n7,1\n9,1\nTRUE,1\n=1/0,1\n");
  g_autoptr (WsResults) results = NULL;
  g_autoptr (WsColumnSummary) summary = NULL;

  hide_rows (&sheet, 8, 9, 1);
  results = calculate (sheet, NULL);
  summary = ws_column_summary_new (results, 0, (WsRows){ 1, 15 }, NULL, NULL);
  g_assert_cmpint (summary->n_rows, ==, 13);
  g_assert_cmpint (summary->statistics.n_numbers, ==, 8);
  g_assert_cmpint (summary->statistics.n_errors, ==, 1);
  g_assert_cmpint (summary->n_texts, ==, 2);
  g_assert_cmpint (summary->n_booleans, ==, 1);
  g_assert_cmpint (summary->n_blanks, ==, 1);
  g_assert_cmpint (summary->n_distinct, ==, 8);
  g_assert_cmpfloat (summary->median, ==, 4.5);
  g_assert_cmpfloat_with_epsilon (summary->deviation, sqrt (32.0 / 7), 1e-14);
  g_assert_cmpint (summary->n_top, ==, 8);
  g_assert_cmpstr (summary->top[1].text, ==, "pear");
  g_assert_cmpint (summary->top[1].count, ==, 2);
}

static void
test_summary_agrees_with_functions (void)
{
  static const char *const formulas[] = { "=SIN(ROW())", "=1E9+MOD(ROW()^2,17)", "=-ROW()*1E100" };

  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++) {
    g_autoptr (WsSheet) sheet = sheet_from_csv ("=MEDIAN(C:C),=STDEV(C:C)\n");
    g_autoptr (WsResults) results = NULL;
    g_autoptr (WsColumnSummary) summary = NULL;

    sheet_set (&sheet, i == 0 ? "C1:C5001" : "C1:C5000", formulas[i]);
    results = calculate (sheet, NULL);
    summary = ws_column_summary_new (results, 2, (WsRows){ 0, 5001 }, NULL, NULL);
    g_assert_cmpfloat_with_epsilon (summary->median / number_at (results, 0, 0), 1, 1e-14);
    g_assert_cmpfloat_with_epsilon (summary->deviation / number_at (results, 1, 0), 1, 1e-11);
  }
}

static void
test_figures (void)
{
  static const struct {
    double number;
    int n_digits;
    const char *text;
  } cases[] = {
    { 41250000, 15, "41,250,000" },
    { -1.5 + 1234.56 - 800, 15, "433.06" },
    { -123456.789, 15, "-123,456.789" },
    { -0.0, 15, "0" },
    { 999, 15, "999" },
    { 4.0 / 3, 4, "1.333" },
    { 1234567.89, 4, "1,234,568" },
    { 999999999999999, 15, "999,999,999,999,999" },
    { 1.5e15, 15, "1.5E+15" },
    { 0.00001234, 15, "0.00001234" },
    { -2e-300, 15, "-2E-300" },
    { INFINITY, 15, "#NUM!" },
  };
  g_autofree char *date =
      ws_figure_print_as (&(WsColumnFormat){ .style = WS_STYLE_DATE }, 45352, 15);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = ws_figure_print (cases[i].number, cases[i].n_digits);

    g_assert_cmpstr (text, ==, cases[i].text);
  }
  g_assert_cmpstr (date, ==, "2024-03-01");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statistics/kinds-of-cells", test_kinds_of_cells);
  g_test_add_func ("/statistics/agrees-with-sum", test_agrees_with_sum);
  g_test_add_func ("/statistics/hidden-rows", test_hidden_rows);
  g_test_add_func ("/statistics/summary", test_summary);
  g_test_add_func ("/statistics/summary-agrees-with-functions", test_summary_agrees_with_functions);
  g_test_add_func ("/statistics/figures", test_figures);
  return g_test_run ();
}
