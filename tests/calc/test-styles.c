/* Which results are dates or times. */

#include "calc/styles.h"
#include "tests/calc/fixture.h"
#include "tests/lone-sheet.h"
#include "calc/result-cells.h"

#define TABLE "day,due,at,n\n31.01.2024,15.02.2024,08:30,1\n29.02.2024,15.03.2024,17:45,2\n"

/* A holds dates, B numbers, and C dates as text. */
#define PRICES                                                                                     \
  "day,price,code\n2024-01-31,19.99,'2024-01-01\n2024-02-29,3,'2024-02-01\n2024-03-31,7,'30\n"

static WsNumberStyle
style_at (WsSheet *sheet, const char *cell)
{
  g_autoptr (WsResults) results = calculate (sheet, NULL);
  WsArea area;

  g_assert_true (ws_area_parse (cell, 0, 0, &area, NULL));
  return ws_results_get_format (results, area.first_column, area.rows.first).style;
}

/* As it is saved, with a bar between the cells of a row, and a space between rows. */
static char *
write_cells (WsResults *results, WsArea area)
{
  GString *text = g_string_new (NULL);

  for (WsRow row = area.rows.first; row < area.rows.end; row++) {
    for (int column = area.first_column; column < area.end_column; column++) {
      WsValue value = ws_column_get (ws_results_get_column (results, column), row);
      WsColumnFormat format = ws_results_get_format (results, column, row);

      if (value != WS_BLANK && text->len > 0)
        g_string_append_c (text, column > area.first_column ? '|' : ' ');
      ws_field_show (text, &format, value, ws_results_get_text (results, value));
    }
  }
  return g_string_free (text, FALSE);
}

static void
assert_written (const char *cells, const Case *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++) {
    g_autoptr (WsSheet) sheet = sheet_from_csv (PRICES);
    g_autoptr (WsResults) results = NULL;
    g_autofree char *written = NULL;

    g_test_message ("%s", cases[i].formula);
    sheet_set (&sheet, cells, cases[i].formula);
    results = calculate (sheet, NULL);
    written = write_cells (results, (WsArea){ 4, 9, { 1, 9 } });
    g_assert_cmpstr (written, ==, cases[i].expected);
  }
}

static void
test_one_cell (void)
{
  static const Case cases[] = {
    { "=INDEX(A:B,MATCH(A2,A:A,0),2)", "19.99" },
    { "=INDEX(A:B,MATCH(B2,B:B,0),1)", "2024-01-31" },
    { "=INDEX(A:B,2,MATCH(\"price\",A1:B1,0))", "19.99" },
    { "=INDEX(A2:B2,2)", "19.99" },
    { "=INDEX(A2:B2,1)", "2024-01-31" },
    { "=INDEX((A2:A4,B2:B4),1,1,2)", "19.99" },
    { "=INDEX(SORT(A2:B4,2),1,1)", "2024-02-29" },
    { "=INDEX(SORT(A2:B4,2),1,2)", "3" },
    { "=A2-DATEVALUE(\"2024-01-01\")", "30" },
    { "=A2-\"2024-01-01\"", "30" },
    { "=A2-\"30\"", "2024-01-01" },
    { "=A2-C2", "30" },
    { "=A2-LEFT(C2,10)", "30" },
    { "=A2-RIGHT(C2,2)", "2024-01-30" },
    { "=A2-VALUE(C2)", "30" },
    { "=A3-SUBTOTAL(5,A:A)", "29" },
    { "=A3-AGGREGATE(15,6,A:A,1)", "29" },
    { "=A3-SUBTOTAL(2,A:A)", "2024-02-26" },
    { "=A2-FLOOR(A2,7)", "4" },
    { "=A3-A2*1", "29" },
    { "=A4-SUMIFS(A:A,B:B,3)", "31" },
    { "=A4-SUMPRODUCT(MAX((B2:B4<5)*A2:A4))", "31" },
    { "=A2-45292", "30" },
    { "=-A2+A3", "29" },
    { "=A2-VALUE(RIGHT(C2,2))", "2024-01-30" },
    { "=A2+RIGHT(C2,2)*7", "2024-02-07" },
    { "=MAX(A2,--\"2024-02-20\")", "2024-02-20" },
    { "=A2-10000", "1996-09-14" },
    { "=AVERAGE(A2,A2+TIME(12,0,0))", "2024-01-31 06:00:00" },
    { "=OFFSET(ROW(),1,0)", "#VALUE!" },
    { "=MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX("
      "MAX(MAX("
      "MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(MAX(A2,1),1),1),1),1),1),1),1),"
      "1),1),1),1),"
      "1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1),1)",
      "2024-01-31" },
    { "=A2-WEEKDAY(A2)+1", "2024-01-28" },
    { "=LET(x,A2,x+1)", "2024-02-01" },
    { "=LET(x,A2,y,A3,y-x)", "29" },
    { "=DATEVALUE(C2)", "2024-01-01" },
    { "=TIMEVALUE(\"18:00\")", "18:00:00" },
    { "=OFFSET(A2,1,0)", "2024-02-29" },
    { "=OFFSET(A2,0,1)", "19.99" },
    { "=OFFSET(B2,0,B3-4)", "2024-01-31" },
    { "=INDIRECT(\"A\"&3)", "2024-02-29" },
    { "=INDIRECT(\"B\"&3)", "3" },
    { "=MAX(A2:INDEX(A:A,3))", "2024-02-29" },
    { "=HLOOKUP(\"day\",A1:B4,2,0)", "2024-01-31" },
    { "=HLOOKUP(\"price\",A1:B4,2,0)", "19.99" },
    { "=VLOOKUP(3,CHOOSE({1,2},B2:B4,A2:A4),2,0)", "2024-02-29" },
    { "=LOOKUP(A3,A2:B4)", "3" },
    { "=XLOOKUP(3,B:B,A:A,0)", "2024-02-29" },
    { "=XLOOKUP(4,B:B,A:A,0)", "0" },
    { "=MIN(A2:B2)", "19.99" },
    { "=MAX(A2,B2)", "2024-01-31" },
    { "=AVERAGE(A2,B3)", "22662.5" },
    { "=AVERAGEIF(A:A,A2,B:B)", "19.99" },
    { "=AVERAGEIF(B:B,3,A:A)", "2024-02-29" },
    { "=PERCENTILE(A:A,0.5)", "2024-02-29" },
  };

  assert_written ("E2", cases, G_N_ELEMENTS (cases));
}

