/* The column reader's quick ways against the scanner, which takes one field at a time. */

#include "formats/column-reader.h"

#define N_COLUMNS 1500
#define N_BATCHES 4
#define LONGEST_FIELD 64

#define PICK(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])

/* A small letter from b to d stands for a digit up to 1, 3 and 6, and # for any. */
static const char *const forms[] = {
  "#",
  "-##",
  "0#",
  "#.###",
  "#,###",
  "##.#",
  "#,#",
  "########",
  "-###########",
  "######.######",
  "0.################",
  "#################",
  "-#,########",
  "1,23#E#",
  "1.23#E#",
  "1#E#",
  "+1234567#",
  "$#.##",
  "#%",
  " # ",
  "'#",
  "''#",
  "'x#",
  "x#",
  "TRUE",
  "'TRUE",
  "open",
  "#N/A",
  "about twenty-four bytes#",
  "about twenty-five bytes #",
  "a paragraph of more than 32 bytes #",
  "20c#-b#-c#",
  "1###-#-#",
  "c#/b#/20c#",
  "#/c#/##",
  "c#.b#.##",
  "c#.b#.202# c#:d#",
  "c#:d#",
  "#:d#:d#.###",
  "###:d#",
  "#:d# PM",
  "202#-0#-b# c#:d#:d#",
  "202#-0#-b#Tb#:d#:d#.######Z",
  "2024-0#-b#Tb#:d#:d#+0b:00",
  "2024-0#-b# b#:d# -0c00",
  "2024-01-0# b#:00 UTC",
  "2024-01-0# b#:00 PST",
  "c# Jan 202#",
  "b# mai 202#",
  "b#MAR##",
  "20240#b#",
  " 202#-0#-b# ",
};

static gsize
make_field (GRand *rand, const char *form, char *field)
{
  gboolean is_words = strpbrk (form, "aN") != NULL;
  gsize length = 0;

  for (; form[length] != '\0'; length++) {
    char c = form[length];

    if (c == '#' && form[length + 1] != 'N')
      c = (char) g_rand_int_range (rand, '0', '9' + 1);
    else if (c >= 'b' && c <= 'd' && (!is_words || form[length + 1] == '#'))
      c = (char) g_rand_int_range (rand, '0', "136"[c - 'b'] + 1);
    field[length] = c;
  }
  return length;
}

static WsColumnFormat
make_format (GRand *rand)
{
  return (WsColumnFormat){
    .type = g_rand_int_range (rand, 0, 6) == 0 ? WS_COLUMN_TEXT : WS_COLUMN_GENERAL,
    .decimal_comma = g_rand_boolean (rand),
    .date_order = g_rand_int_range (rand, 0, WS_N_DATE_ORDERS),
    .style = g_rand_boolean (rand) ? WS_STYLE_GENERAL : WS_STYLE_DATE_TIME,
    .dates = { .short_year = g_rand_boolean (rand), .applies_offsets = g_rand_boolean (rand) },
    .rounds_long_integers = g_rand_boolean (rand),
    .mixes_marks = g_rand_boolean (rand),
  };
}

#define ASSERT_SAME(member)                                                                        \
  g_assert_cmpmem (&a->member, sizeof a->member, &b->member, sizeof b->member)

static void
assert_same_dates (const WsDateSurvey *a, const WsDateSurvey *b)
{
  ASSERT_SAME (n_shaped);
  ASSERT_SAME (n_valid);
  ASSERT_SAME (n_fitting);
  ASSERT_SAME (order_matters);
  ASSERT_SAME (first_row);
  ASSERT_SAME (is_mixed);
  ASSERT_SAME (order);
  ASSERT_SAME (spelling);
}

static void
assert_same_surveys (const WsSurvey *a, const WsSurvey *b)
{
  /* These are all the counts of numerals. */
  g_assert_cmpmem (a, offsetof (WsSurvey, currency), b, offsetof (WsSurvey, currency));
  for (int kind = 0; kind < WS_N_DATE_KINDS; kind++)
    assert_same_dates (&a->dates[kind], &b->dates[kind]);
  ASSERT_SAME (n_times);
  ASSERT_SAME (n_clocks);
  ASSERT_SAME (first_clock_row);
  ASSERT_SAME (clock);
  ASSERT_SAME (first_numbers);
  ASSERT_SAME (last_numbers);
  ASSERT_SAME (zones);
  ASSERT_SAME (n_near_misses);
  ASSERT_SAME (first_near_miss);
}

static void
check_batch (GRand *rand, const char *usual, WsRow first_row, WsColumnReader *reader,
             WsTextCache *cache, WsSurvey *survey)
{
  char bytes[WS_MOST_FIELDS * LONGEST_FIELD + WS_FIELD_SLACK], *next = bytes;
  WsValue values[WS_MOST_FIELDS] = { 0 }, expected[WS_MOST_FIELDS] = { 0 };
  WsFields fields = { .first_row = first_row }, given;

  /* What follows a field looks like more of it. */
  memset (bytes, '1', sizeof bytes);
  for (int i = g_rand_int_range (rand, 0, WS_MOST_FIELDS); i < WS_MOST_FIELDS;
       i += g_rand_int_range (rand, 1, 4)) {
    gsize length =
        make_field (rand, g_rand_int_range (rand, 0, 30) > 0 ? usual : PICK (rand, forms), next);

    fields.texts[fields.count] = (WsText){ next, length };
    fields.offsets[fields.count++] = i;
    next += length;
  }
  given = fields;
  ws_column_reader_read (reader, cache, &given, values);
  for (guint i = 0; i < fields.count; i++) {
    WsText field = fields.texts[i];
    WsFieldScan scan;

    ws_field_scan (reader->format, field.bytes, field.length, &scan);
    ws_survey_add_field (survey, first_row + fields.offsets[i], field, &scan);
    expected[fields.offsets[i]] = ws_field_read (reader->format, field.bytes, field.length,
                                                 ws_text_cache_get_strings (cache));
  }
  g_assert_cmpmem (values, sizeof values, expected, sizeof expected);
  assert_same_surveys (&reader->survey, survey);
}

/* The columns share a pool, so each meets what others have noted in their formats. */
static void
test_against_scanner (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WsStrings) strings = ws_strings_new ();
  g_autoptr (WsTextCache) cache = ws_text_cache_new (strings);
  int n_with_pattern = 0, n_with_cache = 0;

  for (int column = 0; column < N_COLUMNS; column++) {
    const WsColumnFormat format = make_format (rand);
    const char *usual = PICK (rand, forms);
    WsColumnReader reader = { .format = &format };
    WsSurvey survey = { 0 };

    for (int batch = 0; batch < N_BATCHES; batch++)
      check_batch (rand, usual, batch * WS_MOST_FIELDS, &reader, cache, &survey);
    n_with_pattern += reader.dates.length > 0;
    n_with_cache += reader.n_found_in_cache > 0;
  }
  g_assert_cmpint (MIN (n_with_pattern, n_with_cache), >, N_COLUMNS / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/column-reader/against-scanner", test_against_scanner);
  return g_test_run ();
}
