/* Entering formulas, and filling. */

#include "app/edit/column-dialog.h"
#include "app/grid/grid-private.h"
#include "tests/app/driver.h"

#define SAMPLE "name,qty,price\nbolt,1,10\nnut,2,20\nwasher,3,30\nrivet,4,40\n"

static void
test_formula_column (WsWindow *window)
{
  open_sheet (window, "sample.csv", SAMPLE);
  press ("ctrl+alt+f");
  wait_for_dialog (WS_TYPE_COLUMN_DIALOG);
  type_text ("=total\tprodu");
  wait_until (is_shown ("PRODUCT"));
  screenshot ("column-completion");
  type_text ("\tB2,*C2\n");
  wait_until (is_shown ("At character 13"));
  screenshot ("column-problem");
  press ("Delete Return");
  expect_cell (window, "D1", "=total");
  expect_cell (window, "D5", "160");
  expect_selection (window, "D2:D5");

  wait_for_focus (window);
  press ("ctrl+z");
  expect_cell (window, "D1", "");
  expect_cell (window, "D5", "");
  g_assert_false (ws_document_get_modified (window->document));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/entry/formula-column", test_formula_column);
  return g_test_run ();
}
