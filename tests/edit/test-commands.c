/* Setting cells, inserting and deleting, and commands that are refused. */

#include "base/error.h"
#include "fixture.h"
#include "../lone-sheet.h"
#include "workbook/sheet-column.h"

#define SEED 12
#define TEN_MILLION 10000000

static void
test_set (void)
{
  g_autoptr (WsSheet) before = sheet_from_csv ("1|2\n3|4\n");
  g_autoptr (WsSheet) sheet = ws_sheet_ref (before);

  type_in (&sheet, "B2:C3", "=A2*$A$1");
  type_in (&sheet, "A3", "'=text");
  assert_cells (sheet, "A1:C3", "1|2|\n3|=A2*$A$1|=B2*$A$1\n=text|=A3*$A$1|=B3*$A$1");
  assert_cells (before, "A1:C3", "1|2|\n3|4|\n||");
  g_assert_cmpint (ws_sheet_get_column (sheet, 2)->origin, ==, -1);
  g_assert_cmpint (ws_sheet_get_row_origin (sheet, 1), ==, 1);
  g_assert_cmpint (ws_sheet_get_row_origin (sheet, 2), ==, -1);
}

static void
test_values_are_read_as_their_column (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1,5|007|25/06/2024\n2,25|010|26/06/2024\n");

  type_in (&sheet, "A1", "0,125");
  type_in (&sheet, "B1", "42");
  type_in (&sheet, "C1", "01/02/2024");
  g_assert_cmpint (ws_column_get (ws_sheet_get_column (sheet, 0)->inputs, 0), ==,
                   ws_number (0.125));
  g_assert_true (ws_is_text (ws_column_get (ws_sheet_get_column (sheet, 1)->inputs, 0)));
  g_assert_cmpint (ws_column_get (ws_sheet_get_column (sheet, 2)->inputs, 0), ==,
                   ws_number (45323));
}

static void
test_clearing_never_grows (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1|=A1\n2|=A2\n");

  type_in (&sheet, "B2:XFD268435456", "");
  apply (&sheet, ws_command_fill_down (area_of ("B2:XFD268435456")));
  assert_cells (sheet, "A1:B2", "1|=A1\n2|");
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, 2);
  g_assert_cmpint (ws_sheet_get_n_columns (sheet), ==, 2);
}

static void
test_long_runs_stay_whole (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("7|=A1*$D$1|=SUM($A$1:A1)\n");

  apply (&sheet, ws_command_fill_down (area_of ("A1:C10000000")));
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, TEN_MILLION);
  type_in (&sheet, "B500", "1");
  g_assert_cmpuint (count_runs (sheet, 1), ==, 2);
  type_in (&sheet, "B500", "=a500 * $d$1");
  apply (&sheet, ws_command_insert_columns (1, 2));
  apply (&sheet, ws_command_insert_rows ((WsRows){ 0, 3 }));
  apply (&sheet, ws_command_delete_rows ((WsRows){ 20000, 40000 }));
  assert_cells (sheet, "A9980003:D9980004", "7||=A9980003*$E$4|=SUM($A$4:A9980003)\n|||");
  g_assert_cmpuint (count_runs (sheet, 2), ==, 1);
  g_assert_cmpuint (count_runs (sheet, 3), ==, 1);
}

static void
test_values_cross_chunks (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WsSheet) sheet = NULL;

  for (int row = 0; row < 3 * WS_CHUNK_ROWS; row++)
    g_string_append_printf (text, "%d\n", row);
  sheet = sheet_from_csv (text->str);
  apply (&sheet, ws_command_insert_rows ((WsRows){ 10, 40010 }));
  apply (&sheet, ws_command_delete_rows ((WsRows){ 5, 8 }));
  for (WsRow row = 0; row <= ws_sheet_get_n_rows (sheet); row++) {
    WsRow origin = row < 5 ? row : row + 3 - (row < 7 ? 0 : 40000);

    if ((row >= 7 && row < 40007) || origin == 3 * WS_CHUNK_ROWS)
      origin = -1;
    g_assert_cmpint (ws_sheet_get_row_origin (sheet, row), ==, origin);
    g_assert_cmpint (ws_column_get (ws_sheet_get_column (sheet, 0)->inputs, row), ==,
                     origin < 0 ? WS_BLANK : ws_number (origin));
  }
}

