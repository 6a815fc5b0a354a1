/* How columns come by their formats. */

#include "fixture.h"
#include "workbook/sheet-column.h"

static void
test_typed_date_among_numbers (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a|b|c|n\n|||1\n|||2\n");

  type_in (&sheet, "D2", "12:00");
  assert_cells (sheet, "D2:D3", "0.5\n2");
  type_in (&sheet, "D2:D3", "12:00");
  g_assert_cmpint (ws_sheet_get_column (sheet, 3)->format.style, ==, WS_STYLE_TIME);
}

static void
test_set_format (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("n|code\n1.5|007\nx|008\n=A2*2|009\n");
  const WsRowSet *edited;

  apply (&sheet, ws_command_set_format (0, &(WsColumnFormat){ .style = WS_STYLE_TIME }));
  g_assert_cmpint (ws_sheet_get_column (sheet, 0)->format.style, ==, WS_STYLE_TIME);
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
  g_test_add_func ("/format/typed-date-among-numbers", test_typed_date_among_numbers);
  g_test_add_func ("/format/set-format", test_set_format);
  return g_test_run ();
}
