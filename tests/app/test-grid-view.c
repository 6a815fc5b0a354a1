/* How the grid shows a sheet: its header, zoom, text, tooltips and menus. */

#include "app/grid/grid-private.h"
#include "tests/app/walk.h"
#include "store/row-mask-private.h"

static int
get_width (WsWindow *window, int column)
{
  return ws_geometry_get_column_width (window->grid->geometry, column);
}

static void
point_at_heading (WsWindow *window, int column, const char *commands)
{
  point_at (window->grid, ws_geometry_get_x (window->grid->geometry, column) + 12, 8, commands);
}

static void
test_frozen_header (WsWindow *window)
{
  const WsGeometry *geometry = window->grid->geometry;
  WsRow top;

  open_orders (window);
  press ("ctrl+End");
  expect_cell (window, "A3001", "part 3001");
  expect_cell (window, "B1", "quantity");
  screenshot ("frozen-header");

  /* The cursor never goes under it. */
  press ("Page_Up Page_Up");
  press ("--repeat 40 --delay 1 Up");
  catch_up (GTK_WIDGET (window));
  top = ws_selection_get_cursor (window->grid->selection).row;
  g_assert_cmpfloat (ws_geometry_get_y (geometry, top), ==, 2 * geometry->row_height);

  point_at_cell (window, "B1", "click 1");
  expect_selection (window, "B1");
  g_assert_true (ws_geometry_is_pinned (geometry));
}

/* Leaves the header and the rows 10, 20, 30 and so on. */
static void
filter_orders (WsWindow *window)
{
  gsize n_words = ws_mask_count_words (3001);
  guint64 *words = g_new0 (guint64, n_words);
  g_autoptr (WsRowMask) mask = NULL;

  for (WsRow row = 1; row < 3001; row++)
    if (row % 10 != 9)
      ws_mask_words_add (words, row);
  mask = ws_row_mask_new (words, n_words);
  ws_shell_apply (window->shell, ws_command_set_filter (1, g_variant_new ("()"), mask));
}

static void
test_hidden_rows (WsWindow *window)
{
  static const char *const steps[][2] = {
    { "Down", "A20" },
    { "Return shift+Down", "A30:A40" },
    { "Return Return Return Right", "B40" },
    { "Up Up Up Up", "B1" },
    { "ctrl+Down", "B3000" },
    { "Down", "B3002" },
    { "ctrl+Home ctrl+End", "E3000" },
    { "ctrl+Home Page_Down Page_Up", "A1" },
  };
  const WsGeometry *geometry = window->grid->geometry;

  open_orders (window);
  go_to (window, "A4");
  filter_orders (window);
  expect_selection (window, "A10");
  expect_cell (window, "A100", "part 100");
  expect_cell (window, "A2", "");
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    press (steps[i][0]);
    expect_selection (window, steps[i][1]);
  }

  point_at (window->grid, geometry->header_width + 20, 4.5 * geometry->row_height, "click 1");
  expect_selection (window, "A30");
  point_at_heading (window, 2, NULL);
  screenshot ("filtered");

  press ("ctrl+z");
  expect_cell (window, "A2", "part 2");
  go_to (window, "A3001");
  press ("ctrl+y");
  expect_selection (window, "A3000");

  point_at (window->grid, ws_geometry_get_x (geometry, 3) - 12, 12, "click 1");
  expect_selection (window, "C3000");
}

static void
test_undo_shows_change (WsWindow *window)
{
  open_orders (window);
  go_to (window, "B2000");
  type_text ("7\n");
  press ("ctrl+Home ctrl+z");
  expect_selection (window, "B2000");
  expect_cell (window, "B2000", "2000");
  press ("ctrl+End ctrl+y");
  expect_selection (window, "B2000");
  expect_cell (window, "B2000", "7");
}

