/* Tools share many rows among threads, and remember texts. Here each gets a table that is long
 * enough for both, and is held to what plain string functions make of its cells one by one. */

#include "base/workers.h"
#include "calc/result-cells.h"
#include "cells.h"
#include "clipboard/paste.h"
#include "document/document.h"
#include "edit/put.h"
#include "store/row-mask-private.h"
#include "text/text-memo.h"
#include "tools/arrange.h"
#include "tools/find.h"
#include "tools/lookalikes.h"
#include "tools/pattern-private.h"
#include "tools/split.h"

#define SEED 16
#define N_ROWS 26000
#define N_THREADS 3
#define N_COLUMNS 3
#define ALL_CELLS ((WsArea){ 0, N_COLUMNS, { 1, N_ROWS } })

typedef struct {
  WsDocument *document;
  WsResults *results;
  WsWorkersLimit limit;
  char *cells[N_ROWS][N_COLUMNS];
  gboolean is_hidden[N_ROWS];
} Table;

/* Words that repeat, words that do not, and numbers in their own spellings; each with the others
 * among them. */
static char *
make_cell (GRand *random, int column)
{
  static const char *const words[] = { "Oak", "ash", "Élm", "a long name of some tree", "x" };
  const char *word = words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))];
  int kind = g_rand_int_range (random, 0, 8) > 0 ? column : g_rand_int_range (random, 0, 5);
  int number = g_rand_int_range (random, 1, kind == 0 ? 60 : 90000);

  if (kind < 2)
    return g_strdup_printf ("%s_%d@%s", word, number, number % 3 == 0 ? "12" : "Q");
  if (kind == 2)
    return g_strdup_printf ("%d.%02d", number, number % 4 * 25);
  return kind == 3 ? g_strdup_printf ("%d kg", number % 50 + 1) : g_strdup ("");
}

static void
set_up (Table *table, gboolean filters)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GString) csv = g_string_new ("a,b,c\n");
  guint64 *words = g_new0 (guint64, ws_mask_count_words (N_ROWS));
  g_autoptr (WsRowMask) hidden = NULL;

  for (WsRow row = 1; row < N_ROWS; row++) {
    for (int i = 0; i < N_COLUMNS; i++) {
      table->cells[row][i] = make_cell (random, i);
      g_string_append_printf (csv, row % 7 == i ? "\"%s\"%c" : "%s%c", table->cells[row][i],
                              i + 1 < N_COLUMNS ? ',' : '\n');
    }
    table->is_hidden[row] = filters && g_rand_int_range (random, 0, 30) == 0;
    if (table->is_hidden[row])
      ws_mask_words_add (words, row);
  }
  hidden = ws_row_mask_new (words, ws_mask_count_words (N_ROWS));
  table->document = open_text (csv->str);
  for (WsRow row = 5; row < N_ROWS; row += N_ROWS / 5) {
    g_free (table->cells[row][2]);
    table->cells[row][2] = g_strdup ("312.50");
    apply (table->document, ws_command_set ((WsArea){ 2, 3, { row, row + 1 } }, "312.50"));
  }
  if (filters)
    apply (table->document, ws_command_set_filter (0, ws_condition_new_search ("", NULL), hidden));
  table->results = fetch_results (table->document);
  table->limit = ws_workers_limit (N_THREADS);
  g_assert_cmpuint (ws_put_count_parts (ALL_CELLS.rows), ==, N_THREADS);
}

static void
tear_down (Table *table)
{
  ws_workers_restore_limit (&table->limit);
  ws_results_unref (table->results);
  g_object_unref (table->document);
  for (WsRow row = 0; row < N_ROWS; row++) {
    for (int i = 0; i < N_COLUMNS; i++)
      g_free (table->cells[row][i]);
  }
}

static void
assert_cell (const Table *table, int column, WsRow row, const char *expected)
{
  g_autofree char *shown = ws_document_get_display_text (table->document, column, row);

  g_assert_cmpstr (shown, ==, expected);
}

static void
apply_and_wait (const Table *table, GVariant *command)
{
  g_assert_nonnull (command);
  apply (table->document, command);
  ws_results_unref (fetch_results (table->document));
}

static WsSearch *
search_for (const Table *table, const char *text, WsPatternFlags flags)
{
  g_autoptr (WsPattern) pattern = ws_pattern_new (text, flags, NULL);

  return ws_search_new (pattern, ALL_CELLS, ws_document_get_source (table->document));
}

