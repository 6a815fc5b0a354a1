/* Delimiters, quotes, line ends and the header. */

#include "reading.h"
#include "workbook/sheet-column.h"

#define N_RANDOM_FILES 300

static void
test_delimiters (void)
{
  static const struct {
    const char *text;
    char delimiter;
  } cases[] = {
    { "a,b\n1,2", ',' },
    { "a;b\n1;2", ';' },
    { "a\tb\n1\t2", '\t' },
    { "a|b\n1|2", '|' },
    { "a,b;c", ';' },
    { "a;b\tc", '\t' },
    { "a,b|c", '|' },
    { "a,b,c,d|e\nf,g,h,i|j", ',' },
    { "1,5;2,5;3,5\n4,5;5,5;6,5", ';' },
    { "Doe, Jane, Jr;Oslo\nRoe, Jim, Sr;Rome", ';' },
    { "a,b,\"c;d;e;f\"", ',' },
    { "Sales, by region, 2024\na;b\n1;2\n3;4", ';' },
    { "tags,n\na;b;c,1\nd;e;f,2", ',' },
    { "1,=IF(A1;2;3)\n2,=IF(A2;2;3)", ',' },
    { "name\nAda\nBo; Cy\nDi\nEd\nFay", ',' },
    { "a;b\n1\n2;3;4", ';' },
    { "", ',' },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsSource) source = read_text (cases[i].text, NULL);

    if (ws_source_get_options (source)->delimiter != cases[i].delimiter)
      g_error ("Wrong delimiter for [%s]", cases[i].text);
  }
}

static void
test_one_column (void)
{
  static const Reading readings[] = {
    { .text = "price\n1,5\n2,25\n3", .cells = "'price' / 1.5 / 2.25 / 3", .notices = "O0" },
    { .text = "7\n1,5\n2,25", .cells = "7 _ / 1 5 / 2 25", .notices = "R O0" },
    { .text = "1,5\n2,25", .cells = "1 5 / 2 25", .notices = "O0" },
    { .text = "1,234.50\n2,100.25", .cells = "1 234.5 / 2 100.25", .notices = "O0" },
    { .text = "1,234.50\n2,100.25", .cells = "1234.5 / 2100.25", .options.delimiter = ';' },
    { .text = "1,5\n2,25", .cells = "1 5 / 2 25", .options.delimiter = ',' },
    { .text = "sep=,\n1,5\n2,25", .cells = "1 5 / 2 25" },
    { .text = "1,5\n2,-25", .cells = "1 5 / 2 -25" },
    { .text = "who\nLee, Al\nRay, Jo",
      .cells = "'who' _ / 'Lee' ' Al' / 'Ray' ' Jo'",
      .notices = "O0" },
    { .text = "who\n\"Lee, Al\"", .cells = "'who' / 'Lee, Al'" },
    { .text = "x,y\n1,5", .cells = "'x' 'y' / 1 5" },
    { .text = "1,5\n2,25", .cells = "1.5 / 2.25", .options.decimal = ',' },
  };

  ASSERT_READINGS (readings);
}

static void
test_prefixes (void)
{
  static const Reading readings[] = {
    { .text = "sep=;\nx;y\n8;9", .cells = "'x' 'y' / 8 9" },
    { .text = "\uFEFF\"sep=:\"\r\nx,y:z", .cells = "'x,y' 'z'" },
    { .text = "sep=;\nx;y,z", .cells = "'x;y' 'z'", .options.delimiter = ',' },
    { .text = "sep=ab", .cells = "'sep=ab'" },
    { .text = "\uFEFF\"sku\",n", .cells = "'sku' 'n'" },
    { .text = "\uFEFF", .cells = "" },
  };
  g_autoptr (WsSource) source = read_text ("\uFEFFsep=;\r\nx;y", NULL);

  ASSERT_READINGS (readings);
  g_assert_cmpuint (ws_csv_get_start (ws_csv_source (source), 0), ==, 10);
  g_assert_cmpuint (ws_csv_get_start (ws_csv_source (source), 1), ==, 13);
}

