/* Moving about, selecting and sizing. */

#include "app/grid/grid-private.h"
#include "tests/app/walk.h"

static void
test_keys (WsWindow *window)
{
  static const char *const steps[][2] = {
    { "Down Down Right", "B3" },
    { "shift+Down shift+Right", "B3:C4" },
    { "Left", "A3" },
    { "ctrl+Right", "C3" },
    { "ctrl+Right", "E3" },
    { "ctrl+Up", "E2" },
    { "ctrl+Down", "E3001" },
    { "Home", "A3001" },
    { "ctrl+shift+Up", "A1:A3001" },
    { "ctrl+Home End", "E1" },
    { "ctrl+End", "E3001" },
    { "ctrl+Home Right Tab Tab Return", "B2" },
    { "shift+Return shift+Tab", "A1" },
    { "ctrl+space", "A:A" },
    { "Down shift+space", "2:2" },
    { "ctrl+a", "A:XFD" },
  };

  open_orders (window);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    press (steps[i][0]);
    expect_selection (window, steps[i][1]);
  }

  press ("ctrl+Home Page_Down");
  expect_cell (window, "A2", "");
  press ("Page_Up");
  expect_selection (window, "A1");
  expect_cell (window, "A2", "part 2");
}

static void
test_last_cell (WsWindow *window)
{
  open_sheet (window, "small.csv", "a,b\n1,2\n");
  press ("ctrl+End ctrl+Down ctrl+Right Down Right");
  expect_selection (window, "XFD268435456");

  /* Rows are still told apart six billion pixels down. */
  point_at_cell (window, "XFC268435453", "click 1");
  expect_selection (window, "XFC268435453");
  screenshot ("last-cell");
  press ("ctrl+Home");
  expect_cell (window, "B2", "2");
}

static void
test_spill (WsWindow *window)
{
  open_sheet (window, "spill.csv", "n,\n500,\"=SEQUENCE(A2,2)\"\n");
  expect_cell (window, "C3", "4");
  press ("ctrl+End");
  expect_selection (window, "C501");
  expect_cell (window, "C501", "1000");
  press ("Left ctrl+Up");
  expect_selection (window, "B2");

  go_to (window, "C3");
  type_text ("x");
  press ("Return");
  expect_cell (window, "B2", "#SPILL!");
  expect_cell (window, "B3", "");
}

static void
test_name_box (WsWindow *window)
{
  open_orders (window);
  go_to (window, "b2000:c2100");
  expect_selection (window, "B2000:C2100");
  expect_cell (window, "B2000", "2000");

  press ("ctrl+g");
  type_text ("<b>&\n");
  wait_until (is_shown ("“<b>&” is not a cell"));
  press ("Escape");
  expect_selection (window, "B2000:C2100");
  g_assert_false (is_shown ("is not a cell"));
}

static void
test_pointer (WsWindow *window)
{
  const WsGeometry *geometry = window->grid->geometry;

  open_orders (window);
  point_at_cell (window, "B2", "mousedown 1");
  point_at_cell (window, "C5", "mouseup 1");
  expect_selection (window, "B2:C5");
  point_at_cell (window, "D7", "keydown shift click 1 keyup shift");
  expect_selection (window, "B2:D7");

  point_at (window->grid, ws_geometry_get_x (geometry, 1) + 20, 5, "mousedown 1");
  point_at_cell (window, "C4", "mouseup 1");
  expect_selection (window, "B:C");
  point_at (window->grid, 10, ws_geometry_get_y (geometry, 3) + 5, "click 1");
  expect_selection (window, "4:4");
  point_at (window->grid, 10, 5, "click 1");
  expect_selection (window, "A:XFD");

  point_at_cell (window, "A3", "click --repeat 10 --delay 1 5");
  expect_cell (window, "A2", "");
}

static void
test_autoscroll (WsWindow *window)
{
  WsSelection *selection = ws_shell_get_selection (window->shell);

  open_orders (window);
  point_at_cell (window, "B2", "mousedown 1");
  point_at (window->grid, 200, window->grid->geometry->height + 25, NULL);
  wait_until (ws_selection_get_area (selection).rows.end > 50);
  point_at (window->grid, 200, 200, "mouseup 1");
  g_assert_cmpint (ws_selection_get_area (selection).rows.first, ==, 1);
  expect_cell (window, "A2", "");
}

static void
resize_first_column (WsWindow *window, int width)
{
  const WsGeometry *geometry = window->grid->geometry;

  point_at (window->grid, ws_geometry_get_x (geometry, 1), 5, "mousedown 1");
  point_at (window->grid, geometry->header_width + width, 5, "mouseup 1");
  wait_until (ws_geometry_get_column_width (geometry, 0) == width);
}

static void
test_resizing_is_one_step (WsWindow *window)
{
  const WsGeometry *geometry = window->grid->geometry;
  WsModel *model;
  int fitted;

  open_sheet (window, "wide.csv", "a rather long name,n\nx,1\n");
  model = ws_shell_get_model (window->shell);
  fitted = ws_geometry_get_column_width (geometry, 0);
  g_assert_false (ws_model_can_undo (model));

  point_at (window->grid, ws_geometry_get_x (geometry, 1), 5, "mousedown 1");
  point_at (window->grid, geometry->header_width + 300, 5, NULL);
  wait_until (ws_geometry_get_column_width (geometry, 0) == 300);
  point_at (window->grid, geometry->header_width + 250, 5, "mouseup 1");
  wait_until (ws_sheet_view_get_width (ws_model_get_view (model), 0) == 250);
  g_assert_false (ws_document_get_modified (window->shell->document));

  press ("ctrl+z");
  wait_until (ws_geometry_get_column_width (geometry, 0) == fitted);
  g_assert_false (ws_model_can_undo (model));
  press ("ctrl+shift+z");
  wait_until (ws_geometry_get_column_width (geometry, 0) == 250);
}

static void
test_narrow_numbers (WsWindow *window)
{
  open_sheet (window, "numbers.csv", "n\n123456789012\n0.123456789012\n1.23456789012E-20\n7\n");
  expect_cell (window, "A2", "123456789012");
  expect_cell (window, "A4", "1.23456789012E-20");

  resize_first_column (window, 90);
  expect_cell (window, "A2", "###");
  g_assert_true (g_regex_match_simple ("^0\\.123\\d*…$", get_drawn (window, "A3"), 0, 0));
  g_assert_true (g_regex_match_simple ("^1\\.2\\d*…E-20$", get_drawn (window, "A4"), 0, 0));
  expect_cell (window, "A5", "7");
  screenshot ("narrow-numbers");

  point_at (window->grid, ws_geometry_get_x (window->grid->geometry, 1), 15,
            "click --repeat 2 --delay 1 1");
  expect_cell (window, "A2", "123456789012");

  /* Nor does scrolling leave the last digits standing alone. */
  point_at_cell (window, "C3", "click 7");
  expect_cell (window, "A2", "…");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/grid/keys", test_keys);
  add_window_test ("/grid/last-cell", test_last_cell);
  add_window_test ("/grid/spill", test_spill);
  add_window_test ("/grid/name-box", test_name_box);
  add_window_test ("/grid/pointer", test_pointer);
  add_window_test ("/grid/autoscroll", test_autoscroll);
  add_window_test ("/grid/resizing-is-one-step", test_resizing_is_one_step);
  add_window_test ("/grid/narrow-numbers", test_narrow_numbers);
  ws_crash_guard_exit (g_test_run ());
}
