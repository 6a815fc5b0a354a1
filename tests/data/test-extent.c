/* Ctrl and the arrow keys, against a walk from cell to cell. */

#include "data/extent.h"
#include "sheet/command.h"

#define N_ROWS (3 * WS_CHUNK_ROWS)

static WsRow
walk (const gboolean *filled, WsRow n_rows, WsRow from, int step)
{
  WsRow row = from + step;

  if (row < 0)
    return 0;
  if (filled[from] && filled[row]) {
    while (row + step >= 0 && filled[row + step])
      row += step;
    return row;
  }
  while (row > 0 && row < n_rows && !filled[row])
    row += step;
  if (row < n_rows)
    return row;
  return from < n_rows - 1 ? n_rows - 1 : WS_MAX_ROWS - 1;
}

static WsSheet *
make_column (GRand *random, gboolean *filled)
{
  static const char *const inputs[] = { "", "", "1", "=B1", "=2" };
  g_autoptr (WsStrings) strings = ws_strings_new ();
  WsSheet *sheet = ws_sheet_new (strings, &(WsColumnFormat){ 0 });

  for (WsRow row = 0; row < N_ROWS;) {
    int length = g_rand_int_range (random, 1, g_rand_boolean (random) ? 4 : 2 * WS_CHUNK_ROWS);
    WsArea area = { 0, 1, { row, MIN (row + length, N_ROWS) } };
    const char *input = inputs[g_rand_int_range (random, 0, G_N_ELEMENTS (inputs))];
    g_autoptr (WsSheet) before = sheet;

    sheet = ws_sheet_apply (before, ws_command_set (area, input), NULL);
    g_assert_nonnull (sheet);
    for (; row < area.rows.end; row++)
      filled[row] = input[0] != '\0';
  }
  return sheet;
}

static void
test_jump (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 100; i++) {
    g_autofree gboolean *filled = g_new0 (gboolean, N_ROWS + 2);
    g_autoptr (WsSheet) sheet = make_column (random, filled);
    WsRow n_rows = ws_sheet_get_n_rows (sheet);
    WsPlace place = { 0, 0 };

    for (int j = 0; j < 20; j++) {
      gboolean down = g_rand_boolean (random);

      if (place.row >= n_rows || j % 4 == 0)
        place.row = g_rand_int_range (random, 0, MAX (n_rows, 1));
      g_assert_cmpint (ws_extent_jump (sheet, NULL, place, down ? WS_DOWN : WS_UP).row, ==,
                       walk (filled, n_rows, place.row, down ? 1 : -1));
      place = ws_extent_jump (sheet, NULL, place, down ? WS_DOWN : WS_UP);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extent/jump", test_jump);
  return g_test_run ();
}
