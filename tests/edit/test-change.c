/* Where two states of a sheet differ. */

#include "edit/change.h"
#include "tests/calc/fixture.h"
#include "../lone-sheet.h"

static void
assert_change (WsSheet *before, GVariant *command, const char *expected, gboolean moves_columns)
{
  g_autoptr (WsSheet) after = apply_to_sheet (before, command, NULL);

  for (int undo = 0; undo < 2; undo++) {
    WsSheet *from = undo ? after : before, *to = undo ? before : after;
    WsArea area = ws_change_find (from, to);
    g_autofree char *name = ws_rows_count (area.rows) > 0 ? ws_area_name (area) : NULL;

    g_assert_cmpstr (name, ==, expected);
    g_assert_cmpint (ws_change_moves_columns (from, to), ==, moves_columns);
  }
}

static void
test_commands (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a,b,c\n1,2,\n3,4,\n5,6,\n");

  sheet_set (&sheet, "C2:C40000", "=A2*B2");
  sheet_set (&sheet, "B5:B40000", "7");
  assert_change (sheet, ws_command_set ((WsArea){ 1, 2, { 29999, 30000 } }, "8"), "B30000", FALSE);
  assert_change (sheet, ws_command_set ((WsArea){ 1, 2, { 29999, 30000 } }, "7"), NULL, FALSE);
  assert_change (sheet, ws_command_set ((WsArea){ 2, 3, { 99, 102 } }, "=1"), "C100:C102", FALSE);
  assert_change (sheet, ws_command_set ((WsArea){ 0, 3, { 2, 4 } }, ""), "A3:C4", FALSE);
  assert_change (sheet, ws_command_set ((WsArea){ 5, 6, { 49999, 50000 } }, "x"), "F50000", FALSE);
  assert_change (sheet, ws_command_insert_rows ((WsRows){ 2, 3 }), "A3:XFD4", FALSE);
  assert_change (sheet, ws_command_insert_columns (1, 2), "B1:D40000", TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/change/commands", test_commands);
  return g_test_run ();
}
