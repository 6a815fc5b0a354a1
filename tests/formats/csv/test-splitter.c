/* The vector scans against what takes a byte at a time: libcsv, syntax.c and GLib's UTF-8. */

#include <csv.h>

#include "formats/csv/borders.h"
#include "formats/csv/decode.h"
#include "formats/csv/splitter.h"

#define N_FILES 400
#define N_JUMBLES 20000

#define PICK(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])

static const char delimiters[] = { ',', ';', '\t', ' ', '|' };

/* Both sides describe a record as its fields in brackets, and then a NUL. */
static void
describe_field (GString *out, const char *bytes, gsize length)
{
  g_string_append_printf (out, "[%" G_GSIZE_FORMAT ":", length);
  g_string_append_c (g_string_append_len (out, bytes, (gssize) length), ']');
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
describe_batch (WsSplitter *splitter, const WsBatch *batch, GString *out)
{
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (free_string);

  for (WsRow i = 0; i < ws_rows_count (batch->rows); i++)
    g_ptr_array_add (records, g_string_new (NULL));
  for (int column = 0; column < batch->widest; column++) {
    WsFields fields;
    guint next = 0;

    g_assert_true (ws_splitter_take_column (splitter, column, &fields, NULL));
    g_assert_cmpint (fields.first_row, ==, batch->rows.first);
    for (guint i = 0; i < records->len; i++) {
      WsText field = { "", 0 };

      if (next < fields.count && fields.offsets[next] == i)
        field = fields.texts[next++];
      g_assert_true (fields.may_have_formulas || field.bytes[0] != '=');
      if (column < batch->widths[i] || field.length > 0)
        describe_field (records->pdata[i], field.bytes, field.length);
    }
    g_assert_cmpuint (next, ==, fields.count);
  }
  for (guint i = 0; i < records->len; i++) {
    const GString *record = records->pdata[i];

    g_string_append_len (out, record->str, (gssize) record->len + 1);
  }
}

/* Returns how many batches the vector scan left to syntax.c, or -1 if the text is refused. */
static int
describe_by_splitter (const WsCsvText *text, GString *out)
{
  WsRecordIndex index = { 0 };
  int n_irregular = ws_record_index_build (&index, text, 0, NULL, NULL) ? 0 : -1;
  g_autoptr (WsSplitter) splitter = ws_splitter_new (text, &index);

  for (WsRows rows = { 0, index.n_records }; n_irregular >= 0 && rows.first < rows.end;) {
    const WsBatch *batch = ws_splitter_split (splitter, rows);

    describe_batch (splitter, batch, out);
    n_irregular += !batch->is_regular;
    rows.first = batch->rows.end;
  }
  ws_record_index_clear (&index);
  return n_irregular;
}

typedef struct {
  GString *out;
  gboolean follows_cr;
} Oracle;

static void
take_field (void *bytes, size_t length, void *data)
{
  Oracle *oracle = data;

  oracle->follows_cr = FALSE;
  describe_field (oracle->out, length > 0 ? bytes : "", length);
}

/* To report blank lines, libcsv has to report both halves of a CRLF. */
static void
take_line_end (int terminator, void *data)
{
  Oracle *oracle = data;

  if (terminator != '\n' || !oracle->follows_cr)
    g_string_append_c (oracle->out, '\0');
  oracle->follows_cr = terminator == '\r';
}

static int
is_never_space (unsigned char c)
{
  return 0;
}

static void
describe_by_libcsv (const WsCsvText *text, GString *out)
{
  Oracle oracle = { out, FALSE };
  struct csv_parser parser;

  csv_init (&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim (&parser, text->delimiter);
  csv_set_space_func (&parser, is_never_space);
  g_assert_cmpuint (
      csv_parse (&parser, text->bytes, text->length, take_field, take_line_end, &oracle), ==,
      text->length);
  g_assert_cmpint (csv_fini (&parser, take_field, take_line_end, &oracle), ==, 0);
  csv_free (&parser);
}

static void
describe_by_syntax (const WsCsvText *text, GString *out)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (WsSpan));
  g_autoptr (GString) field = g_string_new (NULL);

  for (gsize start = ws_csv_skip_comments (text, 0); start < text->length;) {
    start = ws_csv_skip_comments (text, ws_csv_split_record (text, start, spans).end);
    for (guint i = 0; i < spans->len; i++) {
      ws_csv_unquote (text, g_array_index (spans, WsSpan, i), g_string_truncate (field, 0));
      describe_field (out, field->str, field->len);
    }
    g_string_append_c (out, '\0');
  }
}

