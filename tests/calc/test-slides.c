/* Ranges that slide, grow and shrink down a run give the bits of a plain recursion over the tree
 * that host/tree.h describes. */

#include "fixture.h"
#include "functions/kernels.h"
#include "functions/function.h"
#include "calc/result-cells.h"

#define N_ROWS 9000
#define N_LEVELS 5
#define FORMULA_COLUMN 2

/* The cells of columns A and B, and every node over them. */
typedef struct {
  const WsFunction *function;
  WsValue cells[2][N_ROWS];
  ws_summary nodes[N_LEVELS][N_ROWS];
} Reference;

typedef struct {
  WsRow row; /* for the run's first row */
  gboolean is_fixed;
} Corner;

static char *
random_field (GRand *random, int row)
{
  static const char *const odd[] = { "", "", "text", "TRUE", "0" };
  static const char *const rare[] = { "#N/A", "#DIV/0!", "1e308", "-1e308", "1e-300", "1e160" };

  /* Errors and overflow keep to one stretch, so that most ranges still give numbers. */
  if (row > N_ROWS - 600 && g_rand_int_range (random, 0, 40) == 0)
    return g_strdup (rare[g_rand_int_range (random, 0, G_N_ELEMENTS (rare))]);
  if (row / 100 == 7)
    return g_strdup ("");
  if (g_rand_int_range (random, 0, 8) == 0)
    return g_strdup (odd[g_rand_int_range (random, 0, G_N_ELEMENTS (odd) - (row > 100))]);
  return g_strdup_printf ("%de-6", g_rand_int_range (random, 600000, 1500000));
}

static WsSheet *
random_data (GRand *random)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  for (int row = 0; row < N_ROWS; row++) {
    g_autofree char *x = random_field (random, row);
    g_autofree char *y = random_field (random, row);

    g_string_append_printf (csv, "%s,%s\n", x, y);
  }
  return sheet_from_csv (csv->str);
}

static WsValue
cell_at (WsResults *results, int column, WsRow row)
{
  return ws_column_get (ws_results_get_column (results, column), row);
}

static ws_summary
merge (const Reference *reference, ws_summary a, ws_summary b)
{
  return ws_summary_merge (reference->function->summary, a, b);
}

static ws_summary
node_at (const Reference *reference, int level, WsRow index)
{
  return index < N_ROWS ? reference->nodes[level][index]
                        : ws_summary_empty (reference->function->summary);
}

static ws_summary
summarise (const Reference *reference, int level, WsRow first, WsRow last)
{
  ws_summary summary = ws_summary_empty (reference->function->summary);

  if (first > last || first / WS_FAN == last / WS_FAN) {
    for (WsRow i = first; i <= last; i++)
      summary = merge (reference, summary, node_at (reference, level, i));
    return summary;
  }
  for (WsRow i = first | (WS_FAN - 1); i >= first; i--)
    summary = merge (reference, node_at (reference, level, i), summary);
  summary = merge (reference, summary,
                   summarise (reference, level + 1, first / WS_FAN + 1, last / WS_FAN - 1));
  return merge (reference, summary, summarise (reference, level, last & ~(WS_FAN - 1), last));
}

static Reference *
reference_new (const char *name, WsSheet *data)
{
  g_autoptr (WsResults) results = calculate (data, NULL);
  Reference *reference = g_new (Reference, 1);

  reference->function = ws_function_find (name);
  for (WsRow row = 0; row < N_ROWS; row++) {
    for (int column = 0; column < 2; column++)
      reference->cells[column][row] = cell_at (results, column, row);
    reference->nodes[0][row] = ws_summary_of (reference->function->summary,
                                              reference->cells[0][row], reference->cells[1][row]);
  }
  for (int level = 1; level < N_LEVELS; level++) {
    for (WsRow i = 0; i < N_ROWS; i++)
      reference->nodes[level][i] =
          i * WS_FAN < N_ROWS
              ? summarise (reference, level - 1, i * WS_FAN, i * WS_FAN + WS_FAN - 1)
              : node_at (reference, level, N_ROWS);
  }
  return reference;
}

static void
append_range (GString *formula, char column, const Corner corners[2])
{
  for (int i = 0; i < 2; i++)
    g_string_append_printf (formula, "%s%c%s%d", i > 0 ? ":" : "", column,
                            corners[i].is_fixed ? "$" : "", corners[i].row + 1);
}

