/* Single precision: what runs on the device, what stays exact, and the way back to doubles. */

#include "fixture.h"
#include "../lone-sheet.h"
#include "document/draft.h"

#define N_ROWS 40

/* Columns A to C hold an id beyond a float, an amount, and a date. */
static WsSheet *
make_sheet (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  for (int row = 0; row < N_ROWS; row++)
    g_string_append_printf (csv, "%d,%d.1,2024-03-%02d 10:00:%02d\n", 123456701 + row, row + 1,
                            1 + row % 28, row);
  return sheet_from_csv (csv->str);
}

static void
assert_placed (WsResults *results, const char *cell, const char *placement)
{
  g_assert_cmpstr (ws_placement_id (run_at (results, cell)->placement), ==, placement);
}

static void
assert_same_column (WsResults *a, WsResults *b, int column)
{
  for (WsRow row = 0; row < N_ROWS; row++)
    assert_same_cell (a, b, column, row);
}

static void
test_exact_runs (void)
{
  static const struct {
    const char *formula, *placement;
  } runs[] = {
    { "=B1*3", "exact" }, /* D, by way of E, is the key of F */
    { "=D1+0.5", "exact" },
    { "=MATCH(E1,$E$1:$E$40,0)", "exact" },
    { "=YEAR(C1)*10000+MONTH(C1)*100+DAY(C1)", "exact" },
    { "=C1+30", "exact" },
    { "=(C2-C1)*24", "exact" },
    { "=B1/7", "exact" }, /* J meets the criterion of K */
    { "=COUNTIF(J1:J9,\">1\")", "exact" },
    { "=B1*10=11", "exact" },
    { "=GAMMA(B1/10)", "needs-doubles" },
    { "=IF(A1>123456720,A1,IF(A1=123456703,\"third\",ROW()))", "device" },
    { "=RAND()", "device" },
  };
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = make_sheet ();
  g_autoptr (WsResults) expected = NULL;
  g_autoptr (WsResults) results = NULL;

  for (int i = 0; i < (int) G_N_ELEMENTS (runs); i++) {
    g_autofree char *range = ws_area_name ((WsArea){ 3 + i, 4 + i, { 0, N_ROWS } });

    sheet_set (&sheet, range, runs[i].formula);
  }
  expected = calculate (sheet, NULL);
  results = calculate_in_single (NULL, sheet, device);
  for (int i = 0; i < (int) G_N_ELEMENTS (runs); i++) {
    g_autofree char *cell = g_strdup_printf ("%c1", 'D' + i);

    g_test_message ("%s", runs[i].formula);
    assert_placed (results, cell, runs[i].placement);
  }
  assert_same_results (expected, results);
}

/* One kernel serves all cases, as only a number changes. */
static void
test_beyond_floats (void)
{
  static const struct {
    const char *input;
    double expected;
  } cases[] = { { "1e300", 1e290 }, { "1e30", 1e20 }, { "1e-30", 1e-40 }, { "1e-300", 1e-310 } };
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsSheet) sheet = make_sheet ();
    g_autoptr (WsResults) usual = NULL;
    g_autoptr (WsResults) results = NULL;

    sheet_set (&sheet, "D1:D40", "=IFERROR(B1*1e5/1e15,-1)");
    usual = calculate_in_single (calculator, sheet, device);
    assert_placed (usual, "D1", "device");
    sheet_set (&sheet, "B9", cases[i].input);
    results = calculate_in_single (calculator, sheet, device);
    assert_placed (results, "D1", "beyond-single");
    g_assert_cmpfloat_with_epsilon (number_at (results, 3, 8) / cases[i].expected, 1, 1e-12);
  }
}

static void
test_becoming_exact (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = make_sheet ();
  g_autoptr (WsResults) rough = NULL;
  g_autoptr (WsResults) keyed = NULL;
  g_autoptr (WsResults) back = NULL;
  g_autoptr (WsResults) expected = NULL;

  sheet_set (&sheet, "D1:D40", "=B1*3");
  sheet_set (&sheet, "E1:E40", "=B1*7");
  rough = calculate_in_single (calculator, sheet, device);
  g_assert_true (ws_results_get_report (rough)->approximate);
  g_assert_cmpfloat (number_at (rough, 3, 0), ==, 1.1F * 3);

  /* E is only totalled, so it may stay approximate. */
  sheet_set (&sheet, "F1:F40", "=SUMIF($D$1:$D$40,D1,$E$1:$E$40)");
  keyed = calculate_in_single (calculator, sheet, device);
  expected = calculate (sheet, NULL);
  assert_same_column (expected, keyed, 3);
  assert_placed (keyed, "D1", "exact");
  assert_placed (keyed, "E1", "device");

  back = calculate_with (calculator, sheet, device);
  g_assert_false (ws_results_get_report (back)->approximate);
  assert_same_results (expected, back);
}

/* Added one after another in floats, this total would be off by 1%. */
static void
test_long_totals (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = sheet_from_csv ("0.1\n");
  g_autoptr (WsResults) results = NULL;

  sheet_set (&sheet, "B1:B1000000", "=$A$1");
  sheet_set (&sheet, "C1", "=SUM(B1:B1000000)");
  results = calculate_in_single (NULL, sheet, device);
  assert_placed (results, "C1", "device");
  g_assert_cmpfloat_with_epsilon (number_at (results, 2, 0), 100000, 0.1);
}

static void
test_examples (void)
{
  g_autoptr (WsDevice) device = find_device ();

  for (WsExampleKind kind = WS_EXAMPLE_OPTIONS; kind <= WS_EXAMPLE_MONTE_CARLO; kind++) {
    g_auto (WsDraft) example = { 0 };
    g_autofree char *csv = NULL;
    g_autoptr (WsSheet) sheet = NULL;
    g_autoptr (WsResults) results = NULL;
    const GArray *runs;

    g_assert_true (ws_draft_example (&example, kind, 20000, NULL, NULL, NULL));
    csv = g_strndup (g_bytes_get_data (example.bytes, NULL), g_bytes_get_size (example.bytes));
    sheet = sheet_from_csv (csv);
    for (guint i = 0; i < example.commands->len; i++) {
      g_autoptr (WsSheet) before = sheet;

      sheet = apply_to_sheet (before, example.commands->pdata[i], NULL);
    }
    results = calculate_in_single (NULL, sheet, device);
    runs = ws_results_get_report (results)->runs;
    for (guint i = 0; i < runs->len; i++) {
      WsPlacement placement = g_array_index (runs, WsRunReport, i).placement;

      if (placement != WS_HOST_SHORT_RUN)
        g_assert_cmpstr (ws_placement_id (placement), ==, "device");
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/precision/exact-runs", test_exact_runs);
  g_test_add_func ("/precision/beyond-floats", test_beyond_floats);
  g_test_add_func ("/precision/becoming-exact", test_becoming_exact);
  g_test_add_func ("/precision/long-totals", test_long_totals);
  g_test_add_func ("/precision/examples", test_examples);
  ws_crash_guard_exit (g_test_run ());
}
