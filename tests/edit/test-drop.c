/* Deleting scattered rows, and what references do then. */

#include "fixture.h"
#include "store/row-mask-private.h"
#include "workbook/sheet-column.h"

#define SEED 5

/* Drops the rows that have an x in `marks`. */
static void
drop (WsSheet **sheet, const char *marks)
{
  guint64 *words = g_new0 (guint64, 1);
  g_autoptr (WsRowMask) mask = NULL;

  for (WsRow row = 0; marks[row] != '\0'; row++) {
    if (marks[row] == 'x')
      ws_mask_words_add (words, row);
  }
  mask = ws_row_mask_new (words, 1);
  apply (sheet, ws_command_drop_rows (mask));
}

static void
test_runs_stay_whole (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a|b|c|d|e\n1\n2\n3\n4\n5\n6\n");

  type_in (&sheet, "B2:B7", "=A2*$A$6");
  type_in (&sheet, "C2:C7", "=N(C1)+A2");
  type_in (&sheet, "D2:D7", "=SUM($A$2:A2)");
  type_in (&sheet, "E2:E7", "=SUM(A2:$A$7)");
  drop (&sheet, ".x.x..x");
  assert_cells (sheet, "A1:E5",
                "a|b|c|d|e\n"
                "2|=A2*$A$4|=N(C1)+A2|=SUM($A$2:A2)|=SUM(A2:$A$4)\n"
                "4|=A3*$A$4|=N(C2)+A3|=SUM($A$2:A3)|=SUM(A3:$A$4)\n"
                "5|=A4*$A$4|=N(C3)+A4|=SUM($A$2:A4)|=SUM(A4:$A$4)\n"
                "||||");
  for (int column = 1; column < 5; column++)
    g_assert_cmpuint (count_runs (sheet, column), ==, 1);
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, 4);
}

static void
test_other_references_follow_their_cells (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1|=SUM(A2:A6)|=A4|=A5|=$A$4|=SUM(A:A)|=A5\n"
                                              "2||||=SUM($A$3:$A$4)||=A6\n3\n4\n5\n6\n");

  drop (&sheet, "..xx");
  assert_cells (sheet, "A1:G2",
                "1|=SUM(A2:A4)|=#REF!|=A3|=#REF!|=SUM(A:A)|=A3\n2||||=SUM(#REF!)||=A4");
}

static void
test_offset_above_the_sheet (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n2|=A1\n3|=A2\n4|=A3\n");

  drop (&sheet, "x");
  assert_cells (sheet, "A1:B3", "2|=#REF!\n3|=A1\n4|=A2");
}

static void
test_only_changed_fields_are_edited (void)
{
  g_autoptr (WsSheet) sheet =
      sheet_from_csv ("1|=A1|=$A$1\n2|=A2|=$A$1\n3|=A3|=$A$1\n4|=A4|=$A$1\n");

  type_in (&sheet, "A4", "9");
  drop (&sheet, ".x");
  for (WsRow row = 0; row < 3; row++) {
    g_assert_cmpint (ws_row_set_contains (&ws_sheet_get_column (sheet, 0)->edited, row), ==,
                     row == 2);
    g_assert_cmpint (ws_row_set_contains (&ws_sheet_get_column (sheet, 1)->edited, row), ==,
                     row > 0);
  }
  g_assert_cmpuint (ws_sheet_get_column (sheet, 2)->edited.n_ranges, ==, 0);
}

static void
test_many_chunks (void)
{
  const WsRow n_rows = 3 * WS_CHUNK_ROWS + 77;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (WsSheet) whole = NULL;

  for (WsRow row = 0; row < n_rows; row++)
    g_string_append_printf (csv, "%d|%s\n", row, row == n_rows - 2 ? "7" : "");
  whole = sheet_from_csv (csv->str);
  for (int percent = 0; percent <= 100; percent += 25) {
    guint64 *words = g_new0 (guint64, ws_mask_count_words (n_rows));
    g_autoptr (WsSheet) sheet = ws_sheet_ref (whole);
    g_autoptr (WsRowMask) mask = NULL;
    WsRow place = 0;

    for (WsRow row = 0; row < n_rows; row++) {
      if (g_rand_int_range (random, 0, 100) < percent)
        ws_mask_words_add (words, row);
    }
    mask = ws_row_mask_new (words, ws_mask_count_words (n_rows));
    apply (&sheet, ws_command_drop_rows (mask));
    for (WsRow row = 0; row < n_rows; row++) {
      if (ws_row_mask_has (mask, row))
        continue;
      for (int column = 0; column < 2; column++)
        g_assert_cmpint (ws_column_get (ws_sheet_get_column (sheet, column)->inputs, place), ==,
                         ws_column_get (ws_sheet_get_column (whole, column)->inputs, row));
      g_assert_cmpint (ws_sheet_get_row_origin (sheet, place++), ==, row);
    }
    g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, place);
    g_assert_cmpint (ws_column_get_used_rows (ws_sheet_get_column (sheet, 0)->inputs), ==, place);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drop/runs-stay-whole", test_runs_stay_whole);
  g_test_add_func ("/drop/other-references-follow", test_other_references_follow_their_cells);
  g_test_add_func ("/drop/offset-above-the-sheet", test_offset_above_the_sheet);
  g_test_add_func ("/drop/only-changed-fields-are-edited", test_only_changed_fields_are_edited);
  g_test_add_func ("/drop/many-chunks", test_many_chunks);
  return g_test_run ();
}
