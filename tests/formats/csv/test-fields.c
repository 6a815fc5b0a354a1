/* Single fields: numbers, dates and text, read and written. Serial numbers are Excel's. */

#include <math.h>

#include "reading.h"
#include "text/number-text.h"
#include "text/numeral-short.h"
#include "text/field.h"
#include "text/month-names.h"

#define N_ROUNDS 20000

typedef struct {
  const char *text, *expected; /* NULL: the same, as text */
} Case;

static const WsColumnFormat plain = { 0 };

static void
assert_reads (const WsColumnFormat *format, const Case *cases, gsize n_cases)
{
  g_autoptr (WsStrings) strings = ws_strings_new ();

  for (const Case *c = cases; c < cases + n_cases; c++) {
    g_autoptr (GString) found = g_string_new (NULL);
    g_autofree char *as_text = g_strdup_printf ("'%s'", c->text);

    append_value (found, ws_field_read (format, c->text, strlen (c->text), strings), strings);
    if (!g_str_equal (found->str, c->expected != NULL ? c->expected : as_text)) {
      g_test_message ("[%s] reads as %s", c->text, found->str);
      g_test_fail ();
    }
  }
}

static void
assert_stay_text (const WsColumnFormat *format, const char *const *texts)
{
  for (; *texts != NULL; texts++)
    assert_reads (format, &(Case){ *texts, NULL }, 1);
}

static void
test_general_format (void)
{
  static const struct {
    double number;
    const char *text;
  } cases[] = {
    { 0, "0" },
    { -12.5, "-12.5" },
    { 0.1 + 0.2, "0.3" },
    { 2.0 / 3, "0.666666666666667" },
    { 0.9999999999999999, "1" },
    { 1000000000000005, "1000000000000010" },
    { 1e19, "10000000000000000000" },
    { 1e20, "1E+20" },
    { 1e-9, "0.000000001" },
    { -1.2345678901234567e-5, "-1.23456789012346E-05" },
    { G_MAXDOUBLE, "1.79769313486232E+308" },
  };
  char text[WS_NUMBER_TEXT_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_assert_cmpuint (ws_number_print_general (cases[i].number, text), ==, strlen (cases[i].text));
    g_assert_cmpstr (text, ==, cases[i].text);
  }
}

static void
test_numbers (void)
{
  static const Case with_point[] = {
    { "12", "12" },
    { " -0.5 ", "-0.5" },
    { "+7", "7" },
    { ".5", "0.5" },
    { "-0", "0" },
    { "1E-05", "1e-05" },
    { "2.5e3", "2500" },
    { "1E3", "1000" },
    { "−3", "-3" },
    { "1,234,567.89", "1234567.89" },
    { "12,34,567", "1234567" },
    { "1 234.5", "1234.5" },
    { "1'234.50", "1234.5" },
    { "12.3%", "0.123" },
    { "7 %", "0.07" },
    { "$1,200", "1200" },
    { "-$5", "-5" },
    { "$-5", "-5" },
    { "($30.10)", "-30.1" },
    { "$ (4)", "-4" },
    { "23€", "23" },
    { "£ 1.80", "1.8" },
    { "12.50 USD", "12.5" },
    { "CHF 9", "9" },
    { "12.50-", "-12.5" },
    { "3654000000000000", "3.654e+15" },
    { "0.30000000000000004", "0.30000000000000004" },
    { "－３．５", "-3.5" },
    { "true", "TRUE" },
    { " FALSE", "FALSE" },
    { "#N/A", "#N/A" },
    { "", "" },
  };
  static const Case with_comma[] = {
    { "0,250", "0.25" },      { "1.234,56", "1234.56" },
    { "1.234", "1234" },      { "1\u202F234,5 €", "1234.5" },
    { "-1,5E-3", "-0.0015" }, { "R$12,50", "12.5" },
    { "1.5", NULL },          { "5,", NULL },
  };
  const WsColumnFormat comma = { .decimal_comma = TRUE };

  assert_reads (&plain, with_point, G_N_ELEMENTS (with_point));
  assert_reads (&comma, with_comma, G_N_ELEMENTS (with_comma));
}

