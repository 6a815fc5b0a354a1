/* Filling. The series are those that Excel's fill handle gives. */

#include "base/error.h"
#include "edit/formula-column.h"
#include "fixture.h"
#include "store/row-mask-private.h"
#include "workbook/sheet-column.h"

static GVariant *
fill (const char *source, const char *target, WsFillMode mode)
{
  return ws_command_fill (area_of (source), area_of (target), mode);
}

/* Hides the rows whose number leaves a remainder other than `shown` when divided by `period`. */
static void
hide_rows (WsSheet **sheet, WsRow period, WsRow shown)
{
  gsize n_words = ws_mask_count_words (ws_sheet_get_n_rows (*sheet));
  guint64 *words = g_new0 (guint64, n_words);
  g_autoptr (WsRowMask) rejected = NULL;

  for (WsRow row = 0; row < ws_sheet_get_n_rows (*sheet); row++) {
    if ((row + 1) % period != shown)
      ws_mask_words_add (words, row);
  }
  rejected = ws_row_mask_new (words, n_words);
  apply (sheet, ws_command_set_filter (0, g_variant_new_int32 (shown), rejected));
}

/* Types the cells that `line` has before its ">", and fills the rest: down, and to the right. */
static void
assert_series (const char *line, gboolean down)
{
  g_auto (GStrv) halves = g_strsplit (line, " > ", 2);
  g_auto (GStrv) typed = g_strsplit (halves[0], "|", -1),
                 expected = g_strsplit (halves[1], "|", -1);
  g_autoptr (WsSheet) sheet = sheet_from_csv ("");
  int n_typed = (int) g_strv_length (typed), end = n_typed + (int) g_strv_length (expected);
  WsArea source = down ? (WsArea){ 0, 1, { 0, n_typed } } : (WsArea){ 0, n_typed, { 0, 1 } };
  WsArea target = down ? (WsArea){ 0, 1, { n_typed, end } } : (WsArea){ n_typed, end, { 0, 1 } };

  for (int i = 0; i < n_typed; i++)
    apply (&sheet,
           ws_command_set (down ? (WsArea){ 0, 1, { i, i + 1 } } : (WsArea){ i, i + 1, { 0, 1 } },
                           typed[i]));
  apply (&sheet, ws_command_fill (source, target, WS_FILL_SERIES));
  for (int i = n_typed; i < end; i++) {
    g_autofree char *found = cell_text (sheet, down ? 0 : i, down ? i : 0);

    if (!g_str_equal (found, expected[i - n_typed]))
      g_error ("%s, %s: cell %d is '%s'", line, down ? "down" : "right", i + 1, found);
  }
}

static void
test_series (void)
{
  static const char *const lines[] = {
    "5 > 5|5",
    "1|2 > 3|4|5",
    "10|7 > 4|1|-2",
    "-0.3|-0.2 > -0.1|0|0.1",
    "1|2|4 > 5.33333333333333|6.83333333333333",
    "1E+308|1.7E+308 > #NUM!",
    "1||3| > 5||7",
    "1|a > 2|a|3|a",
    "1|2|a > 3|4|a|5",
    "a|TRUE|#N/A > a|TRUE|#N/A|a",
    "2024-02-28 > 2024-02-29|2024-03-01",
    "2024-01-01|2024-01-08 > 2024-01-15|2024-01-22",
    "2024-11-15|2024-12-15 > 2025-01-15|2025-02-15",
    "2023-12-31|2024-01-31 > 2024-02-29|2024-03-31|2024-04-30",
    "2023-12-30|2024-01-30 > 2024-02-29|2024-03-30",
    "2022-03-01|2023-03-01 > 2024-03-01|2025-03-01",
    "2024-01-01|2024-01-02|2024-01-05 > 2024-01-01|2024-01-02",
    "09:00:00 > 10:00:00|11:00:00",
    "09:00:00|09:20:00 > 09:40:00|10:00:00",
    "2024-01-31 12:00:00|2024-01-31 18:00:00 > 2024-02-01 00:00:00",
    "Item 9 > Item 10|Item 11",
    "Item 1|Item 3 > Item 5|Item 7",
    "Item 1|Item 2|Item 4 > Item 1|Item 2",
    "Item 2|Item 1 > Item 0|Item 1",
    "x1|y1 > x2|y2|x3",
    "2024 run 098 é > 2024 run 099 é|2024 run 100 é",
    "Nov > Dec|Jan",
    "April|May > June|July",
    "SUNDAY > MONDAY",
    "fri|sun > tue|thu",
    "Wed|Tue > Mon|Sun",
    "Q3 > Q4|Q1",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    assert_series (lines[i], TRUE);
    assert_series (lines[i], FALSE);
  }
}

