/* Indexes that are large enough for all threads, or a device, to build. */

#include "fixture.h"
#include "calc/calculator.h"
#include "formula/address.h"
#include "opencl/crash-guard.h"

/* Columns of the sheet. */
enum {
  KEY,
  AMOUNT,
  ASKED,
  COUNT,
  SUM,
  LAST_ROW,
  COUNT_SO_FAR,
  INEXACT,
  INEXACT_MEAN
};

typedef struct {
  WsRow n_rows;
  int n_keys;
} Size;

typedef struct {
  int key, amount, asked;
} Row;

/* Odd keys are text, in either case. */
static void
append_key (GString *csv, int key)
{
  g_string_append_printf (csv, "%s%d", key % 2 == 0 ? "" : g_test_rand_bit () ? "k" : "K", key);
}

static WsSheet *
make_sheet (const Size *size, Row *rows)
{
  static const char *const formulas[] = {
    "=COUNTIF(A:A,C1)",
    "=SUMIFS(B:B,A:A,C1,B:B,\">0\")",
    "=XLOOKUP(C1,A:A,H:H,-1,0,-1)",
    "=COUNTIFS($A$1:A1,C1,$B$1:B1,B1)",
    "=ROW()+1/7",
    "=AVERAGEIF(A:A,C1,H:H)",
  };
  g_autoptr (GString) csv = g_string_new (NULL);
  WsSheet *sheet;

  for (Row *row = rows; row < rows + size->n_rows; row++) {
    *row = (Row){ g_test_rand_int_range (0, size->n_keys), g_test_rand_int_range (-2, 3),
                  g_test_rand_int_range (0, size->n_keys + 1) };
    append_key (csv, row->key);
    g_string_append_printf (csv, ",%d,", row->amount);
    append_key (csv, row->asked);
    g_string_append_c (csv, '\n');
  }
  sheet = sheet_from_csv (csv->str);
  for (int i = 0; i < (int) G_N_ELEMENTS (formulas); i++) {
    g_autofree char *range =
        ws_area_name ((WsArea){ COUNT + i, COUNT + i + 1, { 0, size->n_rows } });

    sheet_set (&sheet, range, formulas[i]);
  }
  return sheet;
}

typedef struct {
  int count, sum, last_row, by_amount[5];
} Tally;

static void
assert_tallies (const Size *size, const Row *rows, WsResults *results)
{
  g_autofree Tally *tallies = g_new0 (Tally, size->n_keys + 1);

  for (WsRow i = 0; i < size->n_rows; i++) {
    Tally *tally = &tallies[rows[i].key];

    tally->count++;
    tally->sum += MAX (rows[i].amount, 0);
    tally->last_row = i + 1;
    tally->by_amount[rows[i].amount + 2]++;
    g_assert_cmpfloat (number_at (results, COUNT_SO_FAR, i), ==,
                       tallies[rows[i].asked].by_amount[rows[i].amount + 2]);
  }
  for (WsRow i = 0; i < size->n_rows; i++) {
    const Tally *tally = &tallies[rows[i].asked];

    g_assert_cmpfloat (number_at (results, COUNT, i), ==, tally->count);
    g_assert_cmpfloat (number_at (results, SUM, i), ==, tally->sum);
    g_assert_cmpfloat (number_at (results, LAST_ROW, i), ==,
                       tally->count > 0 ? tally->last_row + 1.0 / 7 : -1);
  }
}

static void
test_tallies (gconstpointer data)
{
  const Size *size = data;
  g_autofree Row *rows = g_new (Row, size->n_rows);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = make_sheet (size, rows);
  g_autoptr (WsCalculator) threads = ws_calculator_new (3);
  g_autoptr (WsResults) on_host = calculate_with (threads, sheet, NULL);
  g_autoptr (WsResults) on_device = calculate (sheet, device);

  assert_tallies (size, rows, on_host);
  assert_same_results (on_host, on_device);
  g_assert_cmpuint (ws_results_get_report (on_device)->device_runs, ==, INEXACT_MEAN - COUNT + 1);
}

/* An index from the host would take four bytes a row. */
static void
test_no_index_is_sent (gconstpointer data)
{
  const Size *size = data;
  g_autofree Row *rows = g_new (Row, size->n_rows);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = make_sheet (size, rows);
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsResults) before = calculate_with (calculator, sheet, device);
  g_autoptr (WsResults) after = NULL;

  rows[0].key = 5;
  sheet_set (&sheet, "A1", "K5");
  after = calculate_with (calculator, sheet, device);
  assert_tallies (size, rows, after);
  g_assert_cmpuint (ws_results_get_report (after)->bytes_uploaded, <, size->n_rows);
}

