/* Number formats: what they show, how they follow their cells, and how they are kept. */

#include <string.h>

#include "document/sidecar.h"
#include "documents.h"
#include "store/row-mask-private.h"

#define PRICES "item,price\nnut,1.50\nbolt,1e3\nnail,-0.125\n"

static void
format (WsDocument *document, const char *range, const char *text)
{
  WsSheet *sheet = ws_model_get_sheet (ws_document_get_model (document));
  WsNumberFormat number_format;
  WsArea area;

  g_assert_true (ws_area_parse (range, WS_MAX_COLUMNS, WS_MAX_ROWS, &area, NULL));
  g_assert_true (ws_number_format_parse (text, &number_format));
  apply (document, ws_formatting_make_command (sheet, area, &number_format));
}

static void
test_what_they_show (void)
{
  static const struct {
    const char *number_format;
    double number;
    const char *with_point, *with_comma;
  } cases[] = {
    { "number 2", -1234567.005, "-1,234,567.01", "-1.234.567,01" },
    { "fixed 0", 1234.5, "1235", "1235" },
    { "percent 1", 0.1234, "12.3%", "12,3%" },
    { "currency 2 before $", -1234.5, "-$1,234.50", "-$1.234,50" },
    { "currency 0 after kr.", 1234.5, "1,235\u00A0kr.", "1.235\u00A0kr." },
    { "date", 45322.75, "2024-01-31", "2024-01-31" },
    { "time", 45322.75, "18:00:00", "18:00:00" },
    { "date", -1.5, "-1.5", "-1,5" },
  };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) shown = g_string_new (NULL);
    WsNumberFormat number_format;

    g_assert_true (ws_number_format_parse (cases[i / 2].number_format, &number_format));
    ws_number_format_append (&number_format, &(WsColumnFormat){ .decimal_comma = i % 2 == 1 },
                             cases[i / 2].number, shown);
    g_assert_cmpstr (shown->str, ==,
                     i % 2 == 1 ? cases[i / 2].with_comma : cases[i / 2].with_point);
  }
}