static void
test_rows_differ (void)
{
  static const Case cases[] = {
    { "=IF(B2>3,A2,B2)", "2024-01-31 3 2024-03-31" },
    { "=IF(B2>3,A2,A2*1)", "2024-01-31 45351 2024-03-31" },
    { "=IF(B2>3,A2,B2)+1", "2024-02-01 4 2024-04-01" },
    { "=IF(B2>3,A2,0)+5", "2024-02-05 5 2024-04-05" },
    { "=MAX(0,TIME(B2,0,0)-TIME(5,0,0))", "14:00:00 00:00:00 02:00:00" },
    { "=IFS(B2>9,B2,B2>5,A2,TRUE,0)", "19.99 0 2024-03-31" },
    { "=SWITCH(B2,3,A2,B2)", "19.99 2024-02-29 7" },
    { "=CHOOSE(1+(B2=3),A2,B2)", "2024-01-31 3 2024-03-31" },
    { "=IFERROR(A2+0/(B2-3),5)", "2024-01-31 5 2024-03-31" },
    { "=IF(SUM($B$2:B2)>20,A2,B2)", "19.99 2024-02-29 2024-03-31" },
    { "=IF(B2>9,A2,IF(B2>5,B2,E1))", "2024-01-31 2024-01-31 7" },
    { "=A2-C2", "30 28 2024-03-01" },
    { "=INDEX(A2:B2,1+(B2=3))", "2024-01-31 3 2024-03-31" },
  };

  assert_written ("E2:E4", cases, G_N_ELEMENTS (cases));
}

static void
test_spills (void)
{
  static const Case cases[] = {
    { "=SORT(A2:B3,2)", "2024-02-29|3 2024-01-31|19.99" },
    { "=FILTER(A2:B4,B2:B4=3)", "2024-02-29|3" },
    { "=FILTER(A2:B3,{0,1})", "19.99 3" },
    { "=FILTER(A2:A4,B2:B4=4,0)", "0" },
    { "=TRANSPOSE(A2:B3)", "2024-01-31|2024-02-29 19.99|3" },
    { "=HSTACK(B2:B3,UNIQUE(A2:A3),B2:B3)", "19.99|2024-01-31|19.99 3|2024-02-29|3" },
    { "=VSTACK(A2:A3,B2:B3)", "2024-01-31 2024-02-29 19.99 3" },
    { "=IF(B2:B4>3,A2:A4,B2:B4)", "2024-01-31 3 2024-03-31" },
    { "=A2:B2+1", "2024-02-01|20.99" },
    { "=VLOOKUP(A2,A:B,{2,1},0)", "19.99|2024-01-31" },
    { "=XLOOKUP(3,B:B,A:B)", "2024-02-29|3" },
    { "=SEQUENCE(2,1,A2)", "2024-01-31 2024-02-01" },
    { "=GROUPBY(B2:B3,A2:A3,MAX,0,0)", "3|2024-02-29 19.99|2024-01-31" },
    { "=GROUPBY(A2:A3,A2:A3,COUNT,0,0)", "2024-01-31|1 2024-02-29|1" },
  };

  assert_written ("E2", cases, G_N_ELEMENTS (cases));
}