static void
test_lookalikes (void)
{
  static const char *const texts[] = {
    "4-7-12",
    "MARCH1",
    "SEPT2",
    "1-Mar",
    "Jan 2024",
    "11-2021",
    "1/2",
    "12E345",
    "12E34",
    "2310009E13",
    "1e999",
    "+447700900123",
    "+33 123 456 789",
    "9007199254740993",
    "0x1F",
    "inf",
    "NaN",
    "1,5",
    "1,23,4",
    "0,123",
    "1.2.10",
    "10.0.0.1",
    "--5",
    "18-",
    "(5",
    "$5%",
    "CAD100",
    "C$2",
    "3 bolts",
    "16:9",
    "12:60",
    "31/02/2024",
    "2024-13-01",
    "1899-12-31",
    "April, 15, 99",
    "03/04/2024",
    "10-11-12",
    "-",
    "n/a",
    " ",
    " padded ",
    "#N/A!",
    "truest",
    "=A1",
    NULL,
  };

  assert_stay_text (&plain, texts);
  assert_stay_text (&(WsColumnFormat){ .type = WS_COLUMN_TEXT },
                    (const char *const[]){ "007", "1.5", "TRUE", "2024-01-31", NULL });
}

static void
test_dates (void)
{
  static const Case anywhere[] = {
    { "1900-01-01", "1" },
    { "1900-02-28", "59" },
    { "1900-02-29", "60" },
    { "1900-03-01", "61" },
    { "9999-12-31", "2958465" },
    { "2024-01-31", "45322" },
    { "2024/1/31", "45322" },
    { "31.01.2024", "45322" },
    { "03.04.2024", "45385" },
    { "31/01/2024", "45322" },
    { "1/31/2024", "45322" },
    { "31 Jan 2024", "45322" },
    { "31-JAN-24", "45322" },
    { "January 31, 2024", "45322" },
    { "Wed, 31 Jan 2024", "45322" },
    { "31st January 2024", "45322" },
    { "1 Sept 2024", "45536" },
    { "2024-01-31T18:00:00Z", "45322.75" },
    { "2024-01-31 06:00", "45322.25" },
    { "2024-01-31T12:00:00.000+01:00", "45322.5" },
    { "1/31/2024 6:00:00 PM", "45322.75" },
    { "06:00", "0.25" },
    { "12:00 AM", "0" },
    { "12:00 pm", "0.5" },
    { "36:00:00", "1.5" },
  };
  static const Case day_first[] = {
    { "03/04/2024", "45385" },
    { "3/4/24", "45385" },
    { "01/01/30", "10959" },
    { "04/13/2024", NULL },
  };
  const WsColumnFormat format = { .date_order = WS_DATES_DMY, .style = WS_STYLE_DATE };

  assert_reads (&plain, anywhere, G_N_ELEMENTS (anywhere));
  assert_reads (&format, day_first, G_N_ELEMENTS (day_first));
  g_assert_cmpint (ws_field_get_style (&format, "3/4/2024", 8), ==, WS_STYLE_DATE);
  g_assert_cmpint (ws_field_get_style (&format, "3/4/2024 9:00", 13), ==, WS_STYLE_DATE_TIME);
  g_assert_cmpint (ws_field_get_style (&format, "9:00", 4), ==, WS_STYLE_TIME);
  g_assert_cmpint (ws_field_get_style (&format, "900", 3), ==, WS_STYLE_GENERAL);
}

static void
test_apostrophes (void)
{
  static const Case cases[] = {
    { "'12", "'12'" },
    { "'true", "'true'" },
    { "'=A1", "'=A1'" },
    { "'>0", "'>0'" },
    { "'", "''" },
    { "''x", "''x'" },
    { "'Jan 31, 2024", "'Jan 31, 2024'" },
    { "'s-Hertogenbosch", NULL },
    { "'été", NULL },
  };

  assert_reads (&plain, cases, G_N_ELEMENTS (cases));
}

