/* Comparing and rounding by 15 digits, against the C library's printing and parsing.
 * `-m thorough` takes a hundred times the samples. */

#include <float.h>
#include <glib.h>

#include "kernels.h"

#define SEED 1
#define TEXT_SIZE 64

static int
n_samples (void)
{
  return g_test_thorough () ? 5000000 : 50000;
}

static double
parse_decimal (gint64 digits, int exponent)
{
  char text[TEXT_SIZE];
  g_snprintf (text, sizeof text, "%" G_GINT64_FORMAT "e%d", digits, exponent);
  return g_ascii_strtod (text, NULL);
}

/* The positive number `steps` doubles away. */
static double
neighbour (double x, int steps)
{
  return WS_REAL_OF (CLAMP (WS_BITS_OF (x) + steps, 1, WS_INFINITY_BITS - 1));
}

/* A positive number on or beside a decimal of 1 to 17 digits, often a half or a power of ten. */
static double
random_number (GRand *rand)
{
  int length = g_rand_int_range (rand, 0, 17);
  gint64 digits = 1;
  if (g_rand_int_range (rand, 0, 8) > 0) {
    digits = 0;
    for (int i = 0; i < length; i++)
      digits = digits * 10 + g_rand_int_range (rand, 0, 10);
    digits = digits * 10 + (g_rand_boolean (rand) ? 5 : g_rand_int_range (rand, 1, 10));
  }
  int exponent = g_rand_boolean (rand) ? g_rand_int_range (rand, -10, 18) - length
                                       : g_rand_int_range (rand, -330, 309);
  int reach = g_rand_boolean (rand) ? 1 : 60;
  return neighbour (parse_decimal (digits, exponent), g_rand_int_range (rand, -reach, reach + 1));
}