static void
test_reading_others (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (PRICES);
  g_autoptr (WsResults) results = NULL;
  g_autofree char *written = NULL;

  sheet_set (&sheet, "E2", "=SORT(A2:B3,2)");
  sheet_set (&sheet, "G2:G3", "=IF(F2>3,E2,F2)");
  sheet_set (&sheet, "H2:H3", "=G2+1");
  sheet_set (&sheet, "I2", "=INDEX(E2#,1,1)");
  sheet_set (&sheet, "I3", "=MIN(G:G)");
  results = calculate (sheet, NULL);
  written = write_cells (results, (WsArea){ 6, 9, { 1, 3 } });
  g_assert_cmpstr (written, ==, "3|4|2024-02-29 2024-01-31|2024-02-01|3");

  /* Figures about a date and a number are no dates. */
  sheet_set (&sheet, "G2:G3", "=IF(F2>3,F2,E2)");
  g_clear_pointer (&results, ws_results_unref);
  results = calculate (sheet, NULL);
  g_assert_cmpint (ws_statistics_take (results, (WsArea){ 6, 7, { 1, 2 } }, NULL).format.style, ==,
                   WS_STYLE_DATE);
  g_assert_cmpint (ws_statistics_take (results, (WsArea){ 6, 7, { 1, 3 } }, NULL).format.style, ==,
                   WS_STYLE_GENERAL);
}

/* E is a date in odd rows, and a small number in even ones. */
static void
test_picking_from_long_columns (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (PRICES);
  g_autoptr (WsResults) results = NULL;

  sheet_set (&sheet, "D1:D20000", "=ROW()");
  sheet_set (&sheet, "E1:E20000", "=IF(ISODD(D1),$A$2+D1,D1)");
  sheet_set (&sheet, "F1:F20000", "=VLOOKUP(D1,D:E,2,0)");
  sheet_set (&sheet, "G1:G20000", "=MAXIFS(E:E,D:D,D1)");
  sheet_set (&sheet, "H1:H20000", "=XLOOKUP(IF(ISODD(D1),D1,-1),D:D,E:E,1)");
  sheet_set (&sheet, "I1", "=FILTER(E1:E20000,D1:D20000>0)");
  sheet_set (&sheet, "J1", "=E1");
  sheet_set (&sheet, "J2:J20000", "=IF(ISODD(D2),MAX(J$1:J1,E2),1)");
  results = calculate (sheet, NULL);
  for (int column = 9; column > 4; column--) {
    for (WsRow row = 20000; row-- > 0;)
      g_assert_cmpint (ws_results_get_format (results, column, row).style, ==,
                       row % 2 == 0 ? WS_STYLE_DATE : WS_STYLE_GENERAL);
  }
}

/* Each cell takes its kind from the one above, and the first from a choice. */
static void
test_long_chain (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (PRICES);

  sheet_set (&sheet, "E2:E200000", "=IF(ROW()=2,$A$2,IF(ROW()=199999,1,E1))");
  g_assert_cmpint (style_at (sheet, "E199998"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "E200000"), ==, WS_STYLE_GENERAL);
}

static void
test_formulas (void)
{
  const struct {
    const char *formula;
    WsNumberStyle style;
  } cases[] = {
    { "=A2+30", WS_STYLE_DATE },
    { "=(D2+$A$2)-1", WS_STYLE_DATE },
    { "=B2-A2", WS_STYLE_GENERAL },
    { "=A2+(B2-A2)/2", WS_STYLE_DATE },
    { "=A2+C2", WS_STYLE_DATE_TIME },
    { "=INT(A2+C2)", WS_STYLE_DATE },
    { "=C3-C2", WS_STYLE_TIME },
    { "=C2*24", WS_STYLE_GENERAL },
    { "=A2>B2", WS_STYLE_GENERAL },
    { "=MAX(A:A)", WS_STYLE_DATE },
    { "=IF(A2>B2,\"\",B2)", WS_STYLE_DATE },
    { "=IF(A2,D2,0)", WS_STYLE_GENERAL },
    { "=COUNT(A2:A3)", WS_STYLE_GENERAL },
    { "=VLOOKUP(A2,A:D,3,FALSE)", WS_STYLE_TIME },
    { "=VLOOKUP(A2,A:D,4,FALSE)", WS_STYLE_GENERAL },
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv (TABLE);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].formula);
    sheet_set (&sheet, "E2:E3", cases[i].formula);
    g_assert_cmpint (style_at (sheet, "E3"), ==, cases[i].style);
  }
}