static void
append_field (GRand *rand, GString *file, char delimiter)
{
  const char plain[] = { 'a', '1', '=', '#', '\'', '\0', delimiter == ' ' ? 'b' : ' ' };
  const char special[] = { '"', '\n', '\r', delimiter };
  gboolean is_quoted = g_rand_int_range (rand, 0, 3) == 0;
  int length = g_rand_int_range (rand, 0, g_rand_int_range (rand, 0, 50) == 0 ? 400 : 8);

  g_string_append (file, is_quoted ? "\"" : "");
  while (length-- > 0) {
    char c = (char) (is_quoted && g_rand_int_range (rand, 0, 4) == 0 ? PICK (rand, special)
                                                                     : PICK (rand, plain));

    g_string_append_c (c == '"' ? g_string_append_c (file, c) : file, c);
  }
  g_string_append (file, is_quoted ? "\"" : "");
}

/* As RFC 4180 has them, but with ragged records, blank lines and any line ends. */
static void
append_records (GRand *rand, GString *file, char delimiter, int n_records)
{
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  int usual_width = g_rand_int_range (rand, 1, g_rand_int_range (rand, 0, 20) == 0 ? 90 : 7);

  while (n_records-- > 0) {
    int width = g_rand_int_range (rand, 0, 8) > 0 ? usual_width : g_rand_int_range (rand, 0, 9);

    for (int i = 0; i < width; i++)
      append_field (rand, i > 0 ? g_string_append_c (file, delimiter) : file, delimiter);
    if (n_records > 0 || g_rand_boolean (rand))
      g_string_append (file, PICK (rand, line_ends));
  }
}

/* Nothing follows the text, so that a sanitizer sees any reading past it. */
static char *
copy_exactly (const GString *file)
{
  return g_memdup2 (file->str, MAX (file->len, 1));
}

static void
test_against_libcsv (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < N_FILES; i++) {
    g_autoptr (GString) file = g_string_new (NULL), found = g_string_new (NULL),
                        expected = g_string_new (NULL);
    g_autofree char *bytes = NULL;
    WsCsvText text = { .delimiter = PICK (rand, delimiters), .syntax = WS_USUAL_SYNTAX };

    append_records (rand, file, text.delimiter,
                    i < 2 ? 30000 : g_rand_int_range (rand, 0, i % 10 == 0 ? 1500 : 20));
    text.bytes = bytes = copy_exactly (file);
    text.length = file->len;
    g_assert_cmpint (describe_by_splitter (&text, found), ==, 0);
    describe_by_libcsv (&text, expected);
    g_assert_cmpmem (found->str, found->len, expected->str, expected->len);
  }
}

/* Stray and padded quotes, escapes and comments, at any place in the scan's 64 bytes. */
static void
test_against_syntax (void)
{
  static const char oddities[] = { '"', '"', '"', ' ', '\\', '#', '\n', '\r', ',', 'x' };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  int n_regular = 0, n_irregular = 0;

  for (int i = 0; i < N_JUMBLES; i++) {
    g_autoptr (GString) file = g_string_new (NULL), found = g_string_new (NULL),
                        expected = g_string_new (NULL);
    g_autofree char *bytes = NULL;
    WsCsvText text = { .delimiter = PICK (rand, delimiters), .syntax = WS_USUAL_SYNTAX };
    int outcome;

    text.syntax.comment = i % 4 == 0 ? '#' : WS_NO_CHARACTER;
    text.syntax.escape = i % 11 == 0 ? '\\' : WS_NO_CHARACTER;
    append_records (rand, file, text.delimiter, g_rand_int_range (rand, 0, 8));
    for (int n = g_rand_int_range (rand, 1, 4); n > 0; n--)
      g_string_insert_c (file, g_rand_int_range (rand, 0, (int) file->len + 1),
                         PICK (rand, oddities));
    text.bytes = bytes = copy_exactly (file);
    text.length = file->len;
    if ((outcome = describe_by_splitter (&text, found)) < 0)
      continue;
    n_regular += outcome == 0;
    n_irregular += outcome > 0;
    describe_by_syntax (&text, expected);
    g_assert_cmpmem (found->str, found->len, expected->str, expected->len);
  }
  g_assert_cmpint (MIN (n_regular, n_irregular), >, N_JUMBLES / 10);
}