static void
test_widths (WsWindow *window)
{
  const WsGeometry *geometry = window->grid->geometry;
  int row_height, wide;

  open_sheet (window, "widths.csv", "a,b,c\n1,some rather long words,2\n");
  wide = get_width (window, 1);
  ws_shell_apply (window->shell, ws_command_insert_columns (0, 1));
  wait_until (get_width (window, 2) == wide);
  press ("ctrl+z");
  wait_until (get_width (window, 1) == wide);

  go_to (window, "A1:B1");
  press ("ctrl+space");
  point_at (window->grid, ws_geometry_get_x (geometry, 2), 5, "mousedown 1");
  point_at (window->grid, ws_geometry_get_x (geometry, 1) + 100, 5, "mouseup 1");
  wait_until (get_width (window, 0) == 100 && get_width (window, 1) == 100);

  row_height = geometry->row_height;
  press ("ctrl+plus ctrl+equal ctrl+plus ctrl+minus");
  point_at_cell (window, "C5", "keydown ctrl click --repeat 3 --delay 1 4 keyup ctrl");
  wait_until (get_width (window, 0) == 150);
  g_assert_cmpint (geometry->row_height, >, row_height);
  press ("F2");
  screenshot ("zoom");
  press ("Escape ctrl+0");
  wait_until (get_width (window, 0) == 100 && geometry->row_height == row_height);

  point_at_heading (window, 0, "click 3");
  wait_until (is_shown ("Fit Width"));
  screenshot ("column-menu");
  click_label ("Fit Width");
  wait_until (get_width (window, 0) < 40 && get_width (window, 1) == wide);
}

static void
close_menu (WsWindow *window)
{
  catch_up (GTK_WIDGET (window));
  press ("Escape");
  wait_until (!is_shown ("Paste Values") && cursor_has_focus (window));
}

static void
test_menus (WsWindow *window)
{
  open_orders (window);
  go_to (window, "B2:C4");
  point_at_cell (window, "C3", "click 3");
  wait_until (is_shown ("Fill Down"));
  screenshot ("cell-menu");
  click_label ("Fill Down");
  expect_cell (window, "B4", "2");

  point_at (window->grid, 10, ws_geometry_get_y (window->grid->geometry, 5) + 5, "click 3");
  expect_selection (window, "6:6");
  wait_until (is_shown ("Insert Rows Above"));
  close_menu (window);

  press ("Right ctrl+space shift+F10");
  wait_until (is_shown ("Sort Ascending"));
  close_menu (window);
  press ("Down Menu");
  click_label ("Clear");
  expect_cell (window, "B7", "");
}

/* One leap of the pointer does not start a tooltip. */
static void
hover_over (WsWindow *window, const char *cell)
{
  point_at_cell (window, cell, "mousemove_relative 1 0");
}

static void
test_text (WsWindow *window)
{
  open_sheet (
      window, "text.csv",
      "name,note,n,share\n"
      "שלום עולם!,\"12 High Street\r\nLittle Whinging\r\nSurrey\",0,=1/C2\n"
      "東京都の天気予報,a <b>note</b> that is too long for its column to show all of it,1,=D2+1\n"
      "مرحبا بالعالم (1),هذا نص طويل جدا لا يتسع له العمود ولذلك يجب أن يقطع عند نهايته,2,\n");
  expect_cell (window, "B2", "12 High Street ¶ Little Whinging ¶ Surrey");
  g_assert_false (ws_labels_find (window->grid->labels, (WsPlace){ 0, 2 })->is_cut);
  g_assert_true (ws_labels_find (window->grid->labels, (WsPlace){ 0, 1 })->flags &
                 WS_LABEL_RIGHT_TO_LEFT);
  screenshot ("text");

  hover_over (window, "B3");
  wait_until (is_shown ("a <b>note</b> that is too long for its column to show all of it"));
  hover_over (window, "B2");
  wait_until (is_shown ("Little Whinging\r\nSurrey"));
  press ("Down Right");
  hover_over (window, "D3");
  wait_until (is_shown ("The error comes from D2: The formula divides by C2 (0)."));
  screenshot ("error-tooltip");
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_window_test ("/grid-view/frozen-header", test_frozen_header);
  add_window_test ("/grid-view/hidden-rows", test_hidden_rows);
  add_window_test ("/grid-view/undo-shows-change", test_undo_shows_change);
  add_window_test ("/grid-view/widths", test_widths);
  add_window_test ("/grid-view/menus", test_menus);
  add_window_test ("/grid-view/text", test_text);
  ws_crash_guard_exit (g_test_run ());
}
