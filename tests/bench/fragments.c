#include "fragments.h"

#define SEED 1
#define ROWS_PER_PIECE 50

/* The digits of the row's number choose the layers around its first cell. */
static void
append_shape (GString *out, int row)
{
  static const struct {
    const char *before, *after; /* column B follows the second */
  } layers[] = {
    { "(", "+" },    { "(", "-" },    { "(", "*" },    { "(", "/" },        { "MAX(", "," },
    { "MIN(", "," }, { "SUM(", "," }, { "ABS(", "-" }, { "AVERAGE(", "," }, { "INT(", "+" },
  };
  g_autoptr (GString) formula = g_string_new (NULL);

  g_string_printf (formula, "A%d", row);
  for (gsize rest = row; rest > 0; rest /= G_N_ELEMENTS (layers)) {
    g_string_prepend (formula, layers[rest % G_N_ELEMENTS (layers)].before);
    g_string_append_printf (formula, "%sB%d)", layers[rest % G_N_ELEMENTS (layers)].after, row);
  }
  g_string_append_printf (out, "\"=%s\"", formula->str);
}

static void
append_field (GString *out, BenchFragments kind, int row)
{
  gboolean is_break = row % ROWS_PER_PIECE == 0;

  if (kind == BENCH_LONE_SHAPES)
    append_shape (out, row);
  else if (kind == BENCH_LONE_NUMBERS)
    g_string_append_printf (out, "=A%d*B%d+%d", row, row, row);
  else if (!is_break)
    g_string_append_printf (out, "=A%d*B%d+1", row, row);
  else if (kind == BENCH_BROKEN_BY_FORMULAS)
    g_string_append_printf (out, "=A%d-%d", row, row);
  else
    g_string_append_printf (out, "%d", row);
}

GBytes *
bench_fragments_write (BenchFragments kind, WsRow n_rows)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  GString *out = g_string_new ("quantity,price,result\n");

  for (int row = 2; row < n_rows + 2; row++) {
    int quantity = g_rand_int_range (rand, 1, 41), cents = g_rand_int_range (rand, 100, 50000);

    g_string_append_printf (out, "%d,%d.%02d,", quantity, cents / 100, cents % 100);
    append_field (out, kind, row);
    g_string_append_c (out, '\n');
  }
  return g_string_free_to_bytes (out);
}
