/* Ctrl and the arrow keys, against a walk from cell to cell. */

#include "edit/command.h"
#include "tools/extent.h"
#include "../lone-sheet.h"
#include "store/row-mask-private.h"
#include "workbook/sheet-private.h"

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

    sheet = apply_to_sheet (before, ws_command_set (area, input), NULL);
    g_assert_nonnull (sheet);
    for (; row < area.rows.end; row++)
      filled[row] = input[0] != '\0';
  }
  return sheet;
}

/* Hides stretches and scattered rows, and keeps in `filled` only the rows that are left. */
static void
hide_rows (GRand *random, WsSheet **sheet, gboolean *filled, WsRow *n_rows)
{
  gsize n_words = ws_mask_count_words (N_ROWS);
  guint64 *words = g_new0 (guint64, n_words);
  g_autoptr (WsRowMask) mask = NULL;
  g_autoptr (WsSheet) before = *sheet;
  WsRow n_left = 0;

  for (WsRow row = 0; row < *n_rows;) {
    int length = g_rand_int_range (random, 1, 2 * WS_CHUNK_ROWS);
    int share = g_rand_int_range (random, 0, 3);

    for (WsRow end = MIN (row + length, *n_rows); row < end; row++) {
      if (g_rand_int_range (random, 0, 2) < share)
        ws_mask_words_add (words, row);
      else
        filled[n_left++] = filled[row];
    }
  }
  memset (filled + n_left, 0, (*n_rows - n_left) * sizeof *filled);
  *n_rows = n_left;
  mask = ws_row_mask_new (words, n_words);
  *sheet = apply_to_sheet (before, ws_command_set_filter (0, g_variant_new ("()"), mask), NULL);
  g_assert_nonnull (*sheet);
}

static void
test_jump (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 100; i++) {
    g_autofree gboolean *filled = g_new0 (gboolean, N_ROWS + 2);
    g_autoptr (WsSheet) sheet = make_column (random, filled);
    WsRow n_rows = ws_sheet_get_n_rows (sheet);
    const WsRowMask *hidden;
    WsRow line = 0;

    if (i % 2 == 1)
      hide_rows (random, &sheet, filled, &n_rows);
    hidden = ws_sheet_get_hidden (sheet);
    for (int j = 0; j < 20; j++) {
      gboolean down = g_rand_boolean (random);
      WsPlace from;

      if (line >= n_rows || j % 4 == 0)
        line = g_rand_int_range (random, 0, MAX (n_rows, 1));
      from = (WsPlace){ 0, ws_row_mask_from_place (hidden, line) };
      line = walk (filled, n_rows, line, down ? 1 : -1);
      g_assert_cmpint (ws_extent_jump (sheet, NULL, from, down ? WS_DOWN : WS_UP).row, ==,
                       MIN (ws_row_mask_from_place (hidden, line), WS_MAX_ROWS - 1));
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
