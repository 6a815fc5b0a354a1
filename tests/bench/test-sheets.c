/* Other tests and the benchmark rely on these sheets being what they say. */

#include "sheets.h"
#include "workbook/sheet-column.h"

/* Enough to end inside a second chunk. */
#define N_ROWS (WS_CHUNK_ROWS + 100)

static void
test_shape (gconstpointer name)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new (name, N_ROWS);
  g_autoptr (WsSheet) again = bench_sheet_new (name, N_ROWS);
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, N_ROWS + 1);

  int n_full_runs = 0;
  for (int i = 0; i < ws_sheet_get_n_columns (sheet); i++) {
    const WsSheetColumn *column = ws_sheet_get_column (sheet, i);
    g_assert_true (ws_is_text (ws_column_get (column->inputs, 0)));
    n_full_runs += ws_runs_find (column->runs, N_ROWS) != NULL;
    for (WsRow row = 0; row <= N_ROWS; row += 7)
      g_assert_cmpint (ws_column_get (column->inputs, row), ==,
                       ws_column_get (ws_sheet_get_column (again, i)->inputs, row));
  }
  g_assert_cmpint (n_full_runs, >, 0);

  WsArea cell = bench_sheet_get_parameter (name);
  g_autoptr (WsSheet) doubled = bench_sheet_scale_parameter (sheet, name, 2);
  const WsColumn *before = ws_sheet_get_column (sheet, cell.first_column)->inputs;
  const WsColumn *after = ws_sheet_get_column (doubled, cell.first_column)->inputs;
  g_assert_cmpint (ws_column_get_used_rows (before), <=, 3);
  g_assert_cmpfloat (ws_real_of (ws_column_get (after, cell.rows.first)), ==,
                     2 * ws_real_of (ws_column_get (before, cell.rows.first)));
}

static void
test_quantities (void)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new ("orders", N_ROWS);
  int counts[41] = { 0 };

  for (WsRow row = 1; row <= N_ROWS; row++) {
    double quantity = ws_real_of (ws_column_get (ws_sheet_get_column (sheet, 0)->inputs, row));
    g_assert_true (quantity >= 1 && quantity <= 40 && quantity == floor (quantity));
    counts[(int) quantity]++;
  }
  for (int quantity = 1; quantity <= 40; quantity++)
    g_assert_cmpfloat_with_epsilon (counts[quantity], N_ROWS / 40.0, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const char *const *name = bench_sheet_names; *name != NULL; name++) {
    g_autofree char *path = g_strconcat ("/bench/sheets/", *name, NULL);
    g_test_add_data_func (path, *name, test_shape);
  }
  g_test_add_func ("/bench/quantities", test_quantities);
  return g_test_run ();
}