static void
test_modes_and_directions (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("");

  type_in (&sheet, "C4", "10");
  type_in (&sheet, "C5", "20");
  type_in (&sheet, "D4", "=C4*$C$4");
  type_in (&sheet, "D5", "Mon");
  apply (&sheet, fill ("C4:D5", "C1:D3", WS_FILL_SERIES));
  assert_cells (sheet, "C1:D3", "-20|Sat\n-10|=C2*$C$4\n0|Sun");
  apply (&sheet, fill ("C4:D5", "A4:B5", WS_FILL_SERIES));
  assert_cells (sheet, "A4:B5", "9|=A4*$C$4\n19|Sun");
  apply (&sheet, fill ("C4:D5", "C6:D8", WS_FILL_COPY));
  assert_cells (sheet, "C6:D8", "10|=C6*$C$4\n20|Mon\n10|=C8*$C$4");
  apply (&sheet, fill ("C4", "C5:C6", WS_FILL_COUNT));
  assert_cells (sheet, "C5:C6", "11\n12");
  apply (&sheet, fill ("B4", "A4", WS_FILL_COPY));
  assert_cells (sheet, "A4", "=#REF!*$C$4");

  /* Blanks clear, and add nothing. */
  apply (&sheet, fill ("E4:E5", "D4:D5", WS_FILL_SERIES));
  apply (&sheet, fill ("E4:E5", "F4:H5", WS_FILL_SERIES));
  apply (&sheet, fill ("C8:C9", "C10:C11", WS_FILL_COPY));
  assert_cells (sheet, "D3:D6", "Sun\n\n\n=C6*$C$4");
  g_assert_cmpint (ws_sheet_get_n_columns (sheet), ==, 4);
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, 10);
}

static void
test_long_fills (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1.1|=A1*2|=A1\n1.2|=A2*2|=-A2\n");
  g_autoptr (WsSheet) before = ws_sheet_ref (sheet);

  assert_refused (sheet, fill ("C1:C2", "C3:C1000000", WS_FILL_COPY), WS_FAILED_LIMIT, "runs");
  apply (&sheet, fill ("A1:B2", "A3:B1000000", WS_FILL_SERIES));
  apply (&sheet, fill ("A1:B1000000", "C1:D1000000", WS_FILL_COPY));
  assert_cells (sheet, "A1000000:D1000000", "100001|=A1000000*2|100001|=C1000000*2");
  g_assert_cmpuint (count_runs (sheet, 1), ==, 1);
  g_assert_cmpuint (count_runs (sheet, 3), ==, 1);
  assert_cells (before, "A2:C3", "1.2|=A2*2|=-A2\n||");
}

