#include "documents.h"

void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

GAsyncResult *
wait_for (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *slot;
}

WsDocument *
wait_for_document (GAsyncResult **slot, GError **error)
{
  WsDocument *document = ws_document_open_finish (wait_for (slot), error);

  g_clear_object (slot);
  return document;
}

WsDocument *
try_open (const char *name, const WsReadOptions *options, GError **error)
{
  g_autoptr (GFile) file = test_file (name);
  GAsyncResult *result = NULL;

  ws_document_open_async (file, options, NULL, NULL, keep_result, &result);
  return wait_for_document (&result, error);
}

WsDocument *
open_document (const char *name)
{
  g_autoptr (GError) error = NULL;
  WsDocument *document = try_open (name, NULL, &error);

  g_assert_no_error (error);
  return document;
}

WsDocument *
open_text (const char *contents)
{
  write_file ("a.csv", contents);
  return open_document ("a.csv");
}

void
abandon (WsDocument *document)
{
  g_object_add_weak_pointer (G_OBJECT (document), (gpointer *) &document);
  g_object_unref (document);
  while (document != NULL)
    g_main_context_iteration (NULL, FALSE);
}

void
discard_recovery (WsDocument *document)
{
  g_autoptr (GAsyncResult) result = NULL;

  ws_document_discard_recovery_async (document, keep_result, &result);
  ws_document_discard_recovery_finish (wait_for (&result));
}

GPtrArray *
list_recoveries (void)
{
  g_autoptr (GAsyncResult) result = NULL;

  ws_recovery_list_async (NULL, keep_result, &result);
  return ws_recovery_list_finish (wait_for (&result), NULL);
}

WsDocument *
restore_only (void)
{
  g_autoptr (GPtrArray) found = list_recoveries ();
  g_autoptr (GError) error = NULL;
  GAsyncResult *result = NULL;
  WsDocument *document;

  g_assert_cmpuint (found->len, ==, 1);
  ws_document_restore_async (found->pdata[0], NULL, NULL, keep_result, &result);
  document = wait_for_document (&result, &error);
  g_assert_no_error (error);
  g_assert_true (ws_document_get_modified (document));
  return document;
}

gboolean
try_save (WsDocument *document, const char *name, WsSaveFlags flags, GError **error)
{
  g_autoptr (GFile) file = test_file (name);
  g_autoptr (GAsyncResult) result = NULL;

  ws_document_save_async (document, file, flags, NULL, NULL, keep_result, &result);
  return ws_document_save_finish (document, wait_for (&result), error);
}

void
save (WsDocument *document)
{
  g_autoptr (GError) error = NULL;

  try_save (document, "a.csv", WS_SAVE_DEFAULT, &error);
  g_assert_no_error (error);
}

void
assert_saves_only_in_fields (WsDocument *document, const char *before, const char *after)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (try_save (document, "a.csv", WS_SAVE_DEFAULT, &error));
  g_assert_error (error, WS_ERROR, WS_FAILED_SIDECAR);
  assert_file ("a.csv", before);
  g_assert_true (try_save (document, "a.csv", WS_SAVE_FORMULAS_IN_FIELDS, NULL));
  assert_file ("a.csv", after);
}

const WsSheetView *
get_view (WsDocument *document)
{
  return ws_model_get_view (ws_document_get_model (document));
}

void
apply (WsDocument *document, GVariant *command)
{
  g_autoptr (GError) error = NULL;

  ws_model_apply (ws_document_get_model (document), command, &error);
  g_assert_no_error (error);
}

static WsArea
parse_area (WsDocument *document, const char *range)
{
  const WsSheet *sheet = ws_model_get_sheet (ws_document_get_model (document));
  WsArea area;

  g_assert_true (ws_area_parse (range, ws_sheet_get_n_columns (sheet), ws_sheet_get_n_rows (sheet),
                                &area, NULL));
  return area;
}

void
set (WsDocument *document, const char *range, const char *input)
{
  apply (document, ws_command_set (parse_area (document, range), input));
}

WsResults *
fetch_results (WsDocument *document)
{
  WsModel *model = ws_document_get_model (document);
  g_autoptr (GAsyncResult) result = NULL;
  WsResults *results;

  ws_model_fetch_async (model, NULL, keep_result, &result);
  results = ws_model_fetch_finish (model, wait_for (&result), NULL);
  g_assert_nonnull (results);
  return results;
}

char *
shown_at (WsDocument *document, const char *cell)
{
  WsArea area = parse_area (document, cell);

  ws_results_unref (fetch_results (document));
  return ws_document_get_display_text (document, area.first_column, area.rows.first);
}

char *
input_at (WsDocument *document, const char *cell)
{
  WsArea area = parse_area (document, cell);

  return ws_document_get_input_text (document, area.first_column, area.rows.first);
}
