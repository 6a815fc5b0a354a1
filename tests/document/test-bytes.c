/* What the user did not touch is saved byte for byte, and new cells follow the file. */

#include <string.h>

#include "documents.h"

typedef struct {
  const char *name, *file;
  const char *range, *input;
  const char *saved;
} Edit;

static const Edit edits[] = {
  { "lookalikes", "a,b,c,d,e,f,n\n00420,2.10,4-7-12,MARCH1,12E345,+447700900123,1\n", "G2", "2",
    "a,b,c,d,e,f,n\n00420,2.10,4-7-12,MARCH1,12E345,+447700900123,2\n" },
  { "long-ids", "9007199254740993,1\n9007199254740992,1\n", "B1", "2",
    "9007199254740993,2\n9007199254740992,1\n" },
  { "sep-line", "sep=;\nx;y\n8;9", "A1", "z", "sep=;\nz;y\n8;9" },
  { "only-sep-line", "sep=;", "A1:B1", "1", "sep=;\n1;1\n" },
  { "bom", "\xEF\xBB\xBF\"sku\",n\nx,1\n", "B2", "2", "\xEF\xBB\xBF\"sku\",n\nx,2\n" },
  { "bom-first-cell", "\xEF\xBB\xBFsku,n\n", "A1", "id", "\xEF\xBB\xBFid,n\n" },
  { "ragged", "a,b\n1\n2,3,4", "A2", "5", "a,b\n5\n2,3,4" },
  { "ragged-new-column", "a,b\n1\n2,3,4\n5,6\n", "D1:D", "x", "a,b,,x\n1,,,x\n2,3,4,x\n5,6,,x\n" },
  { "new-column", "a,b\n1,2\n3\n\n4,5\n", "C1", "c", "a,b,c\n1,2,\n3\n\n4,5,\n" },
  { "new-column-after-whole-records",
    "a,b\r\n1, \"x\" \r\n\"2\",\"y\nz\"\n3,\r4\n5,6\n,\r\n7,8\n9,0", "C2:C", "n",
    "a,b,\r\n1, \"x\" ,n\r\n\"2\",\"y\nz\",n\n3,,n\r4,,n\n5,6,n\n,,n\r\n7,8,n\n9,0,n" },
  { "column-between-fields", "a,b,c,d,e\n1,\"2\",3,,5.0\n,,3,\"4,\",\n1,2,3\n1,2,3,4,5\n", "C2:C",
    "n", "a,b,c,d,e\n1,\"2\",n,,5.0\n,,n,\"4,\",\n1,2,n\n1,2,n,4,5\n" },
  { "all-quoted", "\"a\",\"1\"\n\"b\",\"2\"", "B2", "3", "\"a\",\"1\"\n\"b\",\"3\"" },
  { "text-quoted", "\"a\",1\n\"b\",2\n", "A3:B3", "x", "\"a\",1\n\"b\",2\n\"x\",\"x\"\n" },
  { "text-quoted-number", "\"a\",1\n\"b\",2\n", "B1", "7", "\"a\",7\n\"b\",2\n" },
  { "inch-marks", "3\" bolt,1\n4\" bolt,2", "B1", "5", "3\" bolt,5\n4\" bolt,2" },
  { "spaces", "a, b , \"c\"\n1, 2.0 , 3\n", "A2", "4", "a, b , \"c\"\n4, 2.0 , 3\n" },
  { "multi-line", "1,\"up\r\ndown\"\n2,x\n", "A1", "3", "3,\"up\r\ndown\"\n2,x\n" },
  { "mixed-line-ends", "a,1\r\nb,2\nc,3\rd,4\r\n", "B1:B5", "0", "a,0\r\nb,0\nc,0\rd,0\r\n,0\r\n" },
  { "no-final-line-end", "a,1\r\nb,2", "A3", "c", "a,1\r\nb,2\r\nc," },
  { "trailing-delimiter", "a,b,\n1,2,\n", "A2", "3", "a,b,\n3,2,\n" },
  { "notes", "=== notes ===,1\n", "B1", "2", "=== notes ===,2\n" },
  { "cleared", "a,b\n1,2\n", "B2", "", "a,b\n1,\n" },
  { "cleared-only-field", "a\n1\n2\n", "A2", "", "a\n\"\"\n2\n" },
  { "decimal-comma", "a;0,250\nb;1,5\n", "B2", "2,75", "a;0,250\nb;2,75\n" },
  { "dates", "d,n\n05/06/2024,1\n25/06/2024,2\n", "A2", "2024-07-01",
    "d,n\n01/07/2024,1\n25/06/2024,2\n" },
  { "needs-quotes", "a,b\n", "B1", "x,\"y\"\nz", "a,\"x,\"\"y\"\"\nz\"\n" },
  { "other-delimiter", "a\nb\n", "A1:A2", "x;y", "\"x;y\"\n\"x;y\"\n" },
  { "typed-sep", "a,b\n", "A1", "sep=", "\"sep=\",b\n" },
  { "marked-formula", "a,b\n", "B1", "'=1+1", "a,'=1+1\n" },
  { "marked-minus", "a,b\n", "B1", "-x", "a,'-x\n" },
  { "marked-at", "a,b\n", "B1", "@x", "a,'@x\n" },
  { "text-of-digits", "a,b\n", "B1", "'12", "a,12\n" },
  { "marked-result", "a,b\n", "B1", "=\"+\"&A1", "a,'+a\n" },
  { "formula-spelling", "1,= a1 + 1\n2,\"=A2+1\"\n", "A1", "5", "5,= a1 + 1\n2,\"=A2+1\"\n" },
  { "new-formula", "1,=A1\n", "C1", "=MAX(A1,2)", "1,=A1,\"=MAX(A1,2)\"\n" },
  { "empty", "", "B2", "1", ",\n,1\n" },
};

