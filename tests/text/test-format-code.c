#include <string.h>

#include "text/format-code.h"

/* Thursday 29 February 2024, at 15:04:05.678. */
#define MOMENT (45351 + (15 * 3600 + 4 * 60 + 5.678) / 86400)

typedef struct {
  const char *code;
  double number;
  const char *expected; /* NULL if it cannot be shown */
} Example;

static void
assert_examples (const Example *examples, gsize n_examples)
{
  for (const Example *example = examples; example < examples + n_examples; example++) {
    g_autoptr (WsFormatCode) format =
        ws_format_code_new ((WsText){ example->code, strlen (example->code) });
    g_autoptr (GString) out = g_string_new (NULL);
    gboolean shown = format != NULL && ws_format_code_append (format, example->number, out);

    if (g_strcmp0 (shown ? out->str : NULL, example->expected) != 0) {
      g_test_message ("%s shows %g as “%s”", example->code, example->number, out->str);
      g_test_fail ();
    }
  }
}

static void
test_digits (void)
{
  static const Example examples[] = {
    { "0.00", 1.005, "1.01" },
    { "0.0", 9.96, "10.0" },
    { "0", 0.5, "1" },
    { "0.0", -0.04, "0.0" },
    { "#.##", 0.5, ".5" },
    { ".00", 12.5, "12.50" },
    { "???.???", 44.39, " 44.39 " },
    { "0,000", 7, "0,007" },
    { "#,##0.0,,\" M\"", 1234567890, "1,234.6 M" },
    { "0.0%", 0.285, "28.5%" },
    { "(000) 000-0000", 5551234567, "(555) 123-4567" },
    { "0.00E+00", 9.999e99, "1.00E+100" },
    { "0.0e-0", 12200000, "1.2e7" },
    { "##0.0E+0", 0.0122, "12.2E-3" },
    { "##0.0E+0", 999999, "1.0E+6" },
    { "General\" kg\"", -2.0 / 3, "-0.666666667 kg" },
    { "General", 99999999999.9, "1E+11" },
    { "General", 0.0000123456789, "1.23457E-05" },
    { "[$€-407] 0_)\\m* ", 5, "€ 5 m" },
    { "@", 1.5, "1.5" },
  };

  assert_examples (examples, G_N_ELEMENTS (examples));
}

static void
test_fractions (void)
{
  static const Example examples[] = {
    { "# ?/?", 4.34, "4 1/3" },
    { "# ??\?/???", 5.25, "5   1/4  " },
    { "# ?\?/??", 3.14159265, "3  1/7 " },
    { "?/???", 3.14159265, "355/113" },
    { "# ?/?", 0.5, " 1/2" },
    { "# ?/?", 1.999, "2    " },
    { "# ?/?", 0, "0    " },
    { "0 ?/16", -1.25, "-1 4/16" },
    { "?/100", 0.3, "30/100" },
  };

  assert_examples (examples, G_N_ELEMENTS (examples));
}

static void
test_sections (void)
{
  static const Example examples[] = {
    { "0;(0)", 0, "0" },
    { "0;[Red](0);\"nil\"", -3, "(3)" },
    { "0;(0);\"nil\"", 0, "nil" },
    { "0;;", -3, "" },
    { "0.0;@", -3, "-3.0" },
    { "[>=1000000]0,,\"M\";[>=1000]0,\"k\";0", 2500, "3k" },
    { "[>=1000000]0,,\"M\";[>=1000]0,\"k\";0", -25, "-25" },
    { "[=1]\"one\";0", 1, "one" },
    { "0\";\"", 1, "1;" },
    { "0;0;0;@;0", 1, NULL },
    { "[>x]0", 1, NULL },
    { "[Red", 1, NULL },
    { "0\\", 1, NULL },
    { "0 d", 1, NULL },
  };

  assert_examples (examples, G_N_ELEMENTS (examples));
}

static void
test_dates (void)
{
  static const Example examples[] = {
    { "YYYY-MM-DD hh:mm:ss", MOMENT, "2024-02-29 15:04:06" },
    { "dddd, d mmmm yy", MOMENT, "Thursday, 29 February 24" },
    { "ddd mmm mmmmm d.m.", MOMENT, "Thu Feb F 29.2." },
    { "h:mm am/pm", MOMENT, "3:04 PM" },
    { "h a/p", 0, "12 a" },
    { "mm:ss.00", MOMENT, "04:05.68" },
    { "d h:mm:ss", 1.9999999, "2 0:00:00" },
    { "[h]:mm", 1.5, "36:00" },
    { "[mm]:ss", 0.0625, "90:00" },
    { "[s].0", 1.0 / 64, "1350.0" },
    { "yyyy-mm-dd", 60, "1900-02-29" },
    { "yyyy", -1, NULL },
    { "[h]", 1e300, NULL },
    { "s.0000", 1, NULL },
  };

  assert_examples (examples, G_N_ELEMENTS (examples));
}

/* Whatever the code, the result is well-formed text, or nothing. */
static void
test_any_code (void)
{
  static const char *const pieces[] = { "0", "#",  "?", ".",  ",", "%",   "E+", "/",      "8",
                                        ";", "\"", "[", "]",  "h", "m",   "s",  "[h]",    "é",
                                        "_", "\\", "@", "<5", " ", "A/P", "[$", "General" };
  static const double numbers[] = { 0, -1.5, 0.999999, 45000.5, 1e-300, 1.7e308 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 50000; i++) {
    g_autoptr (GString) code = g_string_new (NULL);
    g_autoptr (GString) out = g_string_new (NULL);
    g_autoptr (WsFormatCode) format = NULL;

    for (int n = g_rand_int_range (random, 0, 9); n > 0; n--)
      g_string_append (code, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
    format = ws_format_code_new ((WsText){ code->str, code->len });
    if (format != NULL && !ws_format_code_append (format, numbers[i % G_N_ELEMENTS (numbers)], out))
      g_assert_cmpuint (out->len, ==, 0);
    g_assert_true (g_utf8_validate_len (out->str, out->len, NULL));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number-format/digits", test_digits);
  g_test_add_func ("/number-format/fractions", test_fractions);
  g_test_add_func ("/number-format/sections", test_sections);
  g_test_add_func ("/number-format/dates", test_dates);
  g_test_add_func ("/number-format/any-code", test_any_code);
  return g_test_run ();
}
