/* Any text is refused with a place, or is a formula that survives printing, moving and matching. */

#include <stdint.h>

#include "base/error.h"
#include "formula/runs.h"

#define COLUMN 3
#define ROW 20

static void
check_cell (WsFormula *formula, int column, WsRow row)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WsFormula) again = NULL;

  ws_formula_print (formula, column, row, text);
  again = ws_formula_parse (text->str, -1, column, row, NULL, NULL);
  g_assert_nonnull (again);
  g_assert_true (ws_formula_equal (formula, again));
}

static void
check_fill (WsFormula *formula, int column)
{
  g_autoptr (GArray) runs = ws_runs_new ();
  g_autoptr (GError) error = NULL;

  if (!ws_runs_append_filled (runs, column, WS_ALL_ROWS, formula, &error)) {
    g_assert_error (error, WS_ERROR, WS_FAILED_LIMIT);
    return;
  }
  for (guint i = 0; i < runs->len; i++) {
    const WsRun *run = &g_array_index (runs, WsRun, i);

    check_cell (run->formula, column, run->rows.first);
    check_cell (run->formula, column, run->rows.end - 1);
  }
}

static void
check_match (WsFormula *formula, WsRow row, const char *text, gsize length)
{
  g_autoptr (WsFormula) parsed = NULL;

  if (length > WS_MAX_FORMULA_LENGTH || !ws_formula_matches (formula, row, text, length))
    return;
  parsed = ws_formula_parse (text, (gssize) length, COLUMN, row, NULL, NULL);
  g_assert_nonnull (parsed);
  g_assert_true (ws_formula_equal (formula, parsed));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const char *text = (const char *) data;
  g_autoptr (GString) below = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  guint offset = G_MAXUINT;
  g_autoptr (WsFormula) formula =
      ws_formula_parse (text, (gssize) size, COLUMN, ROW, &offset, &error);

  if (formula == NULL) {
    g_assert_nonnull (error);
    g_assert_cmpuint (offset, <=, size);
    return 0;
  }
  g_assert_true (ws_formula_matches (formula, ROW, text, size));
  check_cell (formula, COLUMN, ROW);
  check_fill (formula, 0);
  check_fill (formula, COLUMN + 1);
  ws_formula_print (formula, COLUMN, ROW + 1, below);
  check_match (formula, ROW + 1, below->str, below->len);
  check_match (formula, ROW + 1, text, size);
  return 0;
}
