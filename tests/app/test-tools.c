/* The find bar, and the dialogs that split and summarise. */

#include "app/grid/grid-private.h"
#include "app/tools/duplicates-dialog.h"
#include "app/tools/split-dialog.h"
#include "tests/app/driver.h"

#define SAMPLE                                                                                     \
  "name,region,amount\n"                                                                           \
  "\"King, Ada\",North,10\n"                                                                       \
  "\"Hopper, Grace\",South,20\n"                                                                   \
  "\"Noether, Emmy\",north,30\n"                                                                   \
  "\"Wu, Chien-Shiung\",West,40\n"

static void
choose_option (WsWindow *window, const char *label)
{
  click (find_widget (window->find_bar, GTK_TYPE_MENU_BUTTON));
  click_label (label);
  wait_until (!is_shown (label));
  catch_up (GTK_WIDGET (window));
  wait_for_focus (window);
}

static void
test_find_and_replace (WsWindow *window)
{
  open_sheet (window, "sample.csv", SAMPLE);
  press ("ctrl+f");
  type_text ("north");
  catch_up (GTK_WIDGET (window)); /* as "nor" has two matches too */
  wait_until (is_shown ("1 of 2"));
  expect_selection (window, "B2");
  g_assert_cmpint (ws_matches_count (window->grid->matches), ==, 2);
  screenshot ("find");
  press ("Return");
  expect_selection (window, "B4");
  press ("Return shift+Return");
  wait_until (is_shown ("2 of 2"));
  choose_option (window, "Match Case");
  wait_until (is_shown ("1 of 1"));

  choose_option (window, "Regular Expression");
  press ("ctrl+h");
  type_text ("(.+), (.+");
  wait_until (is_shown ("missing terminating"));
  screenshot ("find-bad-pattern");
  type_text (")");
  wait_until (is_shown ("4 of 4"));
  press ("Tab");
  type_text ("$2 $1\n");
  expect_cell (window, "A5", "Chien-Shiung Wu");
  wait_until (is_shown ("1 of 3"));

  press ("Escape");
  go_to (window, "A3:B4");
  g_assert_null (window->grid->matches);
  press ("ctrl+h");
  wait_until (is_shown ("1 of 2"));
  screenshot ("replace-in-selection");
  click_label ("Replace All");
  wait_until (is_shown ("Replaced in 2 cells") && is_shown ("No results"));
  expect_cell (window, "A2", "King, Ada");
  expect_cell (window, "A4", "Emmy Noether");
  click_label ("Undo");
  expect_cell (window, "A4", "Noether, Emmy");
  expect_cell (window, "A5", "Chien-Shiung Wu");
}

/* What is typed goes into its own cell, and never into a match. */
static void
test_find_while_editing (WsWindow *window)
{
  open_sheet (window, "sample.csv", SAMPLE);
  press ("ctrl+f");
  type_text ("o");
  expect_selection (window, "B1");

  point_at_cell (window, "C2", "click 1");
  type_text ("11");
  click (find_widget (window->find_bar, GTK_TYPE_TEXT));
  press ("End u");
  wait_until (is_shown_in (window->find_bar, "2 cells"));
  expect_selection (window, "C2");

  press ("Return");
  expect_selection (window, "B3");
  g_assert_false (ws_editor_is_editing (window->shell->editor));
  expect_cell (window, "C2", "11");
  expect_cell (window, "B3", "South");
}

static void
test_split_and_summarise (WsWindow *window)
{
  gpointer dialog;

  open_sheet (window, "sample.csv", SAMPLE);
  click_label ("Data");
  click_label ("Split Column…");
  dialog = wait_for_dialog ("WsSplitDialog");
  wait_until (is_shown_in (dialog, "Comma") && is_shown_in (dialog, "Grace"));
  g_assert_false (is_shown_in (dialog, "Hopper,"));
  screenshot ("split");
  click_label ("Split");
  expect_cell (window, "C1", "name 2");
  expect_cell (window, "C3", "Grace");
  expect_cell (window, "D3", "South");

  go_to (window, "D3");
  click_label ("Data");
  click_label ("Summarise By…");
  wait_for_dialog ("summarise_dialog");
  screenshot ("summarise");
  press ("alt+s");
  expect_cell (window, "H1", "Sum of amount");
  expect_cell (window, "G2", "North");
  expect_cell (window, "H2", "40");
  go_to (window, "D4");
  type_text ("East\n");
  expect_cell (window, "G2", "East");
  expect_cell (window, "H3", "10");
  screenshot ("summary");
}

static void
test_duplicates_of_whole_rows (WsWindow *window)
{
  open_sheet (window, "sample.csv", "name,n\nAda,1\nAda,2\nAda,1\n");
  click_label ("Data");
  click_label ("Remove Duplicates…");
  wait_for_dialog ("WsDuplicatesDialog");
  click_label ("Remove");
  wait_until (is_shown ("Removed 1 duplicate row"));
  expect_cell (window, "B3", "2");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/tools/find-and-replace", test_find_and_replace);
  add_window_test ("/tools/find-while-editing", test_find_while_editing);
  add_window_test ("/tools/split-and-summarise", test_split_and_summarise);
  add_window_test ("/tools/duplicates-of-whole-rows", test_duplicates_of_whole_rows);
  ws_crash_guard_exit (g_test_run ());
}
