/* A bank statement from a European Excel: opened, extended, saved and opened again. */

#include "app/edit/column-dialog.h"
#include "tests/app/driver.h"

static const char statement[] = "sep=;\r\n"
                                "Date;Payee;Amount\r\n"
                                "03/04/2024;Caf\xE9;-1,50\r\n"
                                "13/04/2024;Pay;1.234,56\r\n"
                                "02/05/2024;Rent;-800,00\r\n";

static const char extended[] = "sep=;\r\n"
                               "Date;Payee;Amount;Month;Balance\r\n"
                               "03/04/2024;Caf\xE9;-1,50;4;-1,5\r\n"
                               "13/04/2024;Pay;1.234,56;4;1233,06\r\n"
                               "02/05/2024;Rent;-800,00;5;433,06\r\n";

static void
add_column (WsWindow *window, const char *keys)
{
  wait_for_focus (window);
  press ("ctrl+alt+f");
  wait_for_dialog ("WsColumnDialog");
  type_text (keys);
}

static void
open_and_extend (WsWindow *window)
{
  write_file ("statement.csv", statement);
  open_file ("statement.csv");
  g_assert_true (is_shown_in (wait_for_dialog ("AdwMessageDialog"), "Windows-1252"));
  screenshot ("statement-encoding");
  click_label ("Open");
  expect_cell (window, "B2", "Café");

  go_to (window, "C:C");
  wait_until (is_shown_in (window->status_bar, "Sum 433.06"));
  add_column (window, "Month\tMONTH(A2)\n");
  expect_cell (window, "D2", "4");
  expect_cell (window, "D3", "4");
  expect_cell (window, "D4", "5");
  add_column (window, "Balance\tSUM($C$2:C2)\n");
  expect_cell (window, "E4", "433,06");
  screenshot ("statement-extended");
}

static void
test_statement (WsWindow *window)
{
  WsWindow *again;

  open_and_extend (window);
  wait_for_focus (window);
  press ("ctrl+s");
  wait_until (!ws_document_get_modified (window->shell->document));
  g_assert_true (file_holds ("statement.csv", extended));

  again = ws_application_add_window (WS_APPLICATION (ws_shell_get_application (window->shell)));
  gtk_window_close (GTK_WINDOW (window));
  wait_until (count_windows () == 1);
  wait_for_focus (again);
  open_file ("statement.csv");
  expect_cell (again, "B2", "Café");
  g_assert_false (
      gtk_widget_get_visible (gtk_widget_get_last_child (GTK_WIDGET (again->notice_bar))));
  g_assert_false (
      gtk_widget_get_visible (gtk_widget_get_first_child (GTK_WIDGET (again->notice_bar))));

  go_to (again, "A4");
  type_text ("02/06/2024\t\t-700,5\n");
  expect_cell (again, "D4", "6");
  expect_cell (again, "E4", "532,56");
  screenshot ("statement-reopened");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/walk/statement", test_statement);
  ws_crash_guard_exit (g_test_run ());
}