static void
test_coercion (void)
{
  static const Case cases[] = {
    { " 4 ", "4" },
    { "40%", "0.4" },
    { "$12,345.00", "12345" },
    { "($30)", "-30" },
    { "12E3", "12000" },
    { "007", "7" },
    { "+447700900123", "447700900123" },
    { "2024-01-31", "45322" },
    { "3/4/2024", "45355" },
    { "2-Feb-2026", "46055" },
    { "6:00 PM", "0.75" },
    { "", "#VALUE!" },
    { "TRUE", "#VALUE!" },
    { "12,34", "#VALUE!" },
    { "1 234", "#VALUE!" },
    { "30/2/2010", "#VALUE!" },
    { "'1", "#VALUE!" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) found = g_string_new (NULL);

    append_value (found, ws_text_to_number (cases[i].text, strlen (cases[i].text)), NULL);
    g_assert_cmpstr (found->str, ==, cases[i].expected);
  }
}

static void
assert_writes (const WsColumnFormat *format, WsValue value, const char *text, const char *expected)
{
  g_autoptr (GString) out = g_string_new (NULL);

  ws_field_write (out, format, value, (WsText){ text, strlen (text) });
  g_assert_cmpstr (out->str, ==, expected);
}

static void
test_writing_text (void)
{
  static const Case cases[] = {
    { "=1+1", "'=1+1" },  { "+x", "'+x" },
    { "-", "'-" },        { "@me", "'@me" },
    { "\tx", "'\tx" },    { "\rx", "'\rx" },
    { "", "'" },          { "007", "'007" },
    { "1,5", "'1,5" },    { "03/04/24", "'03/04/24" },
    { "true", "'true" },  { "#N/A", "'#N/A" },
    { "'12", "''12" },    { "'tis", "'tis" },
    { "plain", "plain" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_writes (&plain, WS_TEXT, cases[i].text, cases[i].expected);
  assert_writes (&(WsColumnFormat){ .type = WS_COLUMN_TEXT }, WS_TEXT, "007", "007");
}

static void
test_writing_plain_text (void)
{
  static const char *const kept[] = { "",     "007",      "true",  "'12", "-5",           "+3.5",
                                      "-1,5", "-1,234.5", "-1E-5", "-5%", "+447700900123" };
  static const char *const marked[] = {
    "=1",  "-1+1",   "+cmd",   "-",   "+.",  "-e", "--5", "-5-",
    "-1e", "-1e5-1", "-1.2.3", "- 5", "-E5", "@5", "\t5", "\r5"
  };
  g_autoptr (GString) out = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++) {
    ws_field_write_plain (g_string_truncate (out, 0), &plain, WS_TEXT,
                          (WsText){ kept[i], strlen (kept[i]) });
    g_assert_cmpstr (out->str, ==, kept[i]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (marked); i++) {
    g_autofree char *expected = g_strconcat ("'", marked[i], NULL);

    ws_field_write_plain (g_string_truncate (out, 0), &plain, WS_TEXT,
                          (WsText){ marked[i], strlen (marked[i]) });
    g_assert_cmpstr (out->str, ==, expected);
  }
}

static void
test_writing_numbers (void)
{
  WsColumnFormat date = ws_column_format_with_style (&plain, WS_STYLE_DATE);
  WsColumnFormat time = ws_column_format_with_style (&plain, WS_STYLE_TIME);

  assert_writes (&(WsColumnFormat){ .decimal_comma = TRUE }, ws_number (-1234.5), "", "-1234,5");
  assert_writes (&plain, ws_number (1.5e15), "", "1.5E+15");
  assert_writes (&date, ws_number (60), "", "1900-02-29");
  assert_writes (&date, ws_number (45322 + 1.0 / 24), "", "2024-01-31 01:00:00");
  assert_writes (&date, ws_number (45322 + 0.25 / 86400), "", "2024-01-31 00:00:00.250");
  assert_writes (&date, ws_number (-3), "", "-3");
  assert_writes (&date, ws_number (3e6), "", "3000000");
  assert_writes (&time, ws_number (1.5), "", "36:00:00");
}

static WsColumnFormat
make_format (GRand *rand)
{
  return (WsColumnFormat){
    .decimal_comma = g_rand_boolean (rand),
    .date_order = g_rand_int_range (rand, 0, 3),
    .style = g_rand_int_range (rand, 0, 4),
    .rounds_long_integers = g_rand_boolean (rand),
    .dates = {
      .separator = "-/. "[g_rand_int_range (rand, 0, 5)],
      .months = g_rand_int_range (rand, 0, 3),
      .form = g_rand_boolean (rand) ? WS_FORM_PLAIN : g_rand_int_range (rand, 0, 5),
      .language = g_rand_int_range (rand, 0, WS_N_LANGUAGES),
      .month_case = g_rand_int_range (rand, 0, 4),
      .point_before_month = g_rand_boolean (rand),
      .point_after_month = g_rand_boolean (rand),
      .de_around_month = g_rand_boolean (rand),
      .final_point = g_rand_boolean (rand),
      .applies_offsets = g_rand_boolean (rand),
      .offset = (gint16) (60 * g_rand_int_range (rand, -1, 2)),
      .year_first = g_rand_boolean (rand),
      .short_year = g_rand_boolean (rand),
      .unpadded_date = g_rand_boolean (rand),
      .unpadded_hour = g_rand_boolean (rand),
      .t_before_time = g_rand_boolean (rand),
      .no_seconds = g_rand_boolean (rand),
      .twelve_hours = g_rand_boolean (rand),
      .z_after_time = g_rand_boolean (rand),
      .second_decimals = g_rand_int_range (rand, 0, 7),
    },
  };
}

static double
make_number (GRand *rand)
{
  switch (g_rand_int_range (rand, 0, 4)) {
  case 0:
    return g_rand_int_range (rand, -10, 60000);
  case 1:
    return g_rand_int_range (rand, 0, 60000) + g_rand_int_range (rand, 0, 1440) / 1440.0;
  case 2:
    return g_rand_double_range (rand, 0, 3);
  default:
    return g_rand_double_range (rand, -1, 1) * pow (10, g_rand_int_range (rand, -25, 25));
  }
}

static void
test_numbers_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WsStrings) strings = ws_strings_new ();

  for (int i = 0; i < N_ROUNDS; i++) {
    g_autoptr (GString) field = g_string_new (NULL);
    WsColumnFormat format = make_format (rand);
    double number = make_number (rand);
    double scale = format.style == WS_STYLE_GENERAL ? fabs (number) : MAX (fabs (number), 1);
    WsValue value;

    ws_field_write (field, &format, ws_number (number), (WsText){ 0 });
    value = ws_field_read (&format, field->str, field->len, strings);
    if (!ws_is_number (value) || fabs (ws_real_of (value) - number) > 5.2e-15 * scale)
      g_error ("%.17g does not come back from [%s]", number, field->str);
  }
}

