/* Lowered code and the evaluator give the same results. A recalculation runs the first wherever it
 * can; each of its cells is then evaluated from its tree, over the cells that it reads. */

#include <string.h>

#include "host/evaluator.h"
#include "tests/calc/fixture.h"
#include "tests/calc/random-sheet.h"
#include "calc/result-cells.h"

#define EXAMPLE_SHEET "apple,1,x\npear,2,TRUE\nplum,3,#DIV/0!\npear,4,'2\n"
#define EXAMPLE_COLUMN 5
#define EXAMPLE_SPACING 12

typedef struct {
  guint n_cells, n_lowered, n_different;
} Tally;

/* Totals of long ranges add in another order in a tree than cell by cell. */
static gboolean
agree (WsValue a, WsValue b, double tolerance)
{
  return a == b ||
         (ws_is_number (a) && ws_is_number (b) &&
          fabs (ws_real_of (a) - ws_real_of (b)) <= tolerance * MAX (1, fabs (ws_real_of (a))));
}

/* Such a difference in the last digit is a great one in text. */
static gboolean
spells_total (const WsBound *bound)
{
  for (guint i = 0; i < bound->exprs->len; i++) {
    const WsExpr *call = ws_bound_get (bound, i);
    g_autoptr (GPtrArray) below = ws_bound_list (bound, call);

    for (guint j = 0; call->n_arguments > 0 && call->kind == WS_EXPR_CALL &&
                      ws_function_get_letter (call->function, 0) == 't' && j < below->len;
         j++) {
      const WsExpr *expr = below->pdata[j];

      if (expr->kind == WS_EXPR_CALL && expr->function->form == WS_FORM_AGGREGATE)
        return TRUE;
    }
  }
  return FALSE;
}

static void
compare_run (WsResults *results, int column, const WsRun *run, double tolerance, Tally *tally)
{
  WsCells cells = *ws_results_get_cells (results);
  g_autoptr (WsHost) host = ws_host_new (&cells, NULL);
  g_autoptr (WsBound) bound = ws_bind (run->formula, column, &cells);
  g_autoptr (WsEvaluator) evaluator = ws_evaluator_new (host, bound, run->rows);

  if (tolerance > 0 && spells_total (bound))
    return;
  for (WsRow row = run->rows.first; row < run->rows.end; row++) {
    const WsArgument *result = ws_evaluator_run (evaluator, bound->root, row);
    WsValue walked = ws_argument_at (&(WsCall){ .cells = &cells }, result, 0, 0);
    WsValue calculated = ws_cells_get (&cells, column, row);

    /* These two tell of the sheet, and not of the formula. */
    if (calculated == WS_ERROR_SPILL || calculated == WS_ERROR_CYCLE)
      continue;
    if (row < run->rows.first + 2) {
      g_autofree char *cause = ws_cause_describe (results, (WsPlace){ column, row }, NULL);

      g_assert_cmpint (cause != NULL, ==, ws_is_error (calculated));
    }

    /* Random sheets hold no date or time, but the examples call functions that give them. */
    if (tolerance > 0)
      g_assert_cmpint (ws_results_get_format (results, column, row).style, ==, WS_STYLE_GENERAL);
    else
      ws_results_get_format (results, column, row);
    if (!bound->root->is_many && !ws_argument_is_single (result))
      walked = WS_ERROR_VALUE;
    tally->n_cells++;
    tally->n_lowered += !bound->root->is_many && !bound->root->is_interpreted;
    if (!agree (calculated, walked == WS_BLANK ? 0 : walked, tolerance)) {
      g_autoptr (GString) formula = g_string_new (NULL);
      g_autofree char *one = show_value (results, calculated);
      g_autofree char *other = show_value (results, walked);

      ws_formula_print (run->formula, column, row, formula);
      g_test_message ("%s in row %d is %s, but evaluates to %s", formula->str, row + 1, one, other);
      tally->n_different++;
      return;
    }
  }
}

static void
compare (WsSheet *sheet, double tolerance, Tally *tally)
{
  g_autoptr (WsResults) results = calculate (sheet, NULL);

  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    const GArray *runs = ws_sheet_get_column (sheet, column)->runs;

    for (guint i = 0; i < runs->len; i++)
      compare_run (results, column, &g_array_index (runs, WsRun, i), tolerance, tally);
  }
}

static void
assert_agreement (const Tally *tally)
{
  g_test_message ("%u cells, %u of them lowered", tally->n_cells, tally->n_lowered);
  g_assert_cmpuint (tally->n_different, ==, 0);
  g_assert_cmpuint (tally->n_lowered, >, tally->n_cells / 2);
}

