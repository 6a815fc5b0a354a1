#include <string.h>

#include "base/error.h"
#include "formula/address.h"

static void
test_column_names (void)
{
  const struct {
    int column;
    const char *name;
  } known[] = { { 0, "A" },    { 25, "Z" },    { 26, "AA" },
                { 701, "ZZ" }, { 702, "AAA" }, { 16383, "XFD" } };

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++) {
    g_autofree char *name = ws_column_name (known[i].column);

    g_assert_cmpstr (name, ==, known[i].name);
  }
  for (int column = 0; column < WS_MAX_COLUMNS; column++) {
    g_autofree char *name = ws_column_name (column);
    int found = -1;

    g_assert_cmpuint (ws_column_scan (name, strlen (name), &found), ==, strlen (name));
    g_assert_cmpint (found, ==, column);
  }
}

static void
test_areas (void)
{
  const char *const cases[][2] = {
    { "B2", "B2" },
    { "b2:c9", "B2:C9" },
    { "C9:B2", "B2:C9" },
    { "$B$2:C$9", "B2:C9" },
    { "B:C", "B1:C100" },
    { "2:9", "A2:E9" },
    { "B2:B", "B2:B100" },
    { "B200:B", "B200" },
    { " B2 : B3 ", "B2:B3" },
    { "B2:9", "B2:E9" },
    { "XFD268435456", "XFD268435456" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *name = NULL;
    WsArea area;

    g_assert_true (ws_area_parse (cases[i][0], 5, 100, &area, NULL));
    name = ws_area_name (area);
    g_assert_cmpstr (name, ==, cases[i][1]);
  }
}

static void
test_bad_areas (void)
{
  const char *const cases[] = { "",    "B",   "2",    "B0",         "B2:",   ":B2", "B2:C3:D4",
                                "2:B", "B-2", "XFE1", "A268435457", "A1 B2", "$",   "\xff" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    WsArea area;

    g_assert_false (ws_area_parse (cases[i], 5, 100, &area, &error));
    g_assert_error (error, WS_ERROR, WS_FAILED_SYNTAX);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/address/column-names", test_column_names);
  g_test_add_func ("/address/areas", test_areas);
  g_test_add_func ("/address/bad-areas", test_bad_areas);
  return g_test_run ();
}
