/* A filter hides rows from the window and from an export, but never from the file. */

#include <unistd.h>

#include "documents.h"

#define CONTENTS "sep=;\r\nname;price\r\n\"tea\";1,50\r\nmilk;2\r\njam;0,25\r\nrum;9"

/* Keeps the names that contain `search`. */
static void
filter (WsDocument *document, const char *search)
{
  g_autoptr (WsResults) results = fetch_results (document);

  apply (document,
         ws_arrange_filter (results, 0, ws_condition_new_search (search, NULL), NULL, NULL));
}

static gboolean
try_export (WsDocument *document, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = test_file (name);
  g_autoptr (GAsyncResult) result = NULL;

  ws_document_export_async (document, file, NULL, cancellable, keep_result, &result);
  return ws_document_save_finish (document, wait_for (&result), error);
}

static void
test_saving (void)
{
  g_autoptr (WsDocument) document = open_text (CONTENTS);

  filter (document, "a");
  g_assert_false (ws_document_get_modified (document));
  save (document);
  assert_file ("a.csv", CONTENTS);

  set (document, "B2", "3");
  g_assert_true (ws_document_get_modified (document));
  save (document);
  assert_file ("a.csv", "sep=;\r\nname;price\r\n\"tea\";3\r\nmilk;2\r\njam;0,25\r\nrum;9");
  filter (document, "m");
  g_assert_false (ws_document_get_modified (document));
  assert_text (list_files (), "a.csv");
}

static void
test_recovery (void)
{
  g_autoptr (WsDocument) document = open_text (CONTENTS);
  g_autoptr (GAsyncResult) listed = NULL;
  g_autoptr (GAsyncResult) restored = NULL;
  g_autoptr (GPtrArray) found = NULL;

  filter (document, "a");
  set (document, "D1", "=SUBTOTAL(9,B:B)");
  g_clear_object (&document);

  ws_recovery_list_async (NULL, keep_result, &listed);
  found = ws_recovery_list_finish (wait_for (&listed), NULL);
  g_assert_cmpuint (found->len, ==, 1);
  ws_document_restore_async (found->pdata[0], NULL, NULL, keep_result, &restored);
  document = wait_for_document (&restored, NULL);
  assert_text (shown_at (document, "D1"), "1,75");
  g_assert_true (ws_sheet_is_filtered (ws_model_get_sheet (ws_document_get_model (document)), 0));
}

static void
test_export (void)
{
  g_autoptr (WsDocument) document = open_text (CONTENTS);
  g_autoptr (GFile) own = test_file ("a.csv");

  filter (document, "a");
  g_assert_true (try_export (document, "b.csv", NULL, NULL));
  assert_file ("b.csv", "sep=;\r\nname;price\r\n\"tea\";1,50\r\njam;0,25");

  filter (document, "");
  set (document, "C2:C5", "=B2*2");
  filter (document, "m");
  g_assert_true (try_export (document, "b.csv", NULL, NULL));
  assert_file ("b.csv", "sep=;\r\nname;price;\r\nmilk;2;4\r\njam;0,25;0,5\r\nrum;9;18");
  assert_text (list_files (), "a.csv b.csv");
  g_assert_true (g_file_equal (ws_document_get_file (document), own));
  g_assert_true (ws_document_get_modified (document));
}

static void
test_export_fails (void)
{
  g_autoptr (WsDocument) document = open_text (CONTENTS);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *link = test_path ("link.csv");
  g_autoptr (GError) error = NULL;

  filter (document, "a");
  g_assert_no_errno (symlink ("a.csv", link));
  g_assert_false (try_export (document, "link.csv", NULL, &error));
  assert_contains (error->message, "the open file");
  assert_file ("a.csv", CONTENTS);
  g_clear_error (&error);

  write_file ("b.csv", "old");
  g_cancellable_cancel (cancellable);
  g_assert_false (try_export (document, "b.csv", cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_file ("b.csv", "old");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/filters/saving", test_saving);
  g_test_add_func ("/filters/recovery", test_recovery);
  g_test_add_func ("/filters/export", test_export);
  g_test_add_func ("/filters/export-fails", test_export_fails);
  return g_test_run ();
}