static void
assert_finds (const Table *table, const char *text, WsPatternFlags flags)
{
  g_autoptr (WsSearch) search = search_for (table, text, flags);
  g_autoptr (WsMatches) matches = ws_search_run (table->results, search, NULL, NULL);
  g_autofree char *escaped = g_regex_escape_string (text, -1);
  g_autoptr (GRegex) regex =
      g_regex_new (flags & WS_PATTERN_REGEX ? text : escaped,
                   flags & WS_PATTERN_MATCH_CASE ? 0 : G_REGEX_CASELESS, 0, NULL);

  g_assert_cmpint (ws_matches_count (matches), >, 0);
  for (WsRow row = 1; row < N_ROWS; row++) {
    for (int i = 0; i < N_COLUMNS; i++)
      g_assert_cmpint (ws_row_mask_has (ws_matches_get_rows (matches, i), row), ==,
                       !table->is_hidden[row] &&
                           g_regex_match (regex, table->cells[row][i], 0, NULL));
  }
}

static void
test_find (Table *table)
{
  assert_finds (table, "12", 0);
  assert_finds (table, "SOME tree_1", 0);
  assert_finds (table, "Oak_", WS_PATTERN_MATCH_CASE);
  assert_finds (table, "élm", 0);
  assert_finds (table, "1\\.\\d0$|h_\\d@q", WS_PATTERN_REGEX);
}

static void
test_replace (Table *table)
{
  g_autoptr (WsSearch) search = search_for (table, "1(\\d)", WS_PATTERN_REGEX);
  g_autoptr (GRegex) regex = g_regex_new ("1(\\d)", 0, 0, NULL);
  WsReplaced replaced;
  gint64 n_changed = 0;

  apply_and_wait (table, ws_command_replace (table->results, search, "7$1", &replaced, NULL, NULL));
  for (WsRow row = 1; row < N_ROWS; row++) {
    for (int i = 0; i < N_COLUMNS; i++) {
      const char *old = table->cells[row][i];
      g_autofree char *expected = table->is_hidden[row]
                                      ? g_strdup (old)
                                      : g_regex_replace (regex, old, -1, 0, "7\\1", 0, NULL);

      assert_cell (table, i, row, expected);
      n_changed += !g_str_equal (old, expected);
    }
  }
  g_assert_cmpint (replaced.n_changed, ==, n_changed);
}

static void
test_split (Table *table)
{
  WsTable whole = ws_model_find_table (ws_document_get_model (table->document), 0);
  int n_columns;

  apply_and_wait (table, ws_command_split_column (table->results, whole, 0, &(WsSplit){ "@", 2 },
                                                  &n_columns, NULL, NULL));
  g_assert_cmpint (n_columns, ==, 2);
  for (WsRow row = 1; row < N_ROWS; row++) {
    g_auto (GStrv) parts = g_strsplit (table->cells[row][0], "@", 2);

    assert_cell (table, 1, row, g_strv_length (parts) > 0 ? parts[0] : "");
    assert_cell (table, 2, row, g_strv_length (parts) > 1 ? parts[1] : "");
  }
}

static void
test_filter_and_lookalikes (Table *table)
{
  const WsRowMask *hidden = ws_sheet_get_hidden (ws_results_get_sheet (table->results));
  WsLookalikes found = { 0 };
  WsRow n_weights = 0;

  ws_lookalikes_add (&found, table->results, 0, ALL_CELLS.rows, hidden, NULL);
  apply_and_wait (table, ws_arrange_filter (table->results, 0,
                                            ws_condition_new_search ("OAK_1", NULL), NULL, NULL));
  hidden = ws_sheet_get_hidden (ws_model_get_sheet (ws_document_get_model (table->document)));
  for (WsRow row = 1; row < N_ROWS; row++) {
    const char *cell = table->cells[row][0];

    g_assert_cmpint (ws_row_mask_has (hidden, row), ==, strstr (cell, "Oak_1") == NULL);
    if (!table->is_hidden[row] && g_str_has_suffix (cell, " kg") && n_weights++ == 0) {
      g_assert_cmpint (found.first.row, ==, row);
      g_assert_cmpstr (found.text, ==, cell);
    }
  }
  g_assert_cmpint (found.count, ==, n_weights);
}

