#include "functions/catalog.h"
#include "tests/edit/fixture.h"

#define TABLE                                                                                      \
  "day|due|at|n\n"                                                                                 \
  "31.01.2024|15.02.2024|08:30|1\n"                                                                \
  "29.02.2024|15.03.2024|17:45|2\n"

static WsNumberStyle
style_at (const WsSheet *sheet, const char *cell)
{
  WsArea area = area_of (cell);

  return ws_sheet_get_format (sheet, area.first_column, area.rows.first).style;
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
    type_in (&sheet, "E2:E3", cases[i].formula);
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
    type_in (&sheet, "E2", g_string_append (call, ")")->str);
    g_assert_cmpint (style_at (sheet, "E2"), ==, function->style);
  }
}

static void
test_through_other_runs (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (TABLE);

  type_in (&sheet, "A4:A100000", "=B3+1");
  type_in (&sheet, "B4:B100000", "=A4+6");
  type_in (&sheet, "E1", "first");
  type_in (&sheet, "E2", "=A2");
  type_in (&sheet, "E3:E100000", "=E2+1");
  type_in (&sheet, "F1", "=MAX(E:E)");
  type_in (&sheet, "G1:H1", "=$G$1+$H$1");
  type_in (&sheet, "A100001", "=COUNT(A1:A100000)");
  g_assert_cmpint (style_at (sheet, "B100000"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "E100000"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "F1"), ==, WS_STYLE_DATE);
  g_assert_cmpint (style_at (sheet, "G1"), ==, WS_STYLE_GENERAL);
  g_assert_cmpint (style_at (sheet, "A100001"), ==, WS_STYLE_GENERAL);
}

/* Followed in full, it would take 2 to the 10,000th steps. */
static void
test_search_is_bounded (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");

  type_in (&sheet, "B1:NTQ1", "=A1+A1");
  g_assert_cmpint (style_at (sheet, "NTQ1"), ==, WS_STYLE_GENERAL);
}

static void
assert_new_date (const char *file, const char *expected)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (file);
  g_autoptr (GString) text = g_string_new (NULL);
  WsColumnFormat format;

  type_in (&sheet, "F1", "2024-03-01");
  type_in (&sheet, "G1", "=F1+0");
  assert_cells (sheet, "F1", expected);
  format = ws_sheet_get_format (sheet, 6, 0);
  ws_field_write (text, &format, ws_number (45352), (WsText){ "", 0 });
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_new_dates_are_spelled_as_the_file (void)
{
  assert_new_date (TABLE, "01.03.2024");
  assert_new_date ("1|2\n", "2024-03-01");
}

static void
test_typed_date_among_numbers (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (TABLE);

  type_in (&sheet, "D2", "12:00");
  assert_cells (sheet, "D2:D3", "0.5\n2");
  type_in (&sheet, "D2:D3", "12:00");
  g_assert_cmpint (style_at (sheet, "D2"), ==, WS_STYLE_TIME);
}

static void
test_set_format (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("n|code\n1.5|007\nx|008\n=A2*2|009\n");
  const WsRowSet *edited;

  apply (&sheet, ws_command_set_format (0, &(WsColumnFormat){ .style = WS_STYLE_TIME }));
  g_assert_cmpint (style_at (sheet, "A4"), ==, WS_STYLE_TIME);
  g_assert_cmpuint (ws_sheet_get_column (sheet, 0)->edited.n_ranges, ==, 0);

  apply (&sheet, ws_command_set_format (0, &(WsColumnFormat){ .decimal_comma = TRUE }));
  assert_cells (sheet, "A2", "1,5");
  edited = &ws_sheet_get_column (sheet, 0)->edited;
  g_assert_cmpmem (edited->ranges, edited->n_ranges * sizeof (WsRows), (&(WsRows){ 1, 2 }),
                   sizeof (WsRows));

  apply (&sheet, ws_command_set_format (1, &(WsColumnFormat){ .type = WS_COLUMN_GENERAL }));
  g_assert_cmpint (ws_sheet_get_column (sheet, 1)->format.type, ==, WS_COLUMN_TEXT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/style/formulas", test_formulas);
  g_test_add_func ("/style/functions", test_functions);
  g_test_add_func ("/style/through-other-runs", test_through_other_runs);
  g_test_add_func ("/style/search-is-bounded", test_search_is_bounded);
  g_test_add_func ("/style/new-dates-are-spelled-as-the-file",
                   test_new_dates_are_spelled_as_the_file);
  g_test_add_func ("/style/typed-date-among-numbers", test_typed_date_among_numbers);
  g_test_add_func ("/style/set-format", test_set_format);
  return g_test_run ();
}
