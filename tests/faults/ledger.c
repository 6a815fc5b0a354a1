#include "ledger.h"

#include "../lone-sheet.h"

WsSheet *
ledger_new (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  WsSheet *sheet;

  for (int row = 1; row <= LEDGER_ROWS; row++)
    g_string_append_printf (csv, "%d\n", row);
  sheet = sheet_from_csv (csv->str);
  ledger_set_factor (&sheet, 2);
  sheet_set (&sheet, "E40000", "0"); /* below a long blank, which is not uploaded but filled */
  sheet_set (&sheet, "B1:B40000", "=A1*$F$1+E1");
  sheet_set (&sheet, "C1:C40000", "=SUM($B$1:B1)");
  sheet_set (&sheet, "D1:D40000", "=VLOOKUP(40001-A1,$A$1:$B$40000,2,FALSE)");
  sheet_set (&sheet, "G1", "=SUM(D1:D40000)");
  sheet_set (&sheet, "H1", "=SUM(MMULT(SEQUENCE(64,64,1,0),SEQUENCE(64,64,F1,0)))");
  return sheet;
}

void
ledger_set_factor (WsSheet **sheet, int factor)
{
  g_autofree char *input = g_strdup_printf ("%d", factor);

  sheet_set (sheet, "F1", input);
}

void
assert_ledger (WsResults *results, int factor)
{
  g_assert_true (ws_results_has_rows (results, WS_ALL_ROWS));
  for (WsRow row = 0; row < LEDGER_ROWS; row++) {
    double n = row + 1;

    g_assert_cmpfloat (number_at (results, 1, row), ==, factor * n);
    g_assert_cmpfloat (number_at (results, 2, row), ==, factor * n * (n + 1) / 2);
    g_assert_cmpfloat (number_at (results, 3, row), ==, factor * (LEDGER_ROWS + 1 - n));
  }
  g_assert_cmpfloat (number_at (results, 6, 0), ==, factor * 800020000.0);
  g_assert_cmpfloat (number_at (results, 7, 0), ==, factor * 64.0 * 64 * 64);
}

WsResults *
calculate_rows (WsCalculator *calculator, WsSheet *sheet, WsDevice *device, WsRows rows)
{
  WsRequest request = {
    .mode = device != NULL ? WS_MODE_DEVICE : WS_MODE_HOST,
    .device = device,
    .wanted = rows,
    .seed = g_test_rand_int (),
  };
  g_autoptr (GError) error = NULL;
  WsResults *results = run_on_sheet (calculator, sheet, &request, NULL, &error);

  g_assert_no_error (error);
  return results;
}