static void
test_text_round_trips (void)
{
  static const char *const pieces[] = {
    "'", "=", "-", "+", " ", "1", "12",   "2024", ".",    ",",
    "/", ":", "%", "$", "E", "é", "true", "Jan",  "#N/A",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (WsStrings) strings = ws_strings_new ();

  for (int i = 0; i < N_ROUNDS; i++) {
    g_autoptr (GString) text = g_string_new (NULL);
    g_autoptr (GString) field = g_string_new (NULL);
    WsColumnFormat writing = make_format (rand), reading = make_format (rand);
    WsValue value;

    for (int n = g_rand_int_range (rand, 0, 6); n > 0; n--)
      g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
    value = ws_strings_intern (strings, text->str, text->len);
    ws_field_write (field, &writing, value, ws_strings_get (strings, value));
    g_assert_cmphex (ws_field_read (&reading, field->str, field->len, strings), ==, value);
  }
}

static void
test_decimals_round_correctly (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int i = 0; i < N_ROUNDS; i++) {
    g_autoptr (GString) text = g_string_new (NULL);

    for (int n = g_rand_int_range (rand, 1, 22); n > 0; n--)
      g_string_append_c (text, (char) g_rand_int_range (rand, '0', '9' + 1));
    g_string_insert_c (text, g_rand_int_range (rand, 0, (int) text->len), '.');
    g_assert_cmphex (ws_field_read (&plain, text->str, text->len, NULL), ==,
                     ws_number (g_ascii_strtod (text->str, NULL)));
  }
}