static void
test_decimals (void)
{
  static const struct {
    const char *before, *shown;
    int change;
    const char *after;
  } cases[] = {
    { "general", "1.50", 1, "fixed 3" },
    { "general", "12", -1, "fixed 0" },
    { "general", "12.5%", -1, "percent 0" },
    { "fixed 30", "", 1, "fixed 30" },
    { "date", "", 1, "date" },
    { "currency 2 after €", "", -1, "currency 1 after €" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    GString *after = g_string_new (NULL);
    WsNumberFormat number_format;

    g_assert_true (ws_number_format_parse (cases[i].before, &number_format));
    number_format = ws_number_format_add_decimals (&number_format, &(WsColumnFormat){ 0 },
                                                   cases[i].shown, cases[i].change);
    ws_number_format_print (&number_format, after);
    assert_text (g_string_free (after, FALSE), cases[i].after);
  }
}

static void
test_kept_beside_the_file (void)
{
  g_autoptr (WsDocument) document = open_text (PRICES);
  g_autoptr (WsDocument) reopened = NULL;
  g_autofree char *sidecar = NULL;

  format (document, "B:E", "currency 2 after €");
  format (document, "B4", "percent 0");
  assert_text (input_at (document, "B3"), "1e3");
  save (document);
  assert_file ("a.csv", PRICES);
  sidecar = read_file ("a.csv.warpsheet");
  assert_contains (sidecar, "\nVersion=1\n");
  assert_contains (sidecar, "\nB=1:3 currency 2 after €;4:4 percent 0;5: currency 2 after €;\n");

  reopened = open_document ("a.csv");
  assert_text (shown_at (reopened, "B1"), "price");
  assert_text (shown_at (reopened, "B3"), "1,000.00\u00A0€");
  assert_text (shown_at (reopened, "B4"), "-13%");
  format (reopened, "A:XFD", "general");
  assert_text (shown_at (reopened, "B3"), "1e3");
  save (reopened);
  assert_text (list_files (), "a.csv");
}

static void
test_are_unsaved_work (void)
{
  WsDocument *document = open_text (PRICES);
  g_autoptr (WsDocument) restored = NULL;

  format (document, "B2", "percent 0");
  g_assert_true (ws_document_get_modified (document));
  ws_model_undo (ws_document_get_model (document));
  g_assert_false (ws_document_get_modified (document));
  ws_model_redo (ws_document_get_model (document));
  abandon (document);

  restored = restore_only ();
  assert_text (shown_at (restored, "B2"), "150%");
  save (restored);
  g_assert_false (ws_document_get_modified (restored));
  format (restored, "B2", "general");
  g_assert_true (ws_document_get_modified (restored));
}

static void
test_dates_of_added_columns_are_saved (void)
{
  g_autoptr (WsDocument) document = open_text ("n\n45322\n");

  set (document, "B2", "=A2*1");
  format (document, "A:B", "date");
  assert_text (shown_at (document, "A2"), "2024-01-31");
  save (document);
  assert_file ("a.csv", "n,\n45322,2024-01-31\n");
  format (document, "A:B", "general");
  save (document);
  assert_file ("a.csv", "n,\n45322,45322\n");
}

static void
test_follow_their_cells (void)
{
  g_autoptr (WsDocument) document = open_text ("1\n2\n3\n4\n");
  guint64 second_row = 1 << 1;
  g_autoptr (WsRowMask) dropped = ws_row_mask_new (g_memdup2 (&second_row, sizeof second_row), 1);

  format (document, "A2:A3", "fixed 1");
  apply (document, ws_command_reorder_rows (0, (guint32[]){ 1, 3, 2, 0 }, 4));
  apply (document, ws_command_insert_columns (0, 2));
  apply (document, ws_command_delete_columns (0, 1));
  assert_text (shown_at (document, "B1"), "2.0");
  assert_text (shown_at (document, "B2"), "4");
  apply (document, ws_command_drop_rows (dropped));
  apply (document, ws_command_insert_rows ((WsRows){ 2, 3 }));
  apply (document, ws_command_delete_rows ((WsRows){ 0, 1 }));
  set (document, "B2", "7");
  assert_text (shown_at (document, "B1"), "3.0");
  assert_text (shown_at (document, "B2"), "7.0");
  assert_text (shown_at (document, "B3"), "1");
}

static void
test_next_export (void)
{
  g_autoptr (WsDocument) old = open_text (PRICES);
  g_autoptr (WsDocument) next = NULL;
  g_autoptr (WsDocument) fitted = NULL;
  GAsyncResult *result = NULL;

  format (old, "B2:B4", "fixed 1");
  save (old);
  next = open_text (PRICES "pin,7\n");
  ws_document_apply_pending_async (next, NULL, NULL, keep_result, &result);
  fitted = wait_for_document (&result, NULL);
  assert_text (shown_at (fitted, "B5"), "7.0");
}

static void
test_damaged (void)
{
  static const char *const keys[] = {
    "B=2 date;",      "B=3:2 date;", "B=1:3 date;2:4 time;",
    "B=1: fixed 31;", "B=1: date",   "B=1: currency 2 near $;",
    "B2=1: date;",    "B=1: bold;",
  };
  static const char *const commands[] = {
    "(-1, ['date'], [(0, 1, @u 0)])",
    "(0, ['bold'], [(0, 1, @u 0)])",
    "(0, ['date'], [(0, 1, @u 1)])",
    "(0, ['date'], [(0, 2, @u 0), (1, 3, 0)])",
  };
  g_autoptr (WsDocument) document = open_text (PRICES);
  g_autoptr (WsSidecar) empty = ws_sidecar_new ();
  g_autofree char *head = ws_sidecar_print (empty);

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_autofree char *text = g_strdup_printf ("%s[NumberFormats]\n%s\n", head, keys[i]);
    g_autoptr (GError) error = NULL;

    g_assert_null (ws_sidecar_parse (text, strlen (text), &error));
    assert_contains (error->message, "[NumberFormats]");
  }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    GVariant *command =
        g_variant_new ("(sv)", "set-number-formats", g_variant_new_parsed (commands[i]));
    g_autoptr (GError) error = NULL;

    g_assert_false (ws_model_apply (ws_document_get_model (document), command, &error));
    g_assert_error (error, WS_ERROR, WS_FAILED_SYNTAX);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/number-formats/what-they-show", test_what_they_show);
  g_test_add_func ("/number-formats/decimals", test_decimals);
  g_test_add_func ("/number-formats/kept-beside-the-file", test_kept_beside_the_file);
  g_test_add_func ("/number-formats/are-unsaved-work", test_are_unsaved_work);
  g_test_add_func ("/number-formats/dates-of-added-columns", test_dates_of_added_columns_are_saved);
  g_test_add_func ("/number-formats/follow-their-cells", test_follow_their_cells);
  g_test_add_func ("/number-formats/next-export", test_next_export);
  g_test_add_func ("/number-formats/damaged", test_damaged);
  return g_test_run ();
}
