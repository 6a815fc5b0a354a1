/* How long the real window keeps a user waiting. It prints a table, and asserts nothing of time. */

#include "tests/app/stalls.h"
#include "tests/app/walk-options.h"
#include "tests/app/walk-sales.h"

#define SALES_ROWS 10000000
#define SCROLL_STEPS 100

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

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/bench/sales", time_sales);
  add_window_test ("/bench/options", time_options);
  return g_test_run ();
}