static void
test_functions (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (TABLE);
  const WsFunctionInfo *function;

  for (guint i = 0; (function = ws_catalog_get (i)) != NULL; i++) {
    g_autoptr (GString) call = g_string_new (NULL);

    g_string_printf (call, "=%s(", function->name);
    for (guint argument = 0; argument < function->min_arguments; argument++)
      g_string_append (call, argument > 0 ? ",D2" : "D2");
    sheet_set (&sheet, "E2", g_string_append (call, ")")->str);
    g_assert_cmpint (style_at (sheet, "E2"), ==, function->style);
  }
}

static void
test_through_other_runs (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (TABLE);

  sheet_set (&sheet, "A4:A100000", "=B3+1");
  sheet_set (&sheet, "B4:B100000", "=A4+6");
  sheet_set (&sheet, "E1", "first");
  sheet_set (&sheet, "E2", "=A2");
  sheet_set (&sheet, "E3:E100000", "=E2+1");
  sheet_set (&sheet, "F1", "=MAX(E:E)");
  sheet_set (&sheet, "G1:H1", "=$G$1+$H$1");
  sheet_set (&sheet, "A100001", "=COUNT(A1:A100000)");
  g_assert_cmpint (style_at (sheet, "B100000"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "E100000"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "F1"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "G1"), ==, WS_STYLE_GENERAL);
  g_assert_cmpint (style_at (sheet, "A100001"), ==, WS_STYLE_GENERAL);
}

/* Followed reference by reference, it would take 2 to the 10,000th steps. */
static void
test_search_is_bounded (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");

  sheet_set (&sheet, "B1:NTQ1", "=A1+A1");
  g_assert_cmpint (style_at (sheet, "NTQ1"), ==, WS_STYLE_GENERAL);
}

/* A window follows only so many runs, and must not guess past them. */
static void
test_far_dates (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("2024-01-31\n");
  g_autoptr (WsResults) results = NULL;
  g_autoptr (WsStyles) styles = NULL;
  WsNumberStyle style;

  sheet_set (&sheet, "B1:NTQ1", "=A1+1");
  results = calculate (sheet, NULL);
  styles = ws_styles_new (sheet, ws_results_get_cells (results), 100);
  g_assert_false (ws_styles_foresee (styles, 9000, 0, &style));
  g_assert_true (ws_styles_foresee (styles, 50, 0, &style));
  g_assert_cmpint (style, ==, WS_STYLE_DATE);
  g_assert_cmpint (ws_results_get_format (results, 9000, 0).style, ==, WS_STYLE_DATE);
}

static void
assert_new_date (const char *file, const char *expected)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (file);
  g_autoptr (WsResults) results = NULL;
  g_autofree char *written = NULL;
  g_autofree char *both = g_strjoin ("|", expected, expected, NULL);

  sheet_set (&sheet, "F1", "2024-03-01");
  sheet_set (&sheet, "G1", "=F1+0");
  results = calculate (sheet, NULL);
  written = write_cells (results, (WsArea){ 5, 7, { 0, 1 } });
  g_assert_cmpstr (written, ==, both);
}

static void
test_new_dates_are_spelled_as_the_file (void)
{
  assert_new_date (TABLE, "01.03.2024");
  assert_new_date ("1,2\n", "2024-03-01");
}

static void
test_chosen_format (void)
{
  g_autoptr (WsSheet) plain = sheet_from_csv ("n,m\n1.5,=A3+1\n=A2*2,\n");
  g_autoptr (WsSheet) sheet = apply_to_sheet (
      plain, ws_command_set_format (0, &(WsColumnFormat){ .style = WS_STYLE_TIME }), NULL);

  g_assert_cmpint (style_at (sheet, "A3"), ==, WS_STYLE_TIME);
  g_assert_cmpint (style_at (sheet, "B2"), ==, WS_STYLE_TIME);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/styles/formulas", test_formulas);
  g_test_add_func ("/styles/functions", test_functions);
  g_test_add_func ("/styles/through-other-runs", test_through_other_runs);
  g_test_add_func ("/styles/search-is-bounded", test_search_is_bounded);
  g_test_add_func ("/styles/far-dates", test_far_dates);
  g_test_add_func ("/styles/one-cell", test_one_cell);
  g_test_add_func ("/styles/rows-differ", test_rows_differ);
  g_test_add_func ("/styles/spills", test_spills);
  g_test_add_func ("/styles/reading-others", test_reading_others);
  g_test_add_func ("/styles/picking-from-long-columns", test_picking_from_long_columns);
  g_test_add_func ("/styles/long-chain", test_long_chain);
  g_test_add_func ("/styles/new-dates-are-spelled-as-the-file",
                   test_new_dates_are_spelled_as_the_file);
  g_test_add_func ("/styles/chosen-format", test_chosen_format);
  return g_test_run ();
}
