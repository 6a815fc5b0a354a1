#include "tests/app/walk-options.h"

#define N_MOVES 12

static gboolean
has_device_results (WsWindow *window)
{
  WsModel *model = window->shell->document != NULL ? ws_shell_get_model (window->shell) : NULL;

  return model != NULL && ws_model_get_phase (model) == WS_PHASE_DONE &&
         ws_model_get_last_report (model)->device != NULL;
}

void
open_option_example (WsWindow *window, const char *size)
{
  GtkWidget *sizes;

  wait_until ((sizes = find_widget (window->start_page, GTK_TYPE_DROP_DOWN)) != NULL);
  click (sizes);
  wait_until (find_widget (sizes, GTK_TYPE_POPOVER) != NULL);
  click_label (size);
  wait_until (find_widget (sizes, GTK_TYPE_POPOVER) == NULL);
  click_label ("Option Pricing");
  wait_until (has_device_results (window));
  wait_until (get_drawn (window, "F2")[0] != '\0' && !is_stale (window, "F2"));
}

static guint64
get_charted_generation (WsWindow *window)
{
  return ws_chart_view_get_generation (get_chart_view (window));
}

void
chart_call_prices (WsWindow *window)
{
  point_at_cell (window, "F2", "click 1");
  expect_selection (window, "F2");
  click_label ("Chart");
  click_label ("Histogram");
  wait_until (get_charted_generation (window) > 0);
}

static void
move_pointer (double distance)
{
  g_autofree char *pixels = g_strdup_printf ("%d", (int) distance);

  run_command ((const char *[]){ "xdotool", "mousemove_relative", pixels, "0", NULL });
}

static gboolean
shows_other_than (WsWindow *window, const char *price)
{
  if (ws_model_is_steady (ws_shell_get_model (window->shell))) {
    g_assert_false (is_stale (window, "F2"));
    g_assert_false (gtk_widget_get_visible (GTK_WIDGET (window->calculation_bar)));
  }
  return !g_str_equal (get_drawn (window, "F2"), price);
}

guint
drag_volatility (WsWindow *window)
{
  GtkRange *scale = find_widget (window->slider_bar, GTK_TYPE_SCALE);
  guint n_refreshes = 0;
  int knob_start, knob_end;
  double stride;

  catch_up (GTK_WIDGET (scale));
  gtk_range_get_slider_range (scale, &knob_start, &knob_end);
  stride = (double) (gtk_widget_get_width (GTK_WIDGET (scale)) - knob_end) / N_MOVES;
  point_at (scale, (knob_start + knob_end) / 2.0, gtk_widget_get_height (GTK_WIDGET (scale)) / 2.0,
            "mousedown 1");
  catch_up (GTK_WIDGET (scale));

  /* Two moves at a time, so that the second finds the first one's calculation under way. */
  for (int i = 0; i < N_MOVES; i += 2, n_refreshes++) {
    g_autofree char *price = g_strdup (get_drawn (window, "F2"));
    guint64 charted = get_charted_generation (window);

    move_pointer (stride);
    move_pointer (stride);
    wait_until (shows_other_than (window, price) && get_charted_generation (window) > charted);
  }
  screenshot ("options-dragging");
  move_pointer (N_MOVES * stride / 2);
  wait_until (gtk_range_get_value (scale) == 1);
  run_command ((const char *[]){ "xdotool", "mouseup", "1", NULL });
  wait_until (has_device_results (window));
  return n_refreshes;
}