/* The other tests use only the one that suits this processor. */
static void
test_both_matches (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int round = 0; round < N_FILES; round++) {
    char bytes[WS_BORDER_BYTES];
    guint64 expected = 0;

    for (int i = 0; i < WS_BORDER_BYTES; i++) {
      bytes[i] = PICK (rand, "\n\r,a\x8A");
      expected |= (guint64) ws_is_line_end (bytes[i]) << i;
    }
    g_assert_cmphex (ws_border_bytes_match (bytes, '\n', '\r'), ==, expected);
    if (ws_has_wide_borders ())
      g_assert_cmphex (ws_border_bytes_match_wide (bytes, '\n', '\r'), ==, expected);
  }
}

/* The odd bytes lie at the start, at the end, and around the borders of strides and pieces. */
static void
test_utf8_against_glib (void)
{
  static const guint8 bytes[] = { 'a',  0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1,
                                  0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5 };
  static const int borders[] = { 0, 64, 512, 1024 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  int n_valid = 0;

  for (int i = 0; i < 5 * N_JUMBLES; i++) {
    gsize start = (i < 200 ? (1 << 20) - 4 : PICK (rand, borders)) + g_rand_int_range (rand, 0, 5);
    g_autoptr (GString) file = g_string_set_size (g_string_new (NULL), start);
    g_autoptr (GBytes) given = NULL, decoded = NULL;

    memset (file->str, 'a', start);
    for (int n = g_rand_int_range (rand, 1, 3); n > 0; n--)
      g_string_append_unichar (file, g_rand_int_range (rand, 0x80, 0x110 << 4 * (i % 4)));
    if (i % 3 != 0)
      file->str[g_rand_int_range (rand, (int) start, (int) file->len)] = (char) PICK (rand, bytes);
    g_string_append (file, g_rand_boolean (rand) ? "" : "z");
    given = g_bytes_new (file->str, file->len);
    decoded = ws_decode (given, NULL, NULL);
    g_assert_cmpint (decoded != NULL, ==, g_utf8_validate_len (file->str, file->len, NULL));
    n_valid += decoded != NULL;
  }
  g_assert_cmpint (n_valid, >, N_JUMBLES);
  g_assert_cmpint (n_valid, <, 4 * N_JUMBLES);
}

static void
assert_record_splits (const WsCsvText *text, GArray *all, GArray *some, guint n_wanted)
{
  gsize offset = 0, end;
  guint count = 0;

  ws_csv_split_record (text, 0, all);
  ws_csv_split_first_fields (text, 0, n_wanted, some);
  for (; ws_csv_seek_field (text, &offset, count == 0); offset = end, count++) {
    ws_csv_scan_field (text, offset, &end);
    g_assert_cmpuint (count, <, all->len);
    g_assert_cmpuint (g_array_index (all, WsSpan, count).start, ==, offset);
    g_assert_cmpuint (g_array_index (all, WsSpan, count).end, ==, end);
  }
  g_assert_cmpuint (all->len, ==, count);
  g_assert_cmpmem (some->data, some->len * sizeof (WsSpan), all->data,
                   MIN (count, n_wanted) * sizeof (WsSpan));
}

static void
test_long_records (void)
{
  static const char *const rare[] = { "\"", "\"a,b\"", " \"\"", "\n", "\r" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (N_JUMBLES);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (WsSpan));
  g_autoptr (GArray) some = g_array_new (FALSE, FALSE, sizeof (WsSpan));

  for (int round = 0; round < N_JUMBLES; round++) {
    g_autoptr (GString) bytes = g_string_new (NULL);
    char delimiter = PICK (rand, delimiters);
    const char usual[] = { delimiter, 'a', '1', '1', ' ' };

    for (int n = g_rand_int_range (rand, 0, 4 * WS_BORDER_BYTES); n > 0; n--) {
      if (g_rand_int_range (rand, 0, 60) == 0)
        g_string_append (bytes, PICK (rand, rare));
      g_string_append_c (bytes, PICK (rand, usual));
    }
    assert_record_splits (
        &(WsCsvText){
            bytes->str,
            bytes->len,
            delimiter,
            { .quote = '"', .escape = WS_NO_CHARACTER, .comment = WS_NO_CHARACTER, .gap = 1 } },
        all, some, g_rand_int_range (rand, 1, 30));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/splitter/against-libcsv", test_against_libcsv);
  g_test_add_func ("/splitter/against-syntax", test_against_syntax);
  g_test_add_func ("/splitter/long-records", test_long_records);
  g_test_add_func ("/splitter/both-matches", test_both_matches);
  g_test_add_func ("/splitter/utf8-against-glib", test_utf8_against_glib);
  return g_test_run ();
}
