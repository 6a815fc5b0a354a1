#include <string.h>

#include "base/error.h"
#include "formula/runs.h"

#define COLUMN 2
#define SEED 20240131

/* As "1-3 =A1|5-5 =A5", with the formula of each run's first cell. */
static void
assert_runs (const GArray *runs, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < runs->len; i++) {
    const WsRun *run = &g_array_index (runs, WsRun, i);

    g_string_append_printf (text, "%s%d-%d ", i > 0 ? "|" : "", run->rows.first + 1, run->rows.end);
    ws_formula_print (run->formula, COLUMN, run->rows.first, text);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_found (WsRow first_row, const char *fields, const char *expected)
{
  g_auto (GStrv) texts = g_strsplit (fields, "|", -1);
  WsRunFinder *finder = ws_run_finder_new (COLUMN);
  g_autoptr (GArray) runs = NULL;

  for (int i = 0; texts[i] != NULL; i++)
    ws_run_finder_add (finder, first_row + i, texts[i], strlen (texts[i]), NULL);
  runs = ws_run_finder_finish (finder);
  assert_runs (runs, expected);
}

static void
test_finder (void)
{
  assert_found (7, "=A8*$B$1|=A9*$B$1|=A10*$B$1", "8-10 =A8*$B$1");
  assert_found (0, "=A1+1|=a2 + 1|=A3+1.0", "1-3 =A1+1");
  assert_found (0, "=A1|=== notes ===|=A3", "1-1 =A1|3-3 =A3");
  assert_found (0, "=A1|=A1", "1-1 =A1|2-2 =A1");
  assert_found (0, "=A1|=A20", "1-1 =A1|2-2 =A20");
  assert_found (0, "=A1|=A2+1|=A3+", "1-1 =A1|2-2 =A2+1");
  assert_found (0, "=A$1|=A$2", "1-1 =A$1|2-2 =A$2");
  assert_found (0, "=\"A1\"&A1|=\"A2\"&A2", "1-1 =\"A1\"&A1|2-2 =\"A2\"&A2");
  assert_found (0, "=LOG1(A1)|=LOG2(A2)", "1-1 =LOG1(A1)|2-2 =LOG2(A2)");
  assert_found (0, "=SUM(1:2,A:A,B$1:B1)|=SUM(2:3,A:A,B$1:B2)", "1-2 =SUM(1:2,A:A,B$1:B1)");
  assert_found (0, "=A268435456|=A268435457", "1-1 =A268435456|2-2 =A268435457");
}

/* From its fifth row on, a run's text is foreseen. */
static void
test_finder_in_long_runs (void)
{
  assert_found (0, "=A4|=A5|=A6|=A7|=A8|=A9|=A10|=A11|=A12", "1-9 =A4");
  assert_found (0, "=A15|=A16|=A17|=A18|=A19|=A10", "1-5 =A15|6-6 =A10");
  assert_found (0, "=A95|=A96|=A97|=A98|=A99|=A00", "1-5 =A95|6-6 =A00");
  assert_found (0, "=A1|=A2|=A3|=A4|=A5|=(|=A6", "1-5 =A1|7-7 =A6");
  assert_found (0, "=A1|=A2|=A3|=A4|=A5|=(|=A7", "1-5 =A1|7-7 =A7");
  assert_found (0, "=A1|=A2|=A3|=A4|=A5|=B6|=A7|=A8", "1-5 =A1|6-6 =B6|7-8 =A7");
  assert_found (0, "=A268435452|=A268435453|=A268435454|=A268435455|=A268435456|=A268435457",
                "1-5 =A268435452|6-6 =A268435457");
}

/* Whatever takes turns with whatever, each cell gets the formula that parsing its field gives. */
static void
test_finder_against_parser (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  g_autoptr (GPtrArray) parsed = g_ptr_array_new_with_free_func ((GDestroyNotify) ws_formula_unref);
  WsRunFinder *finder = ws_run_finder_new (COLUMN);
  g_autoptr (GArray) runs = NULL;
  guint n_runs = 0;
  int variant = 0;

  for (WsRow row = 0; row < 20000; row++) {
    g_autofree char *text = NULL;

    if (g_rand_boolean (rand))
      variant = g_rand_int_range (rand, 0, 24);
    text = g_strdup_printf ("=%s(A%d:B%s%d)*%d", variant & 1 ? "sum" : "SUM", row + 1,
                            variant & 2 ? "$" : "", variant & 4 ? 100 : row + 9, variant / 8);
    g_assert_true (ws_run_finder_add (finder, row, text, strlen (text), NULL));
    g_ptr_array_add (parsed, ws_formula_parse (text, -1, COLUMN, row, NULL, NULL));
    n_runs += row == 0 || !ws_formula_equal (parsed->pdata[row - 1], parsed->pdata[row]);
  }
  runs = ws_run_finder_finish (finder);
  g_assert_cmpuint (runs->len, ==, n_runs);
  for (guint row = 0; row < parsed->len; row++)
    g_assert_true (
        ws_formula_equal (ws_runs_find (runs, (WsRow) row)->formula, parsed->pdata[row]));
}

static void
test_broken_runs_share_formulas (void)
{
  WsRunFinder *finder = ws_run_finder_new (COLUMN);
  g_autoptr (GArray) runs = NULL;

  for (WsRow row = 0; row < 300; row++) {
    g_autofree char *text = g_strdup_printf ("=A%d*%d", row + 1, row % 3 == 2 ? row : row % 3);

    g_assert_true (ws_run_finder_add (finder, row, text, strlen (text), NULL));
  }
  runs = ws_run_finder_finish (finder);
  g_assert_true (ws_runs_find (runs, 0)->formula == ws_runs_find (runs, 297)->formula);
  g_assert_true (ws_runs_find (runs, 1)->formula == ws_runs_find (runs, 298)->formula);
}

/* A copy in which `rows` hold `formula`, or none if it is NULL. */
static GArray *
replace (const GArray *runs, WsRows rows, WsFormula *formula)
{
  GArray *copy = ws_runs_new ();

  ws_runs_append_slice (copy, runs, (WsRows){ 0, rows.first });
  if (formula != NULL)
    ws_runs_append (copy, rows, formula);
  ws_runs_append_slice (copy, runs, (WsRows){ rows.end, WS_MAX_ROWS });
  return copy;
}

static void
test_replace (void)
{
  g_autoptr (WsFormula) a = ws_formula_parse ("=A1", -1, COLUMN, 0, NULL, NULL);
  g_autoptr (WsFormula) b = ws_formula_parse ("=B1", -1, COLUMN, 0, NULL, NULL);
  g_autoptr (GArray) empty = ws_runs_new ();
  g_autoptr (GArray) whole = replace (empty, (WsRows){ 1, 10 }, a);
  g_autoptr (GArray) split = replace (whole, (WsRows){ 4, 6 }, b);
  g_autoptr (GArray) holed = replace (split, (WsRows){ 3, 5 }, NULL);
  g_autoptr (GArray) merged = replace (holed, (WsRows){ 3, 6 }, a);

  assert_runs (whole, "2-10 =A2");
  assert_runs (split, "2-4 =A2|5-6 =B5|7-10 =A7");
  assert_runs (holed, "2-3 =A2|6-6 =B6|7-10 =A7");
  assert_runs (merged, "2-10 =A2");
  g_assert_null (ws_runs_find (holed, 3));
  g_assert_null (ws_runs_find (holed, 10));
  g_assert_cmpuint (ws_runs_search (holed, 3), ==, 1);
}

static void
test_fill_off_the_sheet (void)
{
  g_autoptr (WsFormula) formula = ws_formula_parse ("=A1+SUM(A2:A5)", -1, COLUMN, 2, NULL, NULL);
  g_autoptr (GArray) runs = ws_runs_new ();

  g_assert_true (ws_runs_append_filled (runs, COLUMN, WS_ALL_ROWS, formula, NULL));
  assert_runs (runs, "1-1 =#REF!+SUM(#REF!)|2-2 =#REF!+SUM(A1:A4)|3-268435454 =A1+SUM(A2:A5)|"
                     "268435455-268435456 =A268435453+SUM(#REF!)");
}

/* Else the sheet could be saved, but not opened again. */
static void
test_fill_too_long (void)
{
  g_autoptr (GString) text = g_string_new ("=A1");
  g_autoptr (WsFormula) formula = NULL;
  g_autoptr (GArray) runs = ws_runs_new ();
  g_autoptr (GError) error = NULL;

  while (text->len < WS_MAX_FORMULA_LENGTH - 3)
    g_string_append (text, "+A1");
  formula = ws_formula_parse (text->str, -1, COLUMN, 0, NULL, NULL);
  g_assert_true (ws_runs_append_filled (runs, COLUMN, (WsRows){ 0, 9 }, formula, NULL));
  g_assert_false (ws_runs_append_filled (runs, COLUMN, (WsRows){ 9, 10 }, formula, &error));
  g_assert_error (error, WS_ERROR, WS_FAILED_LIMIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runs/finder", test_finder);
  g_test_add_func ("/runs/finder-in-long-runs", test_finder_in_long_runs);
  g_test_add_func ("/runs/finder-against-parser", test_finder_against_parser);
  g_test_add_func ("/runs/broken-runs-share-formulas", test_broken_runs_share_formulas);
  g_test_add_func ("/runs/replace", test_replace);
  g_test_add_func ("/runs/fill-off-the-sheet", test_fill_off_the_sheet);
  g_test_add_func ("/runs/fill-too-long", test_fill_too_long);
  return g_test_run ();
}