static void
test_edit (gconstpointer data)
{
  const Edit *edit = data;
  g_autoptr (WsDocument) document = open_text (edit->file);

  save (document);
  assert_file ("a.csv", edit->file);
  set (document, edit->range, edit->input);
  save (document);
  assert_file ("a.csv", edit->saved);
  ws_model_undo (ws_document_get_model (document));
  save (document);
  assert_file ("a.csv", edit->file);
}

static void
assert_saved_after (const char *file, GVariant *command, const char *expected)
{
  g_autoptr (WsDocument) document = open_text (file);

  apply (document, command);
  save (document);
  assert_file ("a.csv", expected);
}

static void
test_sorting (void)
{
  const guint32 reversed[] = { 2, 1, 0 };

  assert_saved_after ("h,n\r\n\"a\",1.50\nb , 007\r\nc", ws_command_reorder_rows (1, reversed, 3),
                      "h,n\r\nc\r\nb , 007\r\n\"a\",1.50");
  assert_saved_after ("1,=A1 *2\n2,= 5\n3,=$A$2\n", ws_command_reorder_rows (0, reversed, 3),
                      "3,=$A$2\n2,= 5\n1,=A3 *2\n");

  /* A blank line neither joins the line end above it, nor vanishes at the end. */
  assert_saved_after ("a,1\n\nb,2\r", ws_command_reorder_rows (0, reversed, 3), "b,2\r\r\na,1\n");
  assert_saved_after ("\na,1\nb,2", ws_command_reorder_rows (0, reversed, 3), "b,2\na,1\n\n");
}

static void
test_inserting_and_deleting (void)
{
  const char *file = "a,\"b\"\r\n1.0\r\n02, 3\r\n4,5,6";

  assert_saved_after (file, ws_command_insert_rows ((WsRows){ 1, 2 }),
                      "a,\"b\"\r\n,\r\n1.0\r\n02, 3\r\n4,5,6");
  assert_saved_after (file, ws_command_delete_rows ((WsRows){ 3, 4 }), "a,\"b\"\r\n1.0\r\n02, 3");
  assert_saved_after (file, ws_command_insert_columns (1, 2),
                      "a,,\"b\"\r\n1.0\r\n02,, 3\r\n4,,5,6");
  assert_saved_after (file, ws_command_delete_columns (0, 1), "\"b\"\r\n\r\n 3\r\n5,6");
  assert_saved_after ("1,2,=A1+B1\n", ws_command_insert_columns (1, 2), "1,,2,=A1+C1\n");
}