/* Where the function's arguments start in its example. */
static const char *
find_arguments (const WsFunctionInfo *function)
{
  g_autoptr (WsFormula) formula = ws_formula_parse (function->example, -1, 0, 0, NULL, NULL);
  guint n_nodes;
  const WsNode *node = ws_formula_get_nodes (formula, &n_nodes);

  while (node->kind != WS_NODE_CALL || !g_str_equal (node->text, function->name))
    node++;
  return strchr (function->example + node->start, '(') + 1;
}

/* The call with `odd` as that argument, which may be one past those of the example. */
static char *
vary_call (const WsFunctionInfo *function, char **arguments, guint index, const char *odd)
{
  GString *call = g_string_new (NULL);

  g_string_printf (call, "=%s(", function->name);
  for (guint i = 0; i < MAX (g_strv_length (arguments), index + 1); i++)
    g_string_append_printf (call, "%s%s", i > 0 ? "," : "", i == index ? odd : arguments[i]);
  return g_string_free (g_string_append_c (call, ')'), FALSE);
}

static void
test_examples (void)
{
  static const char *const odd[] = { "",
                                     "D1",
                                     "\"x\"",
                                     "\"2\"",
                                     "\"\"",
                                     "C1",
                                     "C4",
                                     "TRUE",
                                     "C2",
                                     "#N/A",
                                     "C3",
                                     "IF(B1,C4)",
                                     "IF(B1,D1)",
                                     "IFERROR(C3,C4)",
                                     "INDEX(C1:C4,4)",
                                     "+C4",
                                     "ROW()" };
  const WsFunctionInfo *function;
  Tally tally = { 0 };

  for (guint i = 0; (function = ws_catalog_get (i)) != NULL; i++) {
    g_autoptr (WsSheet) sheet = sheet_from_csv (EXAMPLE_SHEET);
    g_auto (GStrv) arguments = split_list (find_arguments (function));
    WsRow row = 0;

    sheet_set_cell (&sheet, EXAMPLE_COLUMN, row, function->example);
    for (guint index = 0; index < MIN (g_strv_length (arguments) + 1, function->max_arguments);
         index++) {
      for (gsize j = 0; j < G_N_ELEMENTS (odd); j++) {
        g_autofree char *call = vary_call (function, arguments, index, odd[j]);

        /* A lone omitted argument is none at all. */
        if (!g_str_has_suffix (call, "()"))
          sheet_set_cell (&sheet, EXAMPLE_COLUMN, row += EXAMPLE_SPACING, call);
      }
    }
    compare (sheet, 0, &tally);
  }
  assert_agreement (&tally);
}

static void
test_random_formulas (void)
{
  Tally tally = { 0 };

  for (guint32 seed = 0; seed < (g_test_thorough () ? 10000 : 600); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    SheetRecipe recipe = { random, 60, 10, .searches = TRUE, .arrays = seed % 2 };
    g_autoptr (WsSheet) sheet = random_sheet (&recipe);

    compare (sheet, 1e-9, &tally);
  }
  assert_agreement (&tally);
}

static void
test_random_numbers (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");
  Tally tally = { 0 };

  sheet_set (&sheet, "B1:B100", "=RAND()-RANDBETWEEN(1,9)*RAND()");
  sheet_set (&sheet, "C1:C100", "=LET(x,RAND(),y,RAND(),IF(x<y,x,x-y))");
  sheet_set (&sheet, "D1:D100", "=RAND()+SUM(RANDBETWEEN({1,2},99))+RAND()");
  compare (sheet, 0, &tally);
  assert_agreement (&tally);
}

/* What Excel gives, where the two ways once differed. */
static void
test_known_results (void)
{
  static const Case cases[] = {
    { "=MROUND(17,)", "#N/A" },
    { "=SUM(MROUND({17,18},))", "#N/A" },
    { "=SUM(EDATE({1,2},))", "#N/A" },
    { "=AND(\"x\",B2>0)", "TRUE" },
    { "=AND(\"x\",SORT(B2:B3)>0)", "TRUE" },
    { "=OR(\"x\",SORT(B2:B3)>5)", "FALSE" },
    { "=XOR(\"x\",SORT(B2:B3)>2)", "TRUE" },
    { "=SUM(IF(B1,A1,B1),1)", "1" },
    { "=SUM(IF(B1,\"x\",B1),1)", "#VALUE!" },
    { "=MIN(IF(B1,D1,B1),5)", "5" },
    { "=MAX(INDEX(A1:A4,2),-1)", "-1" },
    { "=SUM(IFERROR(C3,C4),1)", "3" },
  };

  assert_cases (EXAMPLE_SHEET, cases, G_N_ELEMENTS (cases), 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/agreement/known-results", test_known_results);
  g_test_add_func ("/agreement/random-numbers", test_random_numbers);
  g_test_add_func ("/agreement/examples", test_examples);
  g_test_add_func ("/agreement/random-formulas", test_random_formulas);
  return g_test_run ();
}
