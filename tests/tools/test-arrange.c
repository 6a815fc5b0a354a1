#include "fixture.h"
#include "../lone-sheet.h"
#include "base/error.h"
#include "calc/result-cells.h"
#include "opencl/crash-guard.h"
#include "store/row-mask-private.h"
#include "tools/arrange.h"

#define MIXED                                                                                      \
  "v,n\n5,1\nApple,2\n,3\n-1,4\n=1/0,5\npineAPPLE,6\n=0.1+0.2,7\nTRUE,8\n150,9\nÉCLAIR,10\n"

static void
apply (WsSheet **sheet, GVariant *command)
{
  g_autoptr (WsSheet) before = *sheet;
  g_autoptr (GError) error = NULL;

  *sheet = apply_to_sheet (before, command, &error);
  g_assert_no_error (error);
}

/* `inputs` has a bar between operands. */
static void
filter (WsSheet **sheet, int column, WsConditionTest test, const char *inputs)
{
  g_autoptr (WsResults) results = calculate (*sheet, NULL);
  g_autoptr (GPtrArray) operands = g_ptr_array_new ();
  g_auto (GStrv) parts = g_strsplit (inputs, "|", -1);

  for (char **part = parts; *part != NULL; part++)
    g_ptr_array_add (operands,
                     ws_condition_read_input (test, *part, &(WsColumnFormat){ 0 }, FALSE, NULL));
  apply (sheet,
         ws_arrange_filter (results, column, ws_condition_new (test, operands, NULL), NULL, NULL));
}