static void
test_lines (void)
{
  static const Reading readings[] = {
    { .text = "1\n2\r\n3\r4\n", .cells = "1 / 2 / 3 / 4" },
    { .text = "\r\na,2\n\r\r\n3,4\r\n\r\n", .cells = "_ _ / 'a' 2 / _ _ / _ _ / 3 4 / _ _" },
    { .text = "a,b,\n1,2,", .cells = "'a' 'b' _ / 1 2 _" },
    { .text = "a,b\n1\n2,3,4", .cells = "'a' 'b' _ / 1 _ _ / 2 3 4", .notices = "R" },
  };
  g_autoptr (WsSource) source = read_text ("Title\r\na,b\r\n1\r\n\r\n2,3\n4,5,6", NULL);
  const WsRowSet *ragged = ws_source_get_ragged_rows (source);
  const WsRows expected[] = { { 2, 3 }, { 5, 6 } };

  ASSERT_READINGS (readings);
  g_assert_cmpstr (ws_csv_source (source)->index.line_end, ==, "\r\n");
  g_assert_cmpmem (ragged->ranges, ragged->n_ranges * sizeof (WsRows), expected, sizeof expected);
}

static void
test_quotes_and_spaces (void)
{
  static const Reading readings[] = {
    { .text = "3\" bolt,1\n4\" bolt,2", .cells = "'3\" bolt' 1 / '4\" bolt' 2" },
    { .text = "\"a,\"\"b\"\"\r\n\",\"\",\"1\"", .cells = "'a,\"b\"\r\n' _ 1" },
    { .text = "\t\"a\"\t\t1\t", .cells = "_ 'a' _ 1 _" },
    { .text = "\ta,b\t", .cells = "'\ta' 'b\t'", .options.delimiter = ',' },
    { .text = "a , 1 , b ", .cells = "'a ' 1 ' b '" },
    { .text = "a, \"b, c\" ,2\nd, \"e\nf\",3", .cells = "'a' 'b, c' 2 / 'd' 'e\nf' 3" },
    { .text = "\"Big\" Jim,1\nAl,2", .cells = "'\"Big\" Jim' 1 / 'Al' 2", .notices = "O" },
    { .text = "a \"b c\"  d", .cells = "'a' 'b c' _ 'd'", .options.delimiter = ' ' },
  };

  ASSERT_READINGS (readings);
}

static void
test_nul (void)
{
  static const char text[] = "a\0b,1\nc,2";
  g_autoptr (WsSource) source = try_read (text, sizeof text - 1, NULL, NULL);
  WsText cell = ws_strings_get (ws_sheet_get_strings (ws_source_get_sheet (source)),
                                get_input (source, 0, 0));

  g_assert_cmpmem (cell.bytes, cell.length, "a\0b", 3);
  g_assert_cmphex (get_input (source, 1, 1), ==, ws_number (2));
}

static void
test_quoting_habits (void)
{
  static const struct {
    const char *text;
    gboolean quotes_all, quotes_text;
  } cases[] = {
    { "\"a\",\"1\"\n\"b\",\"2\"", TRUE, TRUE },
    { "\"a\",1\n\"b\",", FALSE, TRUE },
    { "\"a\",b", FALSE, FALSE },
    { "\"a,b\",1", FALSE, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsSource) source = read_text (cases[i].text, NULL);

    g_assert_cmpint (ws_csv_source (source)->quotes.all, ==, cases[i].quotes_all);
    g_assert_cmpint (ws_csv_source (source)->quotes.text, ==, cases[i].quotes_text);
  }
}

