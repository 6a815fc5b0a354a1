/* Random sheets and edits: incremental and full, host and device, one thread and many, and a run
 * and a lone cell all give the same bits. `-m thorough` tries many more. */

#include "fixture.h"
#include "random-sheet.h"
#include "../lone-sheet.h"
#include "calc/result-cells.h"
#include "workbook/sheet-private.h"

static int
scaled (int count)
{
  return g_test_thorough () ? 20 * count : count;
}

/* The sheet with every formula replaced by its result. */
static WsSheet *
freeze (WsResults *results)
{
  WsSheet *sheet = ws_results_get_sheet (results);
  WsSheet *frozen = ws_sheet_new (ws_sheet_get_strings (sheet), &(WsColumnFormat){ 0 });

  ws_sheet_set_file_rows (frozen, ws_sheet_get_n_rows (sheet));
  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    WsColumn *values = ws_column_copy (ws_results_get_column (results, column));

    for (WsRow row = 0; row < ws_column_get_n_rows (values); row++) {
      WsValue value = ws_column_get (values, row);
      WsText text = ws_results_get_text (results, value);

      if (ws_is_text (value))
        ws_column_set (values, row,
                       ws_strings_intern (ws_sheet_get_strings (sheet), text.bytes, text.length));
    }
    ws_sheet_append_file_column (frozen, values, ws_runs_new (), &(WsColumnFormat){ 0 });
  }
  return frozen;
}

/* Alone among the others' results, a formula has no order to get wrong, no block and no index. */
static void
assert_cells_hold_alone (const SheetRecipe *recipe, WsResults *results)
{
  WsSheet *sheet = ws_results_get_sheet (results);
  g_autoptr (WsSheet) frozen = freeze (results);

  for (int i = 0; i < 40; i++) {
    int column = g_rand_int_range (recipe->random, 0, ws_sheet_get_n_columns (sheet));
    WsRow row = g_rand_int_range (recipe->random, 0, recipe->n_rows);
    const WsRun *run = ws_runs_find (ws_sheet_get_column (sheet, column)->runs, row);
    g_autoptr (WsSheet) alone = ws_sheet_ref (frozen);
    g_autoptr (WsResults) again = NULL;
    g_autoptr (GString) formula = g_string_new (NULL);

    if (run == NULL ||
        ws_column_get (ws_results_get_column (results, column), row) == WS_ERROR_CYCLE)
      continue;
    ws_formula_print (run->formula, column, row, formula);
    sheet_set_cell (&alone, column, row, formula->str);
    again = calculate (alone, NULL);
    assert_same_cell (results, again, column, row);
  }
}

static WsResults *
calculate_on_one_thread (WsSheet *sheet)
{
  g_autoptr (WsCalculator) calculator = ws_calculator_new (1);

  return calculate_with (calculator, sheet, NULL);
}

static void
test_host (void)
{
  for (int seed = 0; seed < scaled (60); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    gboolean large = seed % 15 == 0;
    SheetRecipe recipe = { random, large ? 20000 : 60 + seed % 7 * 90, 7, seed % 2, !large, FALSE };
    g_autoptr (WsCalculator) calculator = ws_calculator_new (3);
    g_autoptr (WsSheet) sheet = random_sheet (&recipe);

    g_test_message ("Seed %d", seed);
    for (int edit = 0; edit < 8; edit++) {
      g_autoptr (WsResults) incremental = calculate_with (calculator, sheet, NULL);
      g_autoptr (WsResults) full = calculate_on_one_thread (sheet);

      assert_same_results (incremental, full);
      if (edit % 4 == 0)
        assert_cells_hold_alone (&recipe, full);
      random_edit (&recipe, &sheet);
    }
  }
}

static void
test_arrays (void)
{
  gint64 n_spilled_runs = 0;

  for (int seed = 0; seed < scaled (100); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (2000 + seed);
    SheetRecipe recipe = { random, 50 + seed % 3 * 20, 4, seed % 2, TRUE, TRUE };
    g_autoptr (WsCalculator) calculator = ws_calculator_new (3);
    g_autoptr (WsSheet) sheet = random_sheet (&recipe);

    g_test_message ("Seed %d", 2000 + seed);
    for (int edit = 0; edit < 10; edit++, random_edit (&recipe, &sheet)) {
      g_autoptr (WsResults) incremental = calculate_with (calculator, sheet, NULL);
      g_autoptr (WsResults) full = calculate_on_one_thread (sheet);

      assert_same_results (incremental, full);
      for (int column = 0; column < ws_results_get_n_columns (full); column++)
        n_spilled_runs += ws_results_get_spilled (full, column)->len;
    }
  }
  g_assert_cmpint (n_spilled_runs, >, scaled (500));
}

/* Some recalculations fetch only a few rows, so that later ones find results only on the device. */
static void
test_device (void)
{
  g_autoptr (WsDevice) device = find_device ();
  gint64 n_device_cells = 0, n_cells = 0;

  for (int seed = 0; seed < scaled (4); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (1000 + seed);
    SheetRecipe recipe = { random,       seed % 4 == 0 ? 20000 : 700, 6, seed % 4 == 3, seed % 2,
                           seed % 4 == 2 };
    g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
    g_autoptr (WsSheet) sheet = random_sheet (&recipe);
    WsRequest glance = { .mode = WS_MODE_DEVICE, .device = device, .wanted = { 100, 140 } };

    g_test_message ("Seed %d", 1000 + seed);
    for (int edit = 0; edit < 9; edit++, random_edit (&recipe, &sheet)) {
      g_autoptr (WsResults) glanced = run_on_sheet (calculator, sheet, &glance, NULL, NULL);
      g_autoptr (WsResults) on_host = calculate (sheet, NULL);
      g_autoptr (WsResults) on_device =
          edit % 2 ? NULL : calculate_with (calculator, sheet, device);
      const WsReport *report = ws_results_get_report (glanced);

      g_assert_cmpstr (report->failure, ==, NULL);
      for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++)
        assert_same_cell (glanced, on_host, column, 120);
      if (on_device != NULL)
        assert_same_results (on_device, on_host);
      for (guint i = 0; i < report->runs->len; i++) {
        const WsRunReport *run = &g_array_index (report->runs, WsRunReport, i);

        n_device_cells += run->placement == WS_ON_DEVICE ? run->dirty_rows : 0;
      }
      n_cells += report->computed_cells;
    }
  }
  g_assert_cmpint (n_device_cells, >, n_cells / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random/host", test_host);
  g_test_add_func ("/random/arrays", test_arrays);
  g_test_add_func ("/random/device", test_device);
  ws_crash_guard_exit (g_test_run ());
}