static void
test_references_at_the_edges (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("=SUM(B:C,3:4,B2:B268435455)+B268435456+XFD1\n");

  apply (&sheet, ws_command_insert_rows ((WsRows){ 3, 5 }));
  apply (&sheet, ws_command_insert_columns (2, 3));
  assert_cells (sheet, "A1", "=SUM(B:D,3:6,B2:B268435456)+#REF!+#REF!");
  apply (&sheet, ws_command_delete_rows ((WsRows){ 2, 6 }));
  apply (&sheet, ws_command_delete_columns (1, 2));
  assert_cells (sheet, "A1", "=SUM(B:C,#REF!,#REF!)+#REF!+#REF!");
}

static void
test_limits (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");

  assert_refused (sheet, ws_command_set ((WsArea){ 0, 1, { 0, WS_MAX_ROWS + 1 } }, "1"),
                  WS_FAILED_LIMIT, "XFD268435456");
  assert_refused (sheet, ws_command_set (area_of ("A:XFD"), "=1"), WS_FAILED_LIMIT, "memory");
  type_in (&sheet, "XFD268435456", "1");
  assert_refused (sheet, ws_command_insert_rows ((WsRows){ 0, 1 }), WS_FAILED_LIMIT, "beyond");
  assert_refused (sheet, ws_command_insert_columns (0, 1), WS_FAILED_LIMIT, "beyond");
}

static void
test_bad_formula (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");
  g_autoptr (GError) error = NULL;
  guint offset;

  assert_refused (sheet, ws_command_set (area_of ("A1"), "=\"é\"+*2"), WS_FAILED_SYNTAX,
                  "At character 6 of the formula: A value is missing");
  g_assert_false (ws_input_check ("=\"é\"+*2", &offset, &error));
  g_assert_cmpuint (offset, ==, 5);
  g_assert_cmpstr (error->message, ==, "A value is missing");
  g_assert_true (ws_input_check ("1+*2", NULL, NULL));
}

static void
test_calls (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");
  WsArea cell = area_of ("B1");

  assert_refused (sheet, ws_command_set (cell, "=1+sqrt(1,2)"), WS_FAILED_SYNTAX,
                  "At character 4 of the formula: SQRT takes 1 argument");
  assert_refused (sheet, ws_command_set (cell, "=IF(1)"), WS_FAILED_SYNTAX, "at least 2 arguments");
  assert_refused (sheet, ws_command_set (cell, "=IF(1,,,)"), WS_FAILED_SYNTAX,
                  "at most 3 arguments");
  type_in (&sheet, "B1", "=if(true, unknown(a1,\"a\"), _xlfn.sum(x,#n/a))");
  assert_cells (sheet, "B1", "=IF(TRUE, unknown(A1,\"a\"), _xlfn.sum(x,#N/A))");
}