static void
test_header (void)
{
  static const struct {
    const char *text;
    WsRow row;
  } cases[] = {
    { "a,b\n1,2", 0 },
    { "name,city\nAda,Oslo", 0 },
    { "price\n1", 0 },
    { ",n\n0,5\n1,6", 0 },
    { "country,2023,2024\nPeru,1.5,2.5", 0 },
    { "a,b,,\nx,y,z,1\nx,y,z,2", 0 },
    { "Report\n\na,b\n1,2", 2 },
    { "Report,,\n,,\na,b,c\nx,y,z", 2 },
    { "Report\n\nprice\n1", 2 },
    { "Exported:,2024-01-31,\nAccount,Main,\nday,what,sum\n1,x,2\n2,y,3", 2 },
    { "Account:,Main\n\nday,sum\n1,2", 2 },
    { "# made by hand\n# twice\na,b\n1,2", 2 },
    { "1,2\n3,4", -1 },
    { "a,1\nb,2", -1 },
    { "x,n/a,1\ny,2,3", -1 },
    { "", -1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsSource) source = read_text (cases[i].text, NULL);

    if (ws_sheet_get_header_row (ws_source_get_sheet (source)) != cases[i].row)
      g_error ("Row %d is not the header of [%s]",
               ws_sheet_get_header_row (ws_source_get_sheet (source)), cases[i].text);
  }
}

static void
test_multiline_fields_in_threads (void)
{
  const WsRow n_rows = 100000;
  g_autoptr (GString) text = g_string_new (NULL);

  for (WsRow row = 0; row < n_rows; row++)
    g_string_append (text, "1,\"up\ndown\"\n");
  for (guint n_threads = 1; n_threads <= 7; n_threads += 2) {
    g_autoptr (WsSource) source = read_text (text->str, &(WsReadOptions){ .n_threads = n_threads });
    const WsSheet *sheet = ws_source_get_sheet (source);
    WsValue expected = ws_strings_intern (ws_sheet_get_strings (sheet), "up\ndown", 7);

    g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, n_rows);
    for (WsRow row = 0; row < n_rows; row++)
      g_assert_true (get_input (source, 0, row) == ws_number (1) &&
                     get_input (source, 1, row) == expected);
  }
}

#define PICK(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])

/* Appends a random field to `text`, and returns what it says. */
static char *
append_field (GRand *rand, GString *text, gboolean pads)
{
  static const char *const pieces[] = { "a", "é", " ", "\t", "\"", ",", "\n", "\r", "\r\n" };
  GString *field = g_string_new (NULL);
  g_autoptr (GString) escaped = NULL;
  const char *padding = pads && g_rand_boolean (rand) ? " " : "";

  for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--)
    g_string_append (field, PICK (rand, pieces));
  if (strpbrk (field->str, ",\r\n") == NULL && field->str[strspn (field->str, " ")] != '"' &&
      g_rand_boolean (rand)) {
    g_string_append (text, field->str);
  } else {
    escaped = g_string_new (field->str);
    g_string_replace (escaped, "\"", "\"\"", 0);
    g_string_append_printf (text, "%s\"%s\"%s", padding, escaped->str, padding);
  }
  return g_string_free (field, FALSE);
}

/* Returns the fields of a random record, which it appends to `text`. */
static GPtrArray *
append_record (GRand *rand, GString *text, gboolean pads)
{
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  GPtrArray *record = g_ptr_array_new_with_free_func (g_free);
  gsize start = text->len;

  for (int n = g_rand_int_range (rand, 1, 4); n > 0; n--) {
    g_ptr_array_add (record, append_field (rand, text, pads));
    g_string_append (text, n > 1 ? "," : "");
  }

  /* A blank line has no field, and its LF would join a CR before it. */
  if (text->len == start)
    g_ptr_array_set_size (record, 0);
  g_string_append (text, text->len == start ? "\r\n" : PICK (rand, line_ends));
  return record;
}