static void
test_hidden_rows (void)
{
  g_autoptr (WsSheet) sheet =
      sheet_from_csv ("1|a|=A1\n2|b|=A2\n3|c|=A3\n4|d|=A4\n5|e|=A5\n6|f|=A6\n");
  const WsRowSet *edited;

  hide_rows (&sheet, 2, 0);
  type_in (&sheet, "D1:D6", "=A1+1");
  type_in (&sheet, "C3:C6", "");
  apply (&sheet, ws_command_fill_down (area_of ("B1:B5")));
  apply (&sheet, fill ("A2", "A3:A7", WS_FILL_COUNT));
  apply (&sheet, fill ("A1:A6", "B1:B6", WS_FILL_COUNT));
  assert_cells (sheet, "A1:D7",
                "1|a|=A1|\n2|3|=A2|=A2+1\n3|c|=A3|\n3|4||=A4+1\n5|e|=A5|\n4|5||=A6+1\n5|||");

  /* Hidden fields are saved as they were read. */
  edited = &ws_sheet_get_column (sheet, 1)->edited;
  for (WsRow row = 0; row < 6; row++)
    g_assert_cmpint (ws_row_set_contains (edited, row), ==, row % 2);

  type_in (&sheet, "B3", "named");
  assert_cells (sheet, "B3", "named");
}

static void
test_scattered_rows (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("");

  type_in (&sheet, "A1:A300000", "=ROW()");
  type_in (&sheet, "B300000", "end");
  hide_rows (&sheet, 3, 1);
  assert_refused (sheet, ws_command_set (area_of ("C1:C300000"), "=A1"), WS_FAILED_LIMIT, "filter");
  assert_refused (sheet, ws_command_set (area_of ("A1:A300000"), ""), WS_FAILED_LIMIT, "filter");
  type_in (&sheet, "A1:A300000", "=ROW()");
  g_assert_cmpuint (count_runs (sheet, 0), ==, 1);

  type_in (&sheet, "B1:B300000", "x");
  hide_rows (&sheet, 3, 2);
  type_in (&sheet, "B1:B150000", "y");
  assert_cells (sheet, "B149998:B150003", "x\ny\n\nx\n\n");
  g_assert_cmpint (ws_row_set_count_in (&ws_sheet_get_column (sheet, 1)->edited, WS_ALL_ROWS), ==,
                   150001);
}

static void
test_formula_column (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("n\n1\n2\n3\n");

  hide_rows (&sheet, 2, 1);
  apply (&sheet, ws_command_formula_column (area_of ("B2:B4"), "=1", "=abs(a2)", NULL));
  assert_cells (sheet, "B1:B4", "=1\n=ABS(A2)\n=ABS(A3)\n=ABS(A4)");
  g_assert_cmpuint (count_runs (sheet, 1), ==, 1);
  g_assert_null (ws_command_formula_column (area_of ("C2:C4"), "", "=ABS()", NULL));
}

static void
test_damaged_commands (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1|2\n");
  WsArea none = { 1, 1, { 0, 1 } };

  assert_refused (sheet, fill ("A1", "A3", WS_FILL_COPY), WS_FAILED_SYNTAX, "damaged");
  assert_refused (sheet, fill ("A1", "A1:A3", WS_FILL_COPY), WS_FAILED_SYNTAX, "damaged");
  assert_refused (sheet, fill ("A1", "B1:B2", WS_FILL_COPY), WS_FAILED_SYNTAX, "damaged");
  assert_refused (sheet, fill ("A1", "A2", WS_FILL_COUNT + 1), WS_FAILED_SYNTAX, "damaged");
  assert_refused (sheet, ws_command_fill (none, area_of ("B1"), WS_FILL_COPY), WS_FAILED_SYNTAX,
                  "damaged");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fill/series", test_series);
  g_test_add_func ("/fill/modes-and-directions", test_modes_and_directions);
  g_test_add_func ("/fill/long", test_long_fills);
  g_test_add_func ("/fill/hidden-rows", test_hidden_rows);
  g_test_add_func ("/fill/scattered-rows", test_scattered_rows);
  g_test_add_func ("/fill/formula-column", test_formula_column);
  g_test_add_func ("/fill/damaged-commands", test_damaged_commands);
  return g_test_run ();
}