static char *
read_text (WsClip *clip)
{
  GString *text = g_string_new (NULL);
  WsRow n_done = 0;

  for (gsize size = 1; size > 0;) {
    g_autoptr (GBytes) block = ws_clip_read_text (clip, &n_done, NULL);
    const char *bytes = g_bytes_get_data (block, &size);

    g_string_append_len (text, bytes, (gssize) size);
  }
  return g_string_free (text, FALSE);
}

static void
test_copy_and_paste (Table *table)
{
  WsModel *model = ws_document_get_model (table->document);
  g_autoptr (WsClip) clip = ws_clip_new (ws_model_get_sheet (model), ALL_CELLS, NULL);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *text = NULL;

  ws_clip_settle (clip, table->results);
  text = read_text (clip);
  apply_and_wait (table, ws_paste_clip (clip, WS_PASTE_ALL, ws_model_get_sheet (model),
                                        &(WsArea){ 3, 4, { 1, 2 } }, NULL, NULL));
  apply_and_wait (table, ws_paste_text (text, WS_PASTE_ALL, ws_model_get_sheet (model),
                                        &(WsArea){ 6, 7, { 1, 2 } }, NULL, NULL));
  for (WsRow row = 1; row < N_ROWS; row++) {
    char **cells = table->cells[row];

    if (!table->is_hidden[row])
      g_string_append_printf (expected, "%s\t%s\t%s\n", cells[0], cells[1], cells[2]);
    for (int i = N_COLUMNS; i < 3 * N_COLUMNS; i++)
      assert_cell (table, i, row, table->is_hidden[row] ? "" : cells[i % N_COLUMNS]);
  }
  g_assert_cmpstr (text, ==, expected->str);
}

/* A short block repeats across the borders between the threads' rows. */
static void
test_paste_repeats (Table *table)
{
  static const char *const block[] = { "a", "1.50", "", "b", "a" };
  WsRow n_visible = 0, end = 1;

  for (; n_visible < 25000; end++)
    n_visible += !table->is_hidden[end];
  apply_and_wait (table, ws_paste_text ("a\n1.50\n\nb\na\n", WS_PASTE_ALL,
                                        ws_results_get_sheet (table->results),
                                        &(WsArea){ 2, 3, { 1, end } }, NULL, NULL));
  n_visible = 0;
  for (WsRow row = 1; row < N_ROWS; row++)
    assert_cell (table, 2, row,
                 table->is_hidden[row] || row >= end ? table->cells[row][2]
                                                     : block[n_visible++ % G_N_ELEMENTS (block)]);
}

/* So long that the threads' pieces stop short. */
static void
test_copy_long_cells (void)
{
  g_autoptr (WsDocument) document = open_text ("a\n");
  g_autofree char *cell = g_strnfill (200, 'x');
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (WsResults) results = NULL;
  g_autoptr (WsClip) clip = NULL;
  g_autofree char *text = NULL;

  set (document, "A2:A20000", "y");
  set (document, "A20001:A60000", cell);
  for (WsRow row = 1; row < 60000; row++)
    g_string_append_printf (expected, "%s\n", row < 20000 ? "y" : cell);
  results = fetch_results (document);
  clip = ws_clip_new (ws_results_get_sheet (results), area_of ("A2:A60000"), NULL);
  ws_clip_settle (clip, results);
  text = read_text (clip);
  g_assert_true (g_str_equal (text, expected->str));
}

/* Numbers among results have a loop of their own, which other results and old quotes break. */
static void
test_write_results (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GString) csv = g_string_new ("n,half,odd,old,end\n"),
                      expected = g_string_new (csv->str);
  g_autoptr (GOutputStream) out = g_memory_output_stream_new_resizable ();
  g_autoptr (WsDocument) document = NULL;
  g_autoptr (WsResults) results = NULL;

  for (int row = 2; row <= 500; row++) {
    int n = g_rand_int_range (random, 1, 1000);
    const char *quote = g_rand_boolean (random) ? "\"" : "";
    g_autofree char *odd = n % 2 == 1 ? g_strdup_printf ("-%d", n) : g_strdup ("\"a,b\"");

    g_string_append_printf (csv, "%d,=A%d/2,\"=IF(ISODD(A%d),-A%d,\"\"a,b\"\")\",%s%d%s,x\n", n,
                            row, row, row, quote, n, quote);
    g_string_append_printf (expected, "%d,%d%s,%s,%s%d%s,x\n", n, n / 2, n % 2 == 1 ? ".5" : "",
                            odd, quote, n, quote);
  }
  document = open_text (csv->str);
  set (document, "D2:D500", "=A2");
  results = fetch_results (document);
  g_assert_true (
      ws_write_sheet (&(WsWriteRequest){ WS_WRITE_VALUES, ws_document_get_source (document),
                                         ws_results_get_sheet (results), .results = results },
                      out, NULL, NULL, NULL, NULL));
  g_output_stream_write (out, "", 1, NULL, NULL);
  g_assert_cmpstr (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (out)), ==,
                   expected->str);
}

