#include "fixture.h"

static void
assert_body (WsSheet *sheet, WsRow header, int column, const char *expected)
{
  g_autofree char *name = ws_area_name (ws_table_find (sheet, NULL, header, column).body);

  g_assert_cmpstr (name, ==, expected);
}

static void
test_ends_at_an_empty_column (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv (",a,b,,rate\n,1,2,,0.2\n,3,,,\n,5,6,,\n");

  assert_body (sheet, 0, 0, "B2:C4");
  assert_body (sheet, 0, 2, "B2:C4");
  assert_body (sheet, -1, 3, "B1:C4");
  assert_body (sheet, 0, 40, "E2");
  sheet_set (&sheet, "D2:D6", "=B2");
  assert_body (sheet, 0, 1, "B2:E6");
}

static void
test_names (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("\" unit\nprice \",,total\n1,2,3\n");
  g_autofree char *named = ws_table_name_column (sheet, 0, 0);
  g_autofree char *unnamed = ws_table_name_column (sheet, 0, 1);

  g_assert_cmpstr (named, ==, "unit price");
  g_assert_cmpstr (unnamed, ==, "Column B");
  g_assert_cmpint (ws_table_guess_header (sheet), ==, 0);
  sheet_set (&sheet, "B1", "5");
  g_assert_cmpint (ws_table_guess_header (sheet), ==, -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/ends-at-an-empty-column", test_ends_at_an_empty_column);
  g_test_add_func ("/table/names", test_names);
  return g_test_run ();
}