/* Whatever bytes follow it, a short numeral reads as it does the long way. */
static void
test_short_numerals (void)
{
  static const char bytes[] = "000123456789999..,,--/:e \xB0\xFF";
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  int n_read = 0;

  for (int i = 0; i < 10 * N_ROUNDS; i++) {
    gsize length = g_rand_int_range (rand, 1, 19);
    char text[18 + WS_SHORT_NUMERAL_SLACK];
    WsNumeral found, expected;

    for (gsize j = 0; j < sizeof text; j++)
      text[j] = bytes[g_rand_int_range (rand, 0,
                                        i % 3 > 0 && j % 5 != (gsize) i % 5 ? 14 : sizeof bytes)];
    if (!ws_numeral_scan_short (text, length, i % 2, &found))
      continue;
    n_read++;
    g_assert_true (ws_numeral_scan ((WsCursor){ text, text + length }, i % 2, &expected));
    g_assert_cmphex (WS_BITS_OF (found.value), ==, ws_number (expected.value));
    g_assert_cmpint (found.marks, ==, expected.marks);
    g_assert_true (found.digits_only == expected.digits_only &&
                   found.padded_or_long == expected.padded_or_long);
    g_assert_false (expected.loses_digits || expected.is_long || expected.like_a_code ||
                    expected.foreign);
  }
  g_assert_cmpint (n_read, >, N_ROUNDS);
}

/* Users' files hold these words, so they may never change. */
static void
test_stored_formats (void)
{
  static const char stored[] =
      "{'type': <'text'>, 'style': <'date-time'>, 'decimal': <'comma'>, 'date-order': <'mdy'>, "
      "'months': <'long'>, 'date-separator': <'.'>, 'second-decimals': <3>, "
      "'date-form': <'han'>, 'month-case': <'upper'>, 'language': <'fr'>, 'offset': <-480>, "
      "'round-long-integers': <true>, 'year-first': <true>, 'short-year': <true>, "
      "'unpadded-date': <true>, 'unpadded-hour': <true>, 't-before-time': <true>, "
      "'no-seconds': <true>, 'twelve-hours': <true>, 'z-after-time': <true>, "
      "'point-before-month': <true>, 'point-after-month': <true>, 'de-around-month': <true>, "
      "'final-point': <true>, 'applies-offsets': <true>, 'mixes-marks': <true>}";
  g_autoptr (GVariant) full = g_variant_parse (NULL, stored, NULL, NULL, NULL);
  g_autoptr (GVariant) odd = g_variant_parse (
      NULL, "{'type': <7>, 'style': <'new'>, 'date-separator': <'x'>, 'width': <9>}", NULL, NULL,
      NULL);
  WsColumnFormat format = ws_column_format_deserialize (full);
  WsColumnFormat unharmed = ws_column_format_deserialize (odd);
  g_autoptr (GVariant) again = g_variant_ref_sink (ws_column_format_serialize (&format));
  g_autoptr (GVariant) empty = g_variant_ref_sink (ws_column_format_serialize (&unharmed));

  g_assert_cmpint (format.date_order, ==, WS_DATES_MDY);
  g_assert_cmpvariant (again, full);
  g_assert_cmpuint (g_variant_n_children (empty), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fields/general-format", test_general_format);
  g_test_add_func ("/fields/numbers", test_numbers);
  g_test_add_func ("/fields/lookalikes", test_lookalikes);
  g_test_add_func ("/fields/dates", test_dates);
  g_test_add_func ("/fields/apostrophes", test_apostrophes);
  g_test_add_func ("/fields/coercion", test_coercion);
  g_test_add_func ("/fields/writing-text", test_writing_text);
  g_test_add_func ("/fields/writing-plain-text", test_writing_plain_text);
  g_test_add_func ("/fields/writing-numbers", test_writing_numbers);
  g_test_add_func ("/fields/numbers-round-trip", test_numbers_round_trip);
  g_test_add_func ("/fields/text-round-trips", test_text_round_trips);
  g_test_add_func ("/fields/decimals-round-correctly", test_decimals_round_correctly);
  g_test_add_func ("/fields/short-numerals", test_short_numerals);
  g_test_add_func ("/fields/stored-formats", test_stored_formats);
  return g_test_run ();
}