/* The cells of a column in the visible rows below the header. */
static void
assert_visible (WsSheet *sheet, int column, const char *expected)
{
  g_autoptr (WsResults) results = calculate (sheet, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (WsRow row = 1; row < ws_sheet_get_n_rows (sheet); row++) {
    g_autofree char *shown =
        show_value (results, ws_column_get (ws_results_get_column (results, column), row));

    if (!ws_row_mask_has (ws_sheet_get_hidden (sheet), row))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", *shown ? shown : "_");
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_conditions (void)
{
  static const struct {
    WsConditionTest test;
    const char *inputs, *kept;
  } cases[] = {
    { WS_CONDITION_EQUAL, "0.3", "7" },
    { WS_CONDITION_EQUAL, "APPLE", "2" },
    { WS_CONDITION_NOT_EQUAL, "5", "2 3 4 5 6 7 8 9 10" },
    { WS_CONDITION_GREATER, "0.3", "1 9" },
    { WS_CONDITION_GREATER, "d", "6 10" },
    { WS_CONDITION_AT_LEAST, "5", "1 9" },
    { WS_CONDITION_LESS, "5", "4 7" },
    { WS_CONDITION_AT_MOST, "0.3", "4 7" },
    { WS_CONDITION_BETWEEN, "5|-1", "1 4 7" },
    { WS_CONDITION_CONTAINS, "apple", "2 6" },
    { WS_CONDITION_CONTAINS, "5", "1 9" },
    { WS_CONDITION_CONTAINS, "*", "" },
    { WS_CONDITION_LACKS, "E", "1 3 4 5 7 9 10" },
    { WS_CONDITION_BEGINS, "é", "10" },
    { WS_CONDITION_ENDS, "Le", "2 6" },
    { WS_CONDITION_BLANK, "", "3" },
    { WS_CONDITION_NOT_BLANK, "", "1 2 4 5 6 7 8 9 10" },
    { WS_CONDITION_ERROR, "", "5" },
    { WS_CONDITION_NOT_ERROR, "", "1 2 3 4 6 7 8 9 10" },
    { WS_CONDITION_ONE_OF, "true|#DIV/0!|150|éclair|'", "3 5 8 9 10" },
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv (MIXED);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    filter (&sheet, 0, cases[i].test, cases[i].inputs);
    assert_visible (sheet, 1, cases[i].kept);
  }
}

/* The same number is a date in some rows of one formula, and not in others. */
static void
test_styles_by_row (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("day,n,either,id\n"
                                              "2024-01-31,45322,=IF(D2>1;A2;B2),1\n"
                                              "2024-01-31,45322,=IF(D3>1;A3;B3),2\n"
                                              "2024-01-31,45322,=IF(D4>1;A4;B4),0\n"
                                              "2024-01-31,45322,2024,3\n");

  filter (&sheet, 2, WS_CONDITION_CONTAINS, "-01-");
  assert_visible (sheet, 3, "2");
  filter (&sheet, 2, WS_CONDITION_BEGINS, "4532");
  assert_visible (sheet, 3, "1 0");
}

static void
test_spelling (void)
{
  const WsColumnFormat german = { .decimal_comma = TRUE, .date_order = WS_DATES_DMY };
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) amount =
      ws_condition_read_input (WS_CONDITION_LESS, "1.234,5", &german, TRUE, NULL);
  g_autoptr (GVariant) date =
      ws_condition_read_input (WS_CONDITION_LESS, "03/04/2024", &german, TRUE, NULL);
  g_autofree char *input = ws_condition_write_input (WS_CONDITION_LESS, amount, &german);

  g_assert_cmpfloat (g_variant_get_double (amount), ==, 1234.5);
  g_assert_cmpfloat (g_variant_get_double (date), ==, 45385);
  g_assert_cmpstr (input, ==, "1234,5");
  g_assert_null (ws_condition_read_input (WS_CONDITION_LESS, "soon", &german, TRUE, &error));
  g_assert_error (error, WS_ERROR, WS_FAILED_SYNTAX);
}

static void
test_follows_edits (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a,b\n1,x\n2,y\n3,x\n4,y\n5,x\n6,x\n");
  g_autoptr (WsResults) results = NULL;
  g_autoptr (WsRowMask) dropped = ws_row_mask_new (g_memdup2 (&(guint64){ 0x6 }, 8), 1);

  filter (&sheet, 0, WS_CONDITION_GREATER, "1");
  filter (&sheet, 1, WS_CONDITION_EQUAL, "x");
  assert_visible (sheet, 0, "3 5 6");
  sheet_set (&sheet, "B6", "y");
  assert_visible (sheet, 0, "3 5 6");
  results = calculate (sheet, NULL);
  apply (&sheet, ws_arrange_reapply_filters (results, NULL, NULL));
  assert_visible (sheet, 0, "3 6");

  apply (&sheet, ws_command_insert_rows ((WsRows){ 2, 102 }));
  apply (&sheet, ws_command_delete_rows ((WsRows){ 3, 103 }));
  assert_visible (sheet, 0, "_ 3 6");
  apply (&sheet, ws_command_drop_rows (dropped));
  assert_visible (sheet, 0, "3 6");
  apply (&sheet, ws_command_insert_columns (1, 2));
  g_assert_false (ws_sheet_is_filtered (sheet, 1));
  g_assert_true (ws_sheet_is_filtered (sheet, 2));
  apply (&sheet, ws_command_delete_columns (2, 3));
  assert_visible (sheet, 0, "3 4 5 6");
  apply (&sheet, ws_arrange_clear_filters (sheet));
  g_assert_false (ws_sheet_is_filtered (sheet, 0));
}

static void
test_damaged (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (MIXED);
  g_autoptr (WsResults) results = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (
      apply_to_sheet (sheet, ws_command_set_filter (-1, g_variant_new ("()"), NULL), NULL));
  apply (&sheet,
         ws_command_set_filter (0, g_variant_new_parsed ("('between', [<1.0>], @av [])"), NULL));
  results = calculate (sheet, NULL);
  g_assert_null (ws_arrange_reapply_filters (results, NULL, &error));
  g_assert_error (error, WS_ERROR, WS_FAILED_SYNTAX);
}

static void
test_sort (void)
{
  g_autoptr (WsSheet) sheet =
      sheet_from_csv ("a,b,c\n1,x,=-A2\n2,y,=-A3\n3,z,=-A4\n4,y,=-A5\n5,x,=-A6\n"
                      "all,,\"=SUBTOTAL(9,C2:C6)\"\n");
  const WsSortColumn columns[] = { { 1, TRUE }, { 2, FALSE } };
  g_autoptr (WsResults) results = NULL;

  filter (&sheet, 0, WS_CONDITION_ONE_OF, "1|2|4|5");
  results = calculate (sheet, NULL);
  apply (&sheet, ws_arrange_sort (results, columns, 2, NULL, NULL));
  assert_visible (sheet, 2, "-4 -2 -5 -1 -12");
  apply (&sheet, ws_arrange_clear_filters (sheet));
  assert_visible (sheet, 2, "-4 -2 -3 -5 -1 -15");
}

static void
assert_choices (WsResults *results, const char *search, guint limit, const char *expected)
{
  g_autoptr (WsChoices) choices = ws_arrange_list_choices (results, 0, search, limit, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < choices->listed->len; i++) {
    const WsChoice *choice = &g_array_index (choices->listed, WsChoice, i);

    g_string_append_printf (text, "%s×%d ", choice->label ? choice->label : "_", choice->count);
  }
  g_string_append_printf (text, "of %u", choices->n_values);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_choices (void)
{
  g_autoptr (WsSheet) sheet =
      sheet_from_csv ("a,b\nPear,1\nfig,1\n,1\npear,1\nplum,2\n10,1\n9,1\n9,1\n");
  g_autoptr (WsResults) results = NULL;

  filter (&sheet, 0, WS_CONDITION_EQUAL, "fig");
  filter (&sheet, 1, WS_CONDITION_EQUAL, "1");
  results = calculate (sheet, NULL);
  assert_choices (results, "", 10, "9×2 10×1 fig×1 Pear×2 _×1 of 5");
  assert_choices (results, "", 2, "9×2 Pear×2 of 5");
  assert_choices (results, "P", 10, "Pear×2 of 1");
}

/* A is 1 to 20,000 below the header, and the filter keeps the multiples of 4. */
static void
check_subtotals (WsDevice *device)
{
  static const struct {
    const char *formula;
    double all, filtered;
  } cases[] = {
    { "=SUBTOTAL(9,A:A)", 200010000, 50010000 },
    { "=SUBTOTAL(103,A2:B20001)", 40000, 10000 },
    { "=SUBTOTAL(5,OFFSET(A2,0,0,100))", 1, 4 },
    { "=AGGREGATE(1,5,A:A)", 10000.5, 10002 },
    { "=AGGREGATE(15,7,A:A,2)", 2, 8 },
    { "=AGGREGATE(12,1,A2:A13)", 6.5, 8 },
    { "=AGGREGATE(9,6,A:A)", 200010000, 200010000 },
    { "=SUM(A:A)", 200010000, 200010000 },
  };
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) all = sheet_from_csv ("a,b\n");
  g_autoptr (WsSheet) filtered = NULL;

  sheet_set (&all, "A2:A20001", "=ROW()-1");
  sheet_set (&all, "B2:B20001", "=MOD(A2,4)");
  sheet_set (&all, "C2:C20001", "=SUBTOTAL(2,A$2:A2)");
  sheet_set (&all, "D2:D20001", "=A2-SUBTOTAL(5,A:A)");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    sheet_set_cell (&all, 5 + (int) i, 0, cases[i].formula);
  filtered = ws_sheet_ref (all);
  filter (&filtered, 1, WS_CONDITION_EQUAL, "0");

  for (int step = 0; step < 3; step++) {
    g_autoptr (WsResults) results = calculate_with (calculator, step == 1 ? filtered : all, device);

    for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
      const WsRunReport *run = ws_report_find (ws_results_get_report (results), 5 + (int) i, 0);

      g_assert_cmpfloat (number_at (results, 5 + i, 0), ==,
                         step == 1 ? cases[i].filtered : cases[i].all);
      g_assert_cmpint (run->dirty_rows > 0, ==, step == 0 || cases[i].filtered != cases[i].all);
    }
    g_assert_cmpfloat (number_at (results, 2, 10001), ==, step == 1 ? 2500 : 10001);
    g_assert_cmpfloat (number_at (results, 3, 10001), ==, step == 1 ? 9997 : 10000);
    g_assert_cmpint (run_at (results, "B2")->dirty_rows > 0, ==, step == 0);
  }
}

static void
test_subtotals (void)
{
  g_autoptr (WsDevice) device = find_device ();

  check_subtotals (NULL);
  check_subtotals (device);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arrange/conditions", test_conditions);
  g_test_add_func ("/arrange/styles-by-row", test_styles_by_row);
  g_test_add_func ("/arrange/spelling", test_spelling);
  g_test_add_func ("/arrange/follows-edits", test_follows_edits);
  g_test_add_func ("/arrange/damaged", test_damaged);
  g_test_add_func ("/arrange/sort", test_sort);
  g_test_add_func ("/arrange/choices", test_choices);
  g_test_add_func ("/arrange/subtotals", test_subtotals);
  ws_crash_guard_exit (g_test_run ());
}