static double
printed_and_parsed (double x)
{
  char text[TEXT_SIZE];
  return fmin (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.14e", x), NULL), DBL_MAX);
}

static void
test_round_to_15 (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  for (int i = 0; i < n_samples (); i++) {
    double x = random_number (rand);
    double expected = printed_and_parsed (x);
    /* A subnormal is rounded twice, so it may be the neighbour, which has the same digits. */
    double got = x < DBL_MIN ? printed_and_parsed (ws_round_to_15 (x)) : ws_round_to_15 (x);
    if (got != expected || ws_round_to_15 (-x) != -ws_round_to_15 (x))
      g_error ("%.17g gives %.17g, not %.17g", x, got, expected);
  }
  g_assert_cmpfloat (ws_round_to_15 (DBL_MAX), ==, DBL_MAX);
  g_assert_cmpint (WS_BITS_OF (ws_round_to_15 (-0.0)), ==, 0);
}

static void
test_compare (void)
{
  g_assert_cmpint (ws_compare_reals (0.1 + 0.2, 0.3), ==, 0);
  g_assert_cmpint (ws_compare_reals (999999999999999, 999999999999998), ==, 1);
  g_assert_cmpint (ws_compare_reals (0, -0.0), ==, 0);
  g_assert_cmpint (ws_compare_reals (0, DBL_TRUE_MIN), ==, -1);
  g_assert_cmpint (ws_compare_reals (DBL_MAX, -DBL_MAX), ==, 1);

  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  for (int i = 0; i < n_samples (); i++) {
    double a = random_number (rand);
    int reach = 1 << g_rand_int_range (rand, 0, 9);
    double b = neighbour (a, g_rand_int_range (rand, -reach, reach + 1));
    double difference = printed_and_parsed (a) - printed_and_parsed (b);
    int expected = (difference > 0) - (difference < 0);
    if (ws_compare_reals (a, b) != expected || ws_compare_reals (-a, -b) != -expected)
      g_error ("%.17g and %.17g should compare as %d", a, b, expected);
    g_assert_cmpint (ws_round_to_15 (a) == ws_round_to_15 (b), ==, expected == 0);
  }
}

static void
test_round_examples (void)
{
  static const struct {
    double x, digits;
    int mode;
    double expected;
  } examples[] = {
    { 1.005, 2, WS_ROUND_NEAREST, 1.01 },
    { 2.675, 2.9, WS_ROUND_NEAREST, 2.68 },
    { -6.5, 0, WS_ROUND_NEAREST, -7 },
    { 1250, -2, WS_ROUND_NEAREST, 1300 },
    { 0.49999999999999994, 0, WS_ROUND_NEAREST, 1 },
    { 123456789012344.5, 0, WS_ROUND_NEAREST, 123456789012345 },
    { 1234567890123456.5, 0, WS_ROUND_NEAREST, 1234567890123457 },
    { 0.1 + 0.2, 15, WS_ROUND_NEAREST, 0.3 },
    { 1.5, 1e308, WS_ROUND_NEAREST, 1.5 },
    { 1.5, -1e308, WS_ROUND_NEAREST, 0 },
    { 0.7 + 0.1, 1, WS_ROUND_DOWN, 0.8 },
    { -3.99, 0, WS_ROUND_DOWN, -3 },
    { 0x1p60, 0, WS_ROUND_DOWN, 0x1p60 },
    { 0.1 + 0.2, 1, WS_ROUND_UP, 0.3 },
    { -3.01, 0, WS_ROUND_UP, -4 },
    { 1e-300, 2, WS_ROUND_UP, 0.01 },
    { 0, -2, WS_ROUND_UP, 0 },
    { 1.5, -1e308, WS_ROUND_UP, INFINITY },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    g_assert_cmpfloat (ws_round_decimal (examples[i].x, examples[i].digits, examples[i].mode), ==,
                       examples[i].expected);
}

/* Rounds printed digits with integers. */
static double
round_as_text (const char *text, int n_dropped, int mode)
{
  gint64 digits = text[0] - '0';
  for (int i = 2; i < 16; i++)
    digits = digits * 10 + (text[i] - '0');
  gint64 unit = 1;
  for (int i = 0; i < n_dropped; i++)
    unit *= 10;
  if (mode != WS_ROUND_DOWN)
    digits += mode == WS_ROUND_UP ? unit - 1 : unit / 2;
  return parse_decimal (digits / unit,
                        (int) g_ascii_strtoll (text + 17, NULL, 10) - 14 + n_dropped);
}

static void
test_round_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  for (int i = 0; i < n_samples (); i++) {
    double x = fmax (random_number (rand), 1e-300);
    char text[TEXT_SIZE];
    /* Exact ties are printed to even, but rounded away from zero. */
    gboolean tie = g_str_has_prefix (g_ascii_formatd (text, sizeof text, "%.44e", x) + 16,
                                     "500000000000000000000000000000");
    g_ascii_formatd (text, sizeof text, "%.14e", tie ? neighbour (x, 1) : x);
    int n_dropped = g_rand_int_range (rand, 0, 18);
    int places = 14 - (int) g_ascii_strtoll (text + 17, NULL, 10) - n_dropped;

    for (int mode = WS_ROUND_NEAREST; mode <= WS_ROUND_UP; mode++) {
      double expected = round_as_text (text, n_dropped, mode);
      double got = ws_round_decimal (x, places, mode);
      if (got != expected || ws_round_decimal (-x, places, mode) != -expected)
        g_error ("%.17g to %d places in mode %d gives %.17g, not %.17g", x, places, mode, got,
                 expected);
    }
  }
}

/* A few doubles from a step, on both sides of each bound at which the digits are not looked for. */
static void
test_round_near_steps (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  for (int i = 0; i < n_samples (); i++) {
    int places = g_rand_int_range (rand, -22, 23), reach = g_rand_boolean (rand) ? 6 : 200;
    gint64 halves = (gint64) exp10 (g_rand_double_range (rand, 0, 13.3));
    double x = neighbour (parse_decimal (5 * halves, -places - 1),
                          g_rand_int_range (rand, -reach, reach + 1));
    char text[TEXT_SIZE];

    if (g_str_has_prefix (g_ascii_formatd (text, sizeof text, "%.44e", x) + 16, "5000000000000000"))
      continue;
    g_ascii_formatd (text, sizeof text, "%.14e", x);
    int n_dropped = 14 - (int) g_ascii_strtoll (text + 17, NULL, 10) - places;
    for (int mode = WS_ROUND_NEAREST; mode <= WS_ROUND_UP; mode++) {
      double expected = round_as_text (text, n_dropped, mode);
      double in_haste = ws_round_places (x, places, mode, true);
      if (ws_round_decimal (x, places, mode) != expected ||
          (in_haste != expected && !isnan (in_haste)))
        g_error ("%.17g to %d places in mode %d is wrong", x, places, mode);
    }
  }
}

static void
test_not_finite (void)
{
  g_assert_true (isnan (ws_round_to_15 (WS_REAL_OF (WS_BLANK))));
  g_assert_true (isnan (ws_round_decimal (WS_REAL_OF (WS_ERROR_NA), 2, WS_ROUND_UP)));
  g_assert_cmpfloat (ws_round_decimal (1.25, NAN, WS_ROUND_UP), ==, 1.25);
  g_assert_cmpfloat (ws_round_decimal (1.25, -INFINITY, WS_ROUND_DOWN), ==, 0);
  g_assert_cmpfloat (ws_round_to_15 (-INFINITY), ==, -INFINITY);
  g_assert_cmpint (ws_compare_reals (INFINITY, DBL_MAX), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/kernels/decimal/round-to-15", test_round_to_15);
  g_test_add_func ("/kernels/decimal/compare", test_compare);
  g_test_add_func ("/kernels/decimal/round-examples", test_round_examples);
  g_test_add_func ("/kernels/decimal/round-random", test_round_random);
  g_test_add_func ("/kernels/decimal/round-near-steps", test_round_near_steps);
  g_test_add_func ("/kernels/decimal/not-finite", test_not_finite);
  return g_test_run ();
}