static void
assert_record (const WsSource *source, WsRow row, const GPtrArray *record)
{
  WsStrings *strings = ws_sheet_get_strings (ws_source_get_sheet (source));
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (WsSpan));
  g_auto (WsFieldCache) cache = { .text = g_string_new (NULL) };
  WsSpan line_end = ws_csv_get_fields (ws_csv_source (source), row, spans);

  g_assert_cmpuint (line_end.end, ==, ws_csv_get_start (ws_csv_source (source), row + 1));
  g_assert_cmpuint (spans->len, ==, record->len);
  for (guint i = 0; i < record->len; i++) {
    GString *field = g_string_truncate (cache.text, 0);
    WsValue value = get_input (source, (int) i, row);

    g_assert_true (ws_csv_format.read_field (source, (int) i, row, &cache));
    g_assert_cmpstr (field->str, ==, record->pdata[i]);
    g_assert_cmpstr (value == WS_BLANK ? "" : ws_strings_get (strings, value).bytes, ==,
                     field->str);
  }
  g_assert_false (ws_csv_format.read_field (source, (int) record->len, row, &cache));
}

/* The reader, the index and syntax.c all find the fields that the file was made from. */
static void
test_random_files (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int i = 0; i < N_RANDOM_FILES; i++) {
    g_autoptr (GPtrArray) records =
        g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
    g_autoptr (GString) text = g_string_new (NULL);
    g_autoptr (WsSource) source = NULL;
    int n_rows = i < 3 ? 2 * WS_CHUNK_ROWS + i : g_rand_int_range (rand, 0, 12);

    for (int row = 0; row < n_rows; row++)
      g_ptr_array_add (records, append_record (rand, text, i % 2 == 1 && row < WS_CHUNK_ROWS));
    source = read_text (text->str, &(WsReadOptions){ .delimiter = ',', .n_threads = 1 + i % 4 });
    g_assert_cmpint (ws_sheet_get_n_rows (ws_source_get_sheet (source)), ==, n_rows);
    for (int row = 0; row < n_rows; row++)
      assert_record (source, row, records->pdata[row]);
  }
}

static void
test_threads_change_nothing (void)
{
  static const char *const usual[] = { "1.234", "12", "03/04/2024", "=A$1+1", "x", "" };
  static const char *const rare[] = { "0,5", "007", "1/13/24", "13.1.2024", "=(", "8:00", "1;2" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *expected = NULL;

  for (int row = 0; row < 3 * WS_CHUNK_ROWS; row++) {
    for (gsize i = 0; i < G_N_ELEMENTS (usual); i++) {
      g_string_append (text, g_rand_int_range (rand, 0, 15000) > 0 ? usual[i] : PICK (rand, rare));
      g_string_append_c (text, i + 1 < G_N_ELEMENTS (usual) ? ';' : '\n');
    }
  }
  for (guint n_threads = 1; n_threads <= 4; n_threads++) {
    g_autoptr (WsSource) source = read_text (text->str, &(WsReadOptions){ .n_threads = n_threads });
    g_autofree char *cells = describe_cells (source);
    g_autofree char *notices = describe_notices (source);
    g_autofree char *found = g_strconcat (cells, notices, NULL);

    if (expected == NULL)
      expected = g_strdup (found);
    g_assert_true (g_str_equal (found, expected));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/records/delimiters", test_delimiters);
  g_test_add_func ("/records/one-column", test_one_column);
  g_test_add_func ("/records/prefixes", test_prefixes);
  g_test_add_func ("/records/lines", test_lines);
  g_test_add_func ("/records/quotes-and-spaces", test_quotes_and_spaces);
  g_test_add_func ("/records/nul", test_nul);
  g_test_add_func ("/records/quoting-habits", test_quoting_habits);
  g_test_add_func ("/records/header", test_header);
  g_test_add_func ("/records/multiline-fields-in-threads", test_multiline_fields_in_threads);
  g_test_add_func ("/records/random-files", test_random_files);
  g_test_add_func ("/records/threads-change-nothing", test_threads_change_nothing);
  return g_test_run ();
}