static GBytes *
encode (const char *text, const char *encoding)
{
  gsize length;
  char *bytes = g_convert (text, -1, encoding, "UTF-8", NULL, &length, NULL);

  g_assert_nonnull (bytes);
  return g_bytes_new_take (bytes, length);
}

/* Long enough for several blocks, each of which is converted on its own. */
static char *
make_long_text (const char *start, const char *word, const char *last)
{
  GString *text = g_string_new (start);

  for (int i = 0; i < 40000; i++)
    g_string_append_printf (text, "%s;%d\r\n", word, i);
  g_string_append (text, last);
  return g_string_free (text, FALSE);
}

static void
test_encodings (void)
{
  static const struct {
    const char *chosen, *actual, *start, *word;
  } cases[] = {
    { "windows-1252", "windows-1252", "", "Café €" }, { "UTF-16", "UTF-16LE", "\uFEFF", "Ωμέγα" },
    { "utf-16", "UTF-16BE", "\uFEFF", "Ωμέγα" },      { "UTF-16BE", "UTF-16BE", "", "Ωμέγα" },
    { "UTF-32", "UTF-32BE", "\uFEFF", "Ωμέγα" },      { "ISO-2022-JP", "ISO-2022-JP", "", "東京" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *before = make_long_text (cases[i].start, cases[i].word, "x;1");
    g_autofree char *last = g_strconcat (cases[i].word, ";1", NULL);
    g_autofree char *after = make_long_text (cases[i].start, cases[i].word, last);
    g_autoptr (GBytes) bytes = encode (before, cases[i].actual);
    g_autoptr (GBytes) expected = encode (after, cases[i].actual);
    g_autoptr (GBytes) saved = NULL;
    g_autoptr (GFile) file = test_file ("a.csv");
    g_autoptr (WsDocument) document = NULL;

    g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (bytes, NULL),
                                        g_bytes_get_size (bytes), NULL));
    document = try_open ("a.csv", &(WsReadOptions){ .encoding = cases[i].chosen }, NULL);
    ws_document_drop_pending (document);
    set (document, "A40001", cases[i].word);
    save (document);
    saved = g_file_load_bytes (file, NULL, NULL, NULL);
    g_assert_true (g_bytes_equal (saved, expected));
  }
}

/* More than a block may hold at once. */
static void
test_long_fields (void)
{
  g_autofree char *word = g_strnfill (30000, 'x');
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (WsDocument) document = open_text ("");
  g_autofree char *saved = NULL;

  set (document, "A1:A400", word);
  set (document, "B1:B400", "1");
  for (int i = 0; i < 400; i++)
    g_string_append_printf (expected, "%s,1\n", word);
  save (document);
  saved = read_file ("a.csv");
  g_assert_true (g_str_equal (saved, expected->str));
}

static void
test_shown_as_written (void)
{
  g_autoptr (WsDocument) document = open_text ("a,b,c,d\n2.10,\"1,200\",'12,=A2*2\n");

  assert_text (shown_at (document, "A2"), "2.10");
  assert_text (input_at (document, "A2"), "2.10");
  assert_text (shown_at (document, "B2"), "1,200");
  assert_text (shown_at (document, "C2"), "12");
  assert_text (input_at (document, "C2"), "'12");
  assert_text (shown_at (document, "D2"), "4.2");
  assert_text (input_at (document, "D2"), "=A2*2");
  assert_text (shown_at (document, "F9"), "");
  set (document, "A2", "3.50");
  assert_text (shown_at (document, "A2"), "3.50");
  apply (document, ws_command_insert_rows ((WsRows){ 0, 1 }));
  assert_text (shown_at (document, "B3"), "1,200");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autofree char *path = g_strconcat ("/bytes/edit/", edits[i].name, NULL);

    g_test_add_data_func (path, &edits[i], test_edit);
  }
  g_test_add_func ("/bytes/sorting", test_sorting);
  g_test_add_func ("/bytes/inserting-and-deleting", test_inserting_and_deleting);
  g_test_add_func ("/bytes/encodings", test_encodings);
  g_test_add_func ("/bytes/long-fields", test_long_fields);
  g_test_add_func ("/bytes/shown-as-written", test_shown_as_written);
  return g_test_run ();
}