static ws_summary
summarise_range (const Reference *reference, const Corner corners[2], int n_rows_down)
{
  WsRow a = corners[0].row + (corners[0].is_fixed ? 0 : n_rows_down);
  WsRow b = corners[1].row + (corners[1].is_fixed ? 0 : n_rows_down);

  return summarise (reference, 0, MIN (a, b), MAX (a, b));
}

/* Spans come in every order of magnitude, and often lie near the sizes of nodes and blocks. */
static int
random_span (GRand *random)
{
  static const int sizes[] = { 1, 16, 32, 256, 288, 512, 1024, 4096 };
  int size = sizes[g_rand_int_range (random, 0, G_N_ELEMENTS (sizes))];
  int near = size + g_rand_int_range (random, -3, 4);

  return g_rand_boolean (random) ? MAX (near, 0) : g_rand_int_range (random, 0, 2 * size);
}

static void
random_corners (GRand *random, Corner corners[2])
{
  int span = random_span (random), which = g_rand_int_range (random, 0, 8);
  WsRow top =
      g_rand_boolean (random) ? random_span (random) : g_rand_int_range (random, 0, N_ROWS - span);

  corners[0] = (Corner){ top, which == 0 || which == 1 || which == 4 };
  corners[1] = (Corner){ corners[0].row + span + 1, which >= 2 && which <= 4 };
}

/* One run of one or two ranges, the second after a value from the formula's own row. */
static void
check_run (const Reference *reference, WsSheet *data, WsCalculator *calculator, GRand *random)
{
  int kind = reference->function->summary;
  gboolean has_more = kind != WS_SUMMARY_PAIRS && g_rand_int_range (random, 0, 4) == 0;
  WsRow first = g_rand_int_range (random, 0, 3000);
  WsRows rows = { first, first + 1 + random_span (random) % 3000 };
  g_autofree char *area = ws_area_name ((WsArea){ FORMULA_COLUMN, FORMULA_COLUMN + 1, rows });
  g_autoptr (GString) formula = g_string_new (NULL);
  g_autoptr (WsSheet) sheet = ws_sheet_ref (data);
  g_autoptr (WsResults) results = NULL;
  Corner corners[2][2];

  random_corners (random, corners[0]);
  random_corners (random, corners[1]);
  g_string_printf (formula, "=%s(", reference->function->info.name);
  append_range (formula, 'A', corners[0]);
  if (kind == WS_SUMMARY_PAIRS)
    append_range (g_string_append_c (formula, ','), 'B', corners[0]);
  if (has_more) {
    g_string_append_printf (formula, ",B%d,", first + 1);
    append_range (formula, 'A', corners[1]);
  }
  g_string_append_c (formula, ')');
  sheet_set (&sheet, area, formula->str);
  results = calculate_with (calculator, sheet, NULL);

  for (WsRow row = rows.first; row < rows.end; row += g_rand_int_range (random, 1, 6)) {
    ws_summary summary = summarise_range (reference, corners[0], row - first);
    WsValue words[WS_MAX_SUMMARY_WORDS], expected;

    if (has_more)
      summary = merge (
          reference, merge (reference, summary, ws_summary_of (kind, reference->cells[1][row], 0)),
          summarise_range (reference, corners[1], row - first));
    ws_summary_store (kind, summary, words, 1);
    reference->function->finish (&expected, words, 1, 1);
    if (cell_at (results, FORMULA_COLUMN, row) != expected)
      g_error ("%s over %s is wrong in row %d", formula->str, area, row + 1);
  }
}

static void
test_function (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (name));
  g_autoptr (WsSheet) data = random_data (random);
  g_autoptr (WsCalculator) calculator = ws_calculator_new (3);
  g_autofree Reference *reference = reference_new (name, data);

  for (int i = 0; i < (g_test_thorough () ? 5000 : 150); i++)
    check_run (reference, data, calculator, random);
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "SUM", "MAX", "MIN", "PRODUCT", "STDEV", "KURT", "CORREL" };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = g_strconcat ("/slides/", names[i], NULL);

    g_test_add_data_func (path, names[i], test_function);
  }
  return g_test_run ();
}