static void
test_local_pattern (void)
{
  static const char *const expressions[] = { "a*",  "(a)|(b)", "\\b",   "^",     "$",
                                             "é?",  ".*",      "(?=b)", "a\\Kb", "(b+?)(a?)",
                                             "\\R", "É",       "ab" };
  static const char *const letters[] = { "a", "b", "B", "é", " ", "\r\n" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GString) text = g_string_new (NULL), plain = g_string_new (NULL),
                      quick = g_string_new (NULL);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (expressions); i++) {
    g_autoptr (WsPattern) shared = ws_pattern_new (
        expressions[i / 2], WS_PATTERN_REGEX | (i % 2 ? WS_PATTERN_MATCH_CASE : 0), NULL);
    g_autoptr (WsPattern) local = ws_pattern_new_local (shared);

    g_assert_true (local != shared);
    for (int round = 0; round < 200; round++) {
      const char *replacement = round % 2 ? "<\\g<1>|\\g<0>\\g<2>>" : "-";
      WsText cell;

      g_string_truncate (text, 0);
      for (int n = g_rand_int_range (random, 0, 7); n > 0; n--)
        g_string_append (text, letters[g_rand_int_range (random, 0, G_N_ELEMENTS (letters))]);
      cell = (WsText){ text->str, text->len };
      g_assert_cmpint (ws_pattern_matches (local, cell, NULL), ==,
                       ws_pattern_matches (shared, cell, NULL));
      ws_pattern_replace (shared, replacement, cell, plain, NULL);
      ws_pattern_replace (local, replacement, cell, quick, NULL);
      g_assert_cmpstr (quick->str, ==, plain->str);
    }
  }
}

static void
test_memo_forgets (void)
{
  g_auto (WsTextMemo) memo = { 0 };
  WsValue text = WS_TEXT + 3, rival;

  ws_text_memo_init (&memo, 1, 1);
  rival = text + (1 << memo.bits);
  g_assert_null (ws_text_memo_find (&memo, WS_TEXT));
  *ws_text_memo_add (&memo, text) = 7;
  g_assert_cmpuint (*ws_text_memo_find (&memo, text), ==, 7);
  g_assert_null (ws_text_memo_find (&memo, rival));
  g_assert_null (ws_text_memo_find (&memo, text + ((WsValue) 1 << 32)));
  *ws_text_memo_add (&memo, rival) = 8;
  g_assert_null (ws_text_memo_find (&memo, text));
}

typedef struct {
  const char *path;
  void (*run) (Table *table);
} TableTest;

static void
run_whole_and_filtered (gconstpointer data)
{
  for (gboolean filters = FALSE; filters <= TRUE; filters++) {
    g_autofree Table *table = g_new0 (Table, 1);

    set_up (table, filters);
    ((const TableTest *) data)->run (table);
    tear_down (table);
  }
}

int
main (int argc, char **argv)
{
  static const TableTest tests[] = {
    { "/many-rows/find", test_find },
    { "/many-rows/replace", test_replace },
    { "/many-rows/split", test_split },
    { "/many-rows/filter-and-lookalikes", test_filter_and_lookalikes },
    { "/many-rows/copy-and-paste", test_copy_and_paste },
    { "/many-rows/paste-repeats", test_paste_repeats },
  };

  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add_data_func (tests[i].path, &tests[i], run_whole_and_filtered);
  g_test_add_func ("/many-rows/copy-long-cells", test_copy_long_cells);
  g_test_add_func ("/many-rows/write-results", test_write_results);
  g_test_add_func ("/many-rows/local-pattern", test_local_pattern);
  g_test_add_func ("/many-rows/memo-forgets", test_memo_forgets);
  return g_test_run ();
}
