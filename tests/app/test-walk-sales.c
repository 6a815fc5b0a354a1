/* With -m slow, at ten million rows. */

#include "tests/app/walk-sales.h"

static void
test_sales (WsWindow *window)
{
  WsRow n_rows = g_test_slow () ? 10000000 : 20000;

  write_sales (n_rows);
  for (const SalesStep *step = sales_steps; step->name != NULL; step++) {
    g_autofree char *name = g_strconcat ("sales-", step->name, NULL);

    g_test_timer_start ();
    step->take (window, n_rows);
    g_test_message ("%s: %.2f s", step->name, g_test_timer_elapsed ());
    screenshot (name);
  }
  check_sales_export (n_rows);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/walk/sales", test_sales);
  ws_crash_guard_exit (g_test_run ());
}
