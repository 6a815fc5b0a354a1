/* Encodings, limits, and files that cannot be read. */

#include <sys/resource.h>

#include "base/error.h"
#include "reading.h"
#include "workbook/sheet-column.h"

#define LARGE_FIELD (16 << 20)

static void
assert_refused (const char *text, gssize length, const char *encoding, WsFailure code,
                const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WsSource) source =
      try_read (text, length, &(WsReadOptions){ .encoding = encoding }, &error);

  g_assert_null (source);
  g_assert_error (error, WS_ERROR, (int) code);
  if (strstr (error->message, words) == NULL)
    g_error ("“%s” does not say “%s”", error->message, words);
}

static void
test_unclosed_quotes (void)
{
  assert_refused ("a,\"open\nb,2", -1, NULL, WS_FAILED_FORMAT, "line 1 ");
  assert_refused ("\"x\r\ny\",1\rb,\"open\"\"", -1, NULL, WS_FAILED_FORMAT, "line 3 ");
  assert_refused ("a,1\nb,\"open\nc,\"shut\"\n", -1, NULL, WS_FAILED_FORMAT, "line 2 ");
}

static void
test_invalid_bytes (void)
{
  assert_refused ("a\r\nb\r\nCaf\xE9,1", -1, NULL, WS_FAILED_ENCODING, "line 3 ");
  assert_refused ("a\n\xC3", -1, NULL, WS_FAILED_ENCODING, "line 2 ");
  assert_refused ("a\n\x81", -1, "WINDOWS-1252", WS_FAILED_ENCODING, "line 2 ");
  assert_refused ("\xFF\xFEx\0\n\0y\0", 8, NULL, WS_FAILED_ENCODING, "line 1 ");
  assert_refused ("\xFF\xFEx\0\n\0y", 7, "UTF-16", WS_FAILED_ENCODING, "line 2 ");
  assert_refused ("a", -1, "no-such", WS_FAILED_ENCODING, "no-such");
}

static void
test_encodings (void)
{
  static const Reading readings[] = {
    { .text = "Caf\xE9;1,5 \x80", .cells = "'Café' 1.5", .options.encoding = "WINDOWS-1252" },
    { .text = "Café", .cells = "'Café'", .options.encoding = "utf-8" },
  };
  g_autoptr (WsSource) wide =
      try_read ("\xFF\xFEx\0\t\0y\0", 8, &(WsReadOptions){ .encoding = "UTF-16LE" }, NULL);
  g_autofree char *cells = describe_cells (wide);

  ASSERT_READINGS (readings);
  g_assert_cmpstr (cells, ==, "'x' 'y'");
  g_assert_cmpuint (g_bytes_get_size (ws_source_get_bytes (wide)), ==, 8);
  g_assert_cmpstr (ws_source_get_options (wide)->encoding, ==, "UTF-16LE");
}

static void
test_not_text (void)
{
  static const char zip[] = "PK\3\4\24\0\0\0\10\0\xA1\xB2 and so on";
  static const char gzip[] = "\37\213\10\0\0\0\0\0\0\3";
  static const Reading like_signatures[] = { { .text = "BMI,MZ\n1,2",
                                               .cells = "'BMI' 'MZ' / 1 2" } };

  assert_refused (zip, sizeof zip, NULL, WS_FAILED_FORMAT, "not a text file");
  assert_refused (gzip, sizeof gzip, "ISO-8859-1", WS_FAILED_FORMAT, "not a text file");
  ASSERT_READINGS (like_signatures);
}

static void
test_columns (void)
{
  g_autofree char *commas = g_strnfill (WS_MAX_COLUMNS - 1, ',');
  g_autofree char *widest = g_strconcat (commas, "7", NULL);
  g_autofree char *too_wide = g_strconcat ("a,b\n", commas, ",7", NULL);
  g_autoptr (WsSource) source = read_text (widest, NULL);

  g_assert_cmphex (get_input (source, WS_MAX_COLUMNS - 1, 0), ==, ws_number (7));
  assert_refused (too_wide, -1, NULL, WS_FAILED_LIMIT, "line 2 than the limit of 16384");
}

static void
test_large_field (void)
{
  g_autofree char *letters = g_strnfill (LARGE_FIELD, 'x');
  g_autofree char *text = g_strconcat ("a,\"", letters, "\"\nb,2", NULL);
  g_autoptr (WsSource) source = read_text (text, NULL);
  WsStrings *strings = ws_sheet_get_strings (ws_source_get_sheet (source));

  g_assert_cmpuint (ws_strings_get (strings, get_input (source, 1, 0)).length, ==, LARGE_FIELD);
  g_assert_cmphex (get_input (source, 1, 1), ==, ws_number (2));
}

static void
test_long_formula (void)
{
  g_autoptr (GString) text = g_string_new ("a,b\nc,=1");

  for (int i = 0; i < WS_MAX_FORMULA_LENGTH / 2; i++)
    g_string_append (text, "+1");
  assert_refused (text->str, -1, NULL, WS_FAILED_LIMIT, "Line 2, column B");
}

/* Two bytes of text make eight of values, so a small file can be too much. */
static void
test_memory (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer needs more address space than any limit leaves");
#else
  const struct rlimit limit = { 400 << 20, 400 << 20 };
  g_autoptr (GString) text = g_string_new (NULL);

  if (!g_test_subprocess ()) {
    g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed ();
    return;
  }
  for (int row = 0; row < 3000000; row++)
    g_string_append (text, "1,2,3,4,5,6,7,8,9,0\n");
  g_assert_no_errno (setrlimit (RLIMIT_AS, &limit));
  assert_refused (text->str, -1, NULL, WS_FAILED_LIMIT, "Not enough memory");
#endif
}

static void
test_cancelling_and_progress (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("a,b", 3);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (WsProgress) progress = ws_progress_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (WsSource) source = ws_source_read (bytes, NULL, progress, cancellable, &error);

  g_assert_no_error (error);
  g_assert_nonnull (source);
  g_assert_cmpfloat (ws_progress_get (progress), ==, 1);
  g_cancellable_cancel (cancellable);
  g_assert_null (ws_source_read (bytes, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/refusals/unclosed-quotes", test_unclosed_quotes);
  g_test_add_func ("/refusals/invalid-bytes", test_invalid_bytes);
  g_test_add_func ("/refusals/encodings", test_encodings);
  g_test_add_func ("/refusals/not-text", test_not_text);
  g_test_add_func ("/refusals/columns", test_columns);
  g_test_add_func ("/refusals/large-field", test_large_field);
  g_test_add_func ("/refusals/long-formula", test_long_formula);
  g_test_add_func ("/refusals/memory", test_memory);
  g_test_add_func ("/refusals/cancelling-and-progress", test_cancelling_and_progress);
  return g_test_run ();
}
