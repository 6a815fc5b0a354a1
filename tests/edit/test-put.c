/* The command that writes any cells into a column. */

#include <string.h>

#include "base/error.h"
#include "edit/put.h"
#include "fixture.h"
#include "workbook/sheet-column.h"

#define SEED 5
#define ROW(row) ((WsRows){ (row), (row) + 1 })
#define TEXT(literal) ((WsText){ (literal), sizeof (literal) - 1 })

static void
test_every_kind (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("a|=A1\nb|=A2\nc|=A3\nd|=A4\n");
  g_autoptr (WsFormula) formula = ws_formula_parse ("=C3+$A$1", -1, 3, 3, NULL, NULL);
  WsPut *put = ws_put_new (1);

  g_assert_true (ws_put_is_empty (put));
  ws_put_add_value (put, ROW (1), ws_number (-0.1), TEXT (""));
  ws_put_add_value (put, ROW (3), WS_BLANK, TEXT (""));
  ws_put_add_value (put, ROW (4), WS_TRUE, TEXT (""));
  ws_put_add_value (put, ROW (5), WS_ERROR_NA, TEXT (""));
  ws_put_add_text (put, ROW (6), TEXT ("12"));
  ws_put_add_value (put, ROW (7), ws_number (300), TEXT (""));
  ws_put_add_text (put, (WsRows){ 8, 10 }, TEXT ("12"));
  ws_put_add_formula (put, (WsRows){ 10, 12 }, formula, 3, 3);
  ws_put_add_value (put, (WsRows){ 12, WS_MAX_ROWS }, WS_BLANK, TEXT (""));
  apply (&sheet, ws_command_put_values (put));
  assert_cells (sheet, "B1:B12",
                "=A1\n-0.1\n=A3\n\nTRUE\n#N/A\n12\n300\n12\n12\n=A10+$A$1\n=A11+$A$1");
  g_assert_true (ws_is_text (ws_column_get (ws_sheet_get_column (sheet, 1)->inputs, 9)));
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, 12);
  g_assert_cmpint (ws_row_set_count_in (&ws_sheet_get_column (sheet, 1)->edited, WS_ALL_ROWS), ==,
                   10);
}

static void
test_repeats_take_no_room (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");
  WsPut *put = ws_put_new (2);

  for (WsRow row = 0; row < 100000; row++)
    ws_put_add_text (put, ROW (row), TEXT ("nul\0inside"));
  g_assert_cmpuint (ws_put_get_size (put), <, 20);
  apply (&sheet, ws_command_put_values (put));
  g_assert_cmpint (ws_column_get (ws_sheet_get_column (sheet, 2)->inputs, 99999), ==,
                   ws_strings_intern (ws_sheet_get_strings (sheet), "nul\0inside", 10));
}

static void
test_like_an_array (void)
{
  const WsRow n_rows = 5 * WS_CHUNK_ROWS;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (WsSheet) sheet = sheet_from_csv ("");
  g_autoptr (WsColumn) expected = ws_column_new (0);
  WsStrings *strings = ws_sheet_get_strings (sheet);

  for (int round = 0; round < 8; round++) {
    WsPut *put = ws_put_new (0);

    for (WsRows rows = { 0 }; rows.end < n_rows;) {
      g_autofree char *word = g_strdup_printf ("%d", g_rand_int_range (random, 0, 30000));
      const WsValue choices[] = { WS_BLANK, ws_number (g_rand_int_range (random, -1, 3)),
                                  ws_number (g_rand_double (random)),
                                  ws_strings_intern (strings, word, strlen (word)) };
      WsValue value = choices[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))];
      WsRow longest = g_rand_int_range (random, 0, 8000) == 0 ? 3 * WS_CHUNK_ROWS : 3;

      rows.first = rows.end + g_rand_int_range (random, 0, 3);
      rows.end = rows.first + g_rand_int_range (random, 1, longest);
      ws_put_add_value (put, rows, value, (WsText){ word, strlen (word) });
      ws_column_fill (expected, rows, value);
    }
    apply (&sheet, ws_command_put_values (put));
    for (WsRow row = 0; row < 2 * n_rows; row++)
      g_assert_cmpint (ws_column_get (ws_sheet_get_column (sheet, 0)->inputs, row), ==,
                       ws_column_get (expected, row));
  }
}

/* Each part counts its own texts, and so do the cells that follow it. */
static void
test_parts (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n");
  WsPut *put = ws_put_new (0), *part = ws_put_new_part (3);
  guint32 index = ws_put_add_text (part, ROW (3), TEXT ("b"));

  ws_put_add_text (put, (WsRows){ 0, 2 }, TEXT ("a"));
  ws_put_add_text (part, ROW (4), TEXT ("a"));
  ws_put_add_known_text (part, (WsRows){ 5, 7 }, index);
  ws_put_join (put, ws_put_new_part (2));
  ws_put_join (put, part);
  index = ws_put_add_text (put, ROW (7), TEXT ("a"));
  ws_put_add_known_text (put, ROW (9), index);
  apply (&sheet, ws_command_put_values (put));
  assert_cells (sheet, "A1:A10", "a\na\n3\nb\na\nb\nb\na\n9\na");
}

static void
test_damaged (void)
{
  static const char *const damaged[] = {
    "99",
    "0",
    "5, 8",
    "7, 1, 2",
    "7, 0, 0, 0, 0, 0, 0, 0xf9, 0x7f",
    "8, 2, 65",
    "8, 1, 255",
    "9, 0",
    "8, 1, 65, 9, 1",
    "8, 1, 65, 8, 1, 255",
    "8, 1, 65, 7, 1",
    "8, 1, 65, 14, 9, 0",
    "10, 0, 0, 2, 61, 40",
    "11, 0",
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv ("1\n");

  for (gsize i = 0; i < G_N_ELEMENTS (damaged); i++) {
    g_autofree char *text = g_strdup_printf ("('put-values', <(0, [byte %s])>)", damaged[i]);

    assert_refused (sheet, g_variant_new_parsed (text), WS_FAILED_SYNTAX, "damaged");
  }
  assert_refused (
      sheet, g_variant_new_parsed ("('put-values', <(0, [byte 4, 1, 128, 128, 128, 128, 1])>)"),
      WS_FAILED_LIMIT, "beyond");
  assert_refused (sheet, ws_command_put_values (ws_put_new (-1)), WS_FAILED_SYNTAX, "damaged");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/put/every-kind", test_every_kind);
  g_test_add_func ("/put/repeats-take-no-room", test_repeats_take_no_room);
  g_test_add_func ("/put/like-an-array", test_like_an_array);
  g_test_add_func ("/put/parts", test_parts);
  g_test_add_func ("/put/damaged", test_damaged);
  return g_test_run ();
}
