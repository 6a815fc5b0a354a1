/* How long the real window keeps a user waiting. It prints a table, and asserts nothing of time. */

#include "tests/app/stalls.h"
#include "tests/app/walk-options.h"
#include "tests/app/walk-sales.h"
#include "tests/bench/export.h"

#define SALES_ROWS 10000000
#define EXPORT_ROWS 1000000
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

static void
activate (WsWindow *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), action, NULL));
}

static void
wait_for_step (WsWindow *window, guint step)
{
  WsModel *model = ws_shell_get_model (window->shell);

  wait_until (ws_model_get_step (model) == step &&
              ws_model_is_up_to_date (model, ws_model_get_results (model)));
  catch_up (GTK_WIDGET (window));
}

/* Of the edit that was just asked for, and of undoing it. */
static void
report_edit (WsWindow *window, const char *what, gint64 started)
{
  wait_for_step (window, 1);
  report (what, started);
  started = start ();
  activate (window, "win.undo");
  wait_for_step (window, 0);
  report ("  undo", started);
  wait_for_focus (window);
}

/* `button` is that of the action's dialog, if it has one. */
static void
time_edit (WsWindow *window, const char *what, const char *area, const char *action,
           const char *button)
{
  gint64 started;

  go_to (window, area);
  started = start ();
  activate (window, action);
  if (button != NULL)
    click_label (button);
  report_edit (window, what, started);
}

static void
time_questions (WsWindow *window)
{
  gint64 started = start ();

  go_to (window, "A:L");
  wait_until (is_shown_in (window->status_bar, "Sum "));
  report ("figures of all", started);
  go_to (window, "I:I");
  started = start ();
  gtk_widget_activate_action (GTK_WIDGET (window), "win.chart", "s", "line");
  wait_for_step (window, 1);
  for (int i = 0; i < SETTLING_STEPS; i++)
    catch_up (GTK_WIDGET (window));
  report_edit (window, "chart prices", started);
}

static void
time_filter (WsWindow *window)
{
  gint64 started;

  go_to (window, "E2");
  started = start ();
  activate (window, "win.filter");
  wait_until (is_shown ("most frequent"));
  report ("list emails", started);
  started = start ();
  type_text ("me\n");
  report_edit (window, "filter emails", started);
}

static void
time_find (WsWindow *window)
{
  gint64 started;

  go_to (window, "A1");
  started = start ();
  activate (window, "win.replace");
  type_text ("example");
  wait_until (is_shown_in (window->find_bar, "of 1,000,000"));
  report ("find a word", started);
  type_text ("\ttest");
  started = start ();
  click_label ("Replace All");
  report_edit (window, "replace it", started);
  press ("ctrl+f Escape");
}

static void
time_tools (WsWindow *window)
{
  g_autoptr (GString) csv = bench_export_new (EXPORT_ROWS);
  gint64 started;

  write_file ("export.csv", csv->str);
  fill_screen (window);
  g_print ("\nTools on an export of a million rows\n");
  open_file ("export.csv");
  wait_until (window->shell->document != NULL &&
              ws_files_get_state (window->files) == WS_FILES_IDLE);
  wait_for_step (window, 0);
  time_edit (window, "sort by name", "D2", "win.sort-ascending", NULL);
  time_filter (window);
  time_edit (window, "split emails", "E2", "win.split-column", "Split");
  time_edit (window, "duplicates by customer", "C:C", "win.remove-duplicates", "Remove");
  time_edit (window, "summarise by customer", "C2", "win.summarise-by", "Summarise");
  time_edit (window, "fill all down", "A2:L1000001", "win.fill-down", NULL);
  go_to (window, "A:L");
  activate (window, "win.copy");
  time_edit (window, "paste all", "M1", "win.paste", NULL);
  time_find (window);
  time_questions (window);
  go_to (window, "I2");
  activate (window, "win.sort-ascending");
  wait_for_step (window, 1);
  started = start ();
  activate (window, "win.save");
  wait_until (!ws_document_get_modified (window->shell->document) &&
              ws_files_get_state (window->files) == WS_FILES_IDLE);
  report ("save, sorted", started);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/bench/sales", time_sales);
  add_window_test ("/bench/tools", time_tools);
  add_window_test ("/bench/options", time_options);
  add_window_test ("/bench/many-runs", time_many_runs);
  ws_crash_guard_exit (g_test_run ());
}
