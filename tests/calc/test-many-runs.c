/* Lone formulas and broken runs, which share code, kernels, trees and indexes. */

#include "fixture.h"
#include "../lone-sheet.h"
#include "calc/result-cells.h"

#define N_ROWS 1200
#define PIECE_ROWS 40

static int
key_at (WsRow row)
{
  return row * row % 7;
}

/* Column A holds the keys. */
static WsSheet *
make_keys (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  for (WsRow row = 0; row < N_ROWS; row++)
    g_string_append_printf (csv, "%d\n", key_at (row));
  return sheet_from_csv (csv->str);
}

static void
break_column (WsSheet **sheet, int column, WsRow first, const char *input)
{
  for (WsRow row = first; row < N_ROWS; row += PIECE_ROWS)
    sheet_set_cell (sheet, column, row, input);
}

static WsResults *
recalculate_all (WsCalculator *calculator, WsSheet *sheet)
{
  WsRequest request = { .mode = WS_MODE_HOST, .full = TRUE, .wanted = WS_ALL_ROWS };
  WsResults *results = run_on_sheet (calculator, sheet, &request, NULL, NULL);

  g_assert_nonnull (results);
  return results;
}

/* A full recalculation keeps the graph, and gives every text another id. */
static void
test_texts_outlive_their_pool (void)
{
  const Case cases[] = {
    { "=A1&\"!\"&B2", "Pear!fruit" },
    { "=IF(A1=\"PEAR\",\"fruit\",\"other\")", "fruit" },
    { "=IF(\"Äpfel\"=A2,\"\",\"äpfel\")&\"x\"", "x" },
    { "=SWITCH(A1,\"fig\",1,\"pear\",\"2\"+3)", "5" },
    { "=IF(A1<\"q\",\"early\",\"late\")", "early" },
    { "=COUNTIF(A1:A3,\"p*\")+SUM(A1:A3)", "8" },
    { "=SUMPRODUCT((A1:A3=\"pear\")*2)", "2" },
    { "=VLOOKUP(\"pear\",{\"fig\",1;\"Pear\",\"ripe\"},2,FALSE)", "ripe" },
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv ("Pear\näpfel\n7\n");
  g_autoptr (WsCalculator) calculator = ws_calculator_new (1);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    sheet_set_cell (&sheet, 1, (WsRow) i, cases[i].formula);
  for (int round = 0; round < 2; round++) {
    g_autoptr (WsResults) results = recalculate_all (calculator, sheet);

    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
      g_autofree char *shown =
          show_value (results, ws_column_get (ws_results_get_column (results, 1), (WsRow) i));

      g_assert_cmpstr (shown, ==, cases[i].expected);
    }
  }
}

static void
test_pieces_share_a_kernel (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = make_keys ();
  g_autoptr (WsResults) results = NULL;
  const WsReport *report;

  sheet_set (&sheet, "B1:B1200", "=A1*3");
  sheet_set (&sheet, "B601:B1200", "=A601*5");
  break_column (&sheet, 1, 0, "-1");
  results = calculate (sheet, device);
  report = ws_results_get_report (results);
  g_assert_cmpuint (report->device_runs, ==, N_ROWS / PIECE_ROWS);
  g_assert_cmpuint (report->programs_built + report->programs_cached, ==, 1);
  for (WsRow row = 0; row < N_ROWS; row++)
    g_assert_cmpfloat (number_at (results, 1, row), ==,
                       row % PIECE_ROWS == 0 ? -1 : key_at (row) * (row < 600 ? 3 : 5));
}

static void
test_many_totals_stay_on_host (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = make_keys ();
  g_autoptr (WsResults) results = NULL;
  int total = 0;

  for (WsRow row = 0; row < N_ROWS; row++)
    total += key_at (row);
  for (WsRow row = 0; row < 300; row++) {
    g_autofree char *formula = g_strdup_printf ("=SUM($A$1:$A$1200)+%d", row);

    sheet_set_cell (&sheet, 1, row, formula);
  }
  results = calculate (sheet, device);
  g_assert_cmpuint (ws_results_get_report (results)->device_runs, ==, 0);
  for (WsRow row = 0; row < 300; row++)
    g_assert_cmpfloat (number_at (results, 1, row), ==, total + row);
}

/* More trees than the host keeps at once. */
static void
test_a_criterion_for_each_cell (void)
{
  g_autoptr (WsSheet) sheet = make_keys ();
  g_autoptr (WsResults) results = NULL;
  int totals[7] = { 0 };

  for (WsRow row = 0; row < N_ROWS; row++) {
    for (int least = 0; least <= key_at (row); least++)
      totals[least] += key_at (row);
  }
  for (WsRow row = 0; row < 200; row++) {
    g_autofree char *formula =
        g_strdup_printf ("=SUMIF($A$1:$A$1200,\">=%d.%03d\")+SUM($A$1:$A$1200)", row % 6, row + 1);

    sheet_set_cell (&sheet, 1, row, formula);
  }
  results = calculate (sheet, NULL);
  for (WsRow row = 0; row < 200; row++)
    g_assert_cmpfloat (number_at (results, 1, row), ==, totals[row % 6 + 1] + totals[0]);
}

static void
assert_running_counts (WsResults *results, int column, int source)
{
  for (WsRow row = 0; row < N_ROWS; row++) {
    int count = 0;

    for (WsRow above = 0; above <= row; above++)
      count += number_at (results, source, above) == number_at (results, source, row);
    g_assert_cmpfloat (number_at (results, column, row), ==, row % PIECE_ROWS == 0 ? -1 : count);
  }
}

/* The counted column is broken too, and lies between two that count it. Then its lower part comes
 * to depend on one of those, so that no index may reach there early. */
static void
test_pieces_share_an_index (void)
{
  g_autoptr (WsSheet) sheet = make_keys ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);

  sheet_set (&sheet, "B1:B1200", "=COUNTIF($C$1:C1,C1)");
  sheet_set (&sheet, "C1:C1200", "=A1*2");
  sheet_set (&sheet, "D1:D1200", "=COUNTIF($C$1:C1,C1)");
  break_column (&sheet, 1, 0, "-1");
  break_column (&sheet, 2, 9, "4");
  break_column (&sheet, 3, 0, "-1");
  for (int round = 0; round < 2; round++) {
    g_autoptr (WsResults) results = calculate_with (calculator, sheet, NULL);

    assert_running_counts (results, 1, 2);
    assert_running_counts (results, 3, 2);
    sheet_set (&sheet, "C1001:C1200", "=MOD(B2+A1001,5)");
    sheet_set (&sheet, "A1", "6");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/many-runs/texts", test_texts_outlive_their_pool);
  g_test_add_func ("/many-runs/kernel", test_pieces_share_a_kernel);
  g_test_add_func ("/many-runs/totals", test_many_totals_stay_on_host);
  g_test_add_func ("/many-runs/criteria", test_a_criterion_for_each_cell);
  g_test_add_func ("/many-runs/index", test_pieces_share_an_index);
  ws_crash_guard_exit (g_test_run ());
}