/* Recovery files hold these. */
static void
test_stored_commands (void)
{
  const char *const stored[] = {
    "('set', <((1, 0, 2, 1), '=A1*2')>)",
    "('fill-down', <(1, 0, 2, 3)>)",
    "('insert-rows', <(0, 2)>)",
    "('delete-rows', <(1, 2)>)",
    "('insert-columns', <(1, 3)>)",
    "('delete-columns', <(2, 3)>)",
    "('reorder-rows', <(1, @au [2, 0, 1])>)",
    "('set-format', <(0, @a{sv} {})>)",
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n2\n3\n");

  for (gsize i = 0; i < G_N_ELEMENTS (stored); i++) {
    g_autoptr (GVariant) command = g_variant_parse (WS_COMMAND_TYPE, stored[i], NULL, NULL, NULL);

    apply (&sheet, command);
  }
  assert_cells (sheet, "A1:C4", "||\n3||=A2*2\n1||=A3*2\n2||=A4*2");
}

static void
test_not_commands (void)
{
  const char *const cases[] = {
    "42",
    "('explode', <(0, 1)>)",
    "('set', <(0, 1)>)",
    "('set', <((-1, 0, 1, 1), 'x')>)",
    "('fill-down', <(0, 5, 1, 2)>)",
    "('delete-rows', <(-2147483648, 2147483647)>)",
    "('reorder-rows', <(0, @au [0, 0])>)",
    "('reorder-rows', <(0, @au [0, 2])>)",
    "('reorder-rows', <(2147483647, @au [1, 0])>)",
    "('set-format', <(-1, @a{sv} {})>)",
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n2\n3\n");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (sheet, g_variant_new_parsed (cases[i]), WS_FAILED_SYNTAX, "");
}

static void
test_damaged_commands (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1|=A1+A2\n2|=A2+A3\n3|=SUM($A$1:A3)\n");
  GVariant *commands[] = {
    ws_command_set (area_of ("A2"), "=A1+1"),
    ws_command_fill_down (area_of ("A1:A3")),
    ws_command_insert_rows ((WsRows){ 1, 2 }),
    ws_command_delete_columns (0, 1),
    ws_command_reorder_rows (0, (guint32[]){ 2, 0, 1 }, 3),
    ws_command_set_format (0, &(WsColumnFormat){ .style = WS_STYLE_DATE }),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autoptr (GVariant) command = g_variant_ref_sink (commands[i]);
    int size = (int) g_variant_get_size (command);

    for (int round = 0; round < 300; round++) {
      guint8 *bytes = g_memdup2 (g_variant_get_data (command), size);
      g_autoptr (GError) error = NULL;
      g_autoptr (WsSheet) edited = NULL;

      bytes[g_rand_int_range (rand, 0, size)] ^= 1 << g_rand_int_range (rand, 0, 8);
      edited = apply_to_sheet (
          sheet, g_variant_new_from_data (WS_COMMAND_TYPE, bytes, size, FALSE, g_free, bytes),
          &error);
      g_assert_true ((edited == NULL) == (error != NULL));
    }
  }
  assert_cells (sheet, "A1:B3", "1|=A1+A2\n2|=A2+A3\n3|=SUM($A$1:A3)");
}

/* Each cell keeps what was last typed there, equal neighbours are one run, and the workbook that
 * the series starts from stays as it was. */
static void
test_series (void)
{
  static const char *const inputs[] = { "=$C$1", "=$C$2", "=$C$3", "7", "" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  g_autoptr (WsSheet) start = sheet_from_csv ("=$C$1|1\n=$C$2|2\n");
  g_autoptr (WsWorkbook) first = ws_workbook_new (start);
  g_autoptr (WsWorkbook) latest = ws_workbook_ref (first);
  const char *expected[2][60] = { { "=$C$1", "=$C$2" }, { "1", "2" } };

  for (int i = 0; i < 400; i++) {
    int column = g_rand_int_range (rand, 0, 2), top = g_rand_int_range (rand, 0, 56);
    WsArea area = { column, column + 1, { top, top + g_rand_int_range (rand, 1, 5) } };
    const char *input = inputs[g_rand_int_range (rand, 0, G_N_ELEMENTS (inputs))], *above = "";
    const WsSheet *sheet;
    guint n_runs = 0;

    g_assert_true (ws_workbook_type_next (&latest, first, area, input, NULL));
    sheet = ws_workbook_get_sheet (latest, WS_MAIN_SHEET);
    for (WsRow row = 0; row < (WsRow) G_N_ELEMENTS (*expected); row++) {
      g_autofree char *text = cell_text (sheet, column, row);

      if (row >= area.rows.first && row < area.rows.end)
        expected[column][row] = input;
      g_assert_cmpstr (text, ==, expected[column][row] != NULL ? expected[column][row] : "");
      n_runs += text[0] == '=' && !g_str_equal (text, above);
      above = text[0] == '=' ? expected[column][row] : "";
    }
    g_assert_cmpuint (count_runs (sheet, column), ==, n_runs);
  }
  assert_cells (start, "A1:B3", "=$C$1|1\n=$C$2|2\n|");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/set", test_set);
  g_test_add_func ("/commands/values-are-read-as-their-column",
                   test_values_are_read_as_their_column);
  g_test_add_func ("/commands/clearing-never-grows", test_clearing_never_grows);
  g_test_add_func ("/commands/long-runs-stay-whole", test_long_runs_stay_whole);
  g_test_add_func ("/commands/values-cross-chunks", test_values_cross_chunks);
  g_test_add_func ("/commands/references-at-the-edges", test_references_at_the_edges);
  g_test_add_func ("/commands/series", test_series);
  g_test_add_func ("/commands/limits", test_limits);
  g_test_add_func ("/commands/bad-formula", test_bad_formula);
  g_test_add_func ("/commands/calls", test_calls);
  g_test_add_func ("/commands/stored", test_stored_commands);
  g_test_add_func ("/commands/not-commands", test_not_commands);
  g_test_add_func ("/commands/damaged", test_damaged_commands);
  return g_test_run ();
}