/* A holds 0 to 1008, shuffled. B has a number for each twice, the same to 15 digits only. */
static void
test_order (void)
{
  g_autoptr (WsSheet) sheet = sheet_from_csv ("");
  g_autoptr (WsResults) results = NULL;

  sheet_set (&sheet, "A1:A1009", "=MOD(ROW()*300,1009)");
  sheet_set (&sheet, "B1:B1009", "=(A1-500)/8*(1+2^-52)");
  sheet_set (&sheet, "B1010:B2018", "=(A1-500)/8");
  sheet_set (&sheet, "C1:C1009", "=RANK(B1,B:B,1)");
  sheet_set (&sheet, "D1:D1009", "=COUNTIF(B:B,\">=\"&B1)");
  sheet_set (&sheet, "E1:E1009", "=XMATCH(B1+0.01,B:B,-1)");
  results = calculate (sheet, NULL);
  for (WsRow row = 0; row < 1009; row++) {
    int n_smaller = (row + 1) * 300 % 1009 * 2;

    g_assert_cmpfloat (number_at (results, 2, row), ==, n_smaller + 1);
    g_assert_cmpfloat (number_at (results, 3, row), ==, 2018 - n_smaller);
    g_assert_cmpfloat (number_at (results, 4, row), ==, row + 1);
  }
}

/* A lone formula searches its range, and uses no index. */
static void
test_awkward_keys (void)
{
  static const char *const keys[] = { "",     "'",     "0",    "5",    "'5",    "0.3", "=0.1+0.2",
                                      "TRUE", "'true", "=1/0", "#N/A", "'#N/A", "é",   "E\u0301",
                                      "a*",   "ab",    "'>1",  "~",    "1e300", "-7" };
  static const char *const formulas[] = {
    "=VLOOKUP(A1,$A$1:$B$80,2,FALSE)",  "=VLOOKUP(A1,$A$9:$B$15,B1/9,FALSE)",
    "=XLOOKUP(A1,A2:A9,B2:B9,A3,0,-1)", "=MATCH(A1,$A$4:$B$4,0)",
    "=INDEX($A$1:$B$9,A1,B1/20)",       "=COUNTIF(A:A,A1)",
    "=SUMIF($A$1:A1,A2,$B$1:B1)",       "=MAXIFS(A:A,A:A,A1,B:B,\"<9\")",
    "=COUNTIFS(A1:A30,A1,A2:A31,A2)",
  };
  const WsRow n_rows = 2 * G_N_ELEMENTS (keys);
  g_autoptr (WsSheet) inputs = sheet_from_csv ("");

  sheet_set (&inputs, "B1:B40", "=ROW()*1.1");
  for (WsRow row = 0; row < n_rows; row++) {
    g_autofree char *cell = ws_area_name ((WsArea){ 0, 1, { row, row + 1 } });

    sheet_set (&inputs, cell, keys[row * 7 % G_N_ELEMENTS (keys)]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (formulas); i++) {
    g_autoptr (WsSheet) sheet = ws_sheet_ref (inputs);
    g_autoptr (WsResults) together = NULL;

    sheet_set (&sheet, "C1:C40", formulas[i]);
    together = calculate (sheet, NULL);
    for (WsRow row = 0; row < n_rows; row++) {
      g_autoptr (WsSheet) lone = ws_sheet_ref (sheet);
      g_autofree char *above = ws_area_name ((WsArea){ 2, 3, { 0, MAX (row, 1) } });
      g_autofree char *below = ws_area_name ((WsArea){ 2, 3, { row + 1, n_rows + 1 } });
      g_autoptr (WsResults) alone = NULL;

      if (row > 0)
        sheet_set (&lone, above, "");
      sheet_set (&lone, below, "");
      alone = calculate (lone, NULL);
      assert_same_cell (together, alone, 2, row);
    }
  }
}

int
main (int argc, char **argv)
{
  /* The keys need one, two and three passes of the device's sort; the rows, up to two bands. */
  static const Size few = { 50000, 5 }, some = { 4200, 300 }, many = { 270000, 100000 };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/groups/few-keys", &few, test_tallies);
  g_test_add_data_func ("/groups/some-keys", &some, test_tallies);
  g_test_add_data_func ("/groups/many-keys", &many, test_tallies);
  g_test_add_data_func ("/groups/no-index-is-sent", &few, test_no_index_is_sent);
  g_test_add_func ("/groups/order", test_order);
  g_test_add_func ("/groups/awkward-keys", test_awkward_keys);
  ws_crash_guard_exit (g_test_run ());
}
