/* How long the real window keeps a user waiting. It prints a table, and asserts nothing of time. */

#include "tests/app/stalls.h"
#include "tests/app/walk-options.h"
#include "tests/app/walk-sales.h"

#define SALES_ROWS 10000000
#define SCROLL_STEPS 100
#define MANY_RUNS 50000
#define SETTLING_STEPS 30

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static gint64
start (void)
{
  stalls_start ();
  return g_get_monotonic_time ();
}

static void
report (const char *what, gint64 started)
{
  Stalls stalls = stalls_stop ();
  g_autoptr (GArray) frames = stalls.frames_ms;

  g_array_sort (frames, compare_times);
  g_print ("%-28s %9.0f %14.1f %13.1f\n", what,
           (double) (g_get_monotonic_time () - started) / G_TIME_SPAN_MILLISECOND,
           stalls.longest_stall_ms,
           frames->len > 0 ? g_array_index (frames, double, frames->len / 2) : 0);
}

static void
fill_screen (WsWindow *window)
{
  gtk_window_maximize (GTK_WINDOW (window));
  wait_until (gtk_window_is_maximized (GTK_WINDOW (window)));
  catch_up (GTK_WIDGET (window));
}

/* Each frame shows new rows, so none is drawn from the last. */
static void
time_scrolling (WsWindow *window, const char *what, double pixels)
{
  GtkAdjustment *rows = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (window->grid));
  gint64 started = start ();

  for (int i = 0; i < SCROLL_STEPS; i++) {
    gtk_adjustment_set_value (rows, gtk_adjustment_get_value (rows) + pixels);
    catch_up (GTK_WIDGET (window));
  }
  report (what, started);
  gtk_adjustment_set_value (rows, 0);
}

static void
time_sales (WsWindow *window)
{
  write_sales (SALES_ROWS);
  fill_screen (window);
  g_print ("\nTen million rows, in ms: %13s %14s %13s\n", "whole", "longest stall", "median frame");
  for (const SalesStep *step = sales_steps; step->name != NULL; step++) {
    gint64 started = start ();

    step->take (window, SALES_ROWS);
    report (step->name, started);
  }
}

static void
time_options (WsWindow *window)
{
  gint64 started;

  fill_screen (window);
  g_print ("\nThe option example, a million rows\n");
  started = start ();
  open_option_example (window, "1 million rows");
  report ("open", started);
  time_scrolling (window, "scroll by rows", 80);
  time_scrolling (window, "scroll by pages", 800);
  started = start ();
  chart_call_prices (window);
  report ("chart", started);
  started = start ();
  drag_volatility (window);
  report ("drag the slider", started);
}

static void
wait_for_runs (WsWindow *window, const char *cell)
{
  expect_cell (window, "B2", cell);
  wait_until (ws_model_get_phase (ws_shell_get_model (window->shell)) == WS_PHASE_DONE);
  for (int i = 0; i < SETTLING_STEPS; i++)
    catch_up (GTK_WIDGET (window));
}

static void
time_many_runs (WsWindow *window)
{
  g_autoptr (GString) csv = g_string_new ("1\n");
  gint64 started;

  for (int row = 2; row <= MANY_RUNS + 1; row++)
    g_string_append_printf (csv, "1,=$A$1*%d\n", row);
  write_file ("runs.csv", csv->str);
  fill_screen (window);
  g_print ("\nFifty thousand runs\n");
  started = start ();
  open_file ("runs.csv");
  wait_for_runs (window, "2");
  report ("open", started);
  started = start ();
  type_text ("5\n");
  wait_for_runs (window, "10");
  report ("edit", started);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/bench/sales", time_sales);
  add_window_test ("/bench/options", time_options);
  add_window_test ("/bench/many-runs", time_many_runs);
  ws_crash_guard_exit (g_test_run ());
}
