/* Kernels know what texts mean from tables that cover only those which were sent to the device. */

#include "tests/calc/fixture.h"
#include "tests/lone-sheet.h"

#define N_ROWS 3000

/* Column C has a new text in every row. */
static WsSheet *
make_sheet (GRand *rand)
{
  static const char *const words[] = {
    "pear", "Pear", "peach", "", "épi", "ÉPI", "'12", "'", "fig"
  };
  g_autoptr (GString) csv = g_string_new ("word,n,note\n");

  for (int row = 1; row < N_ROWS; row++)
    g_string_append_printf (csv, "%s,%d,note %d\n",
                            words[g_rand_int_range (rand, 0, G_N_ELEMENTS (words))],
                            g_rand_int_range (rand, 0, 99), row);
  return sheet_from_csv (csv->str);
}

/* Each has other rows than the one before, so that they are steps of their own. */
static const char *const runs[][2] = {
  { "D2:D3000", "=IF(LEFT(A2,2)=\"pe\",B2*2,B2)" },
  { "E3:E3000", "=UPPER(TRIM(A3))" },
  { "F2:F3000", "=IF(B2>50,A2,E2)" },
  { "G3:G3000", "=IF(F3=\"PEAR\",1,IF(F3>\"f\",2,F3+0))" },
  { "H2:H3000", "=COUNTIF(F:F,IF(A2=\"\",1,A2))+COUNTIF($A$2:$A2,\"p*\")+LEN(A2)" },
  { "I3:I3000", "=IF(B3=7,TEXTJOIN(\"-\",,$A$2:$A$5),\"b\")>=E3" },
};

static WsResults *
check_device (WsCalculator *calculator, WsSheet *sheet, WsDevice *device, gboolean full)
{
  g_autoptr (WsResults) expected = calculate (sheet, NULL);
  g_autoptr (GError) error = NULL;
  WsRequest request = {
    .mode = WS_MODE_DEVICE, .device = device, .wanted = WS_ALL_ROWS, .full = full
  };
  WsResults *results = run_on_sheet (calculator, sheet, &request, NULL, &error);

  g_assert_no_error (error);
  assert_same_results (results, expected);
  return results;
}

static void
test_edits (void)
{
  static const char *const inputs[] = { "plum", "Zebra", "note 7", "'3.5", "", "PEACH" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = make_sheet (rand);

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    sheet_set (&sheet, runs[i][0], runs[i][1]);
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++) {
    g_autoptr (WsResults) results = check_device (calculator, sheet, device, i % 3 == 2);

    g_assert_cmpuint (ws_results_get_report (results)->device_runs, ==, G_N_ELEMENTS (runs));
    sheet_set_cell (&sheet, 0, g_rand_int_range (rand, 1, i % 2 == 0 ? N_ROWS : 5), inputs[i]);
  }
}

/* They are one step, so the criteria test texts that no column has brought. */
static void
test_supplied_texts (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = make_sheet (rand);
  g_autoptr (WsResults) results = NULL;

  sheet_set (&sheet, "D2:D3000", "=IF(B2>50,UPPER(\"pl\"),LEFT(A2,2))");
  sheet_set (&sheet, "E2:E3000", "=COUNTIF(D2,\"pl\")+SUMIF(D2,\"pe\",B2)");
  results = check_device (calculator, sheet, device, FALSE);
  g_assert_cmpuint (ws_results_get_report (results)->device_runs, ==, 2);
}

static void
test_unequal_criterion (void)
{
  g_autoptr (GString) csv = g_string_new ("word,n\n");
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = NULL;
  g_autoptr (WsResults) results = NULL;

  for (int row = 0; row < 2000; row++)
    g_string_append_printf (csv, "w%d,%d\n", row % 5, row % 2);
  sheet = sheet_from_csv (csv->str);
  sheet_set (&sheet, "C2:C2001", "=COUNTIFS(A:A,\"<>\"&A2,B:B,B2)");
  results = check_device (calculator, sheet, device, FALSE);
  g_assert_cmpfloat (number_at (results, 2, 1), ==, 800);
}

/* The second sheet's next text gets an id that one of the first's had. */
static void
test_other_pool (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) first = make_sheet (rand);
  g_autoptr (WsSheet) second = sheet_from_csv ("a,b,c\nx,y,z\n");

  sheet_set (&first, "D2:D3000", "=C2=A2");
  ws_results_unref (check_device (calculator, first, device, FALSE));
  sheet_set (&second, "D2:D3000", "=C2=\"plum\"");
  ws_results_unref (check_device (calculator, second, device, FALSE));
  sheet_set (&second, "C2:C40", "Plum");
  ws_results_unref (check_device (calculator, second, device, FALSE));
}

static void
test_unsuited_keys (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = make_sheet (rand);
  g_autoptr (WsResults) before = NULL;
  g_autoptr (WsResults) after = NULL;

  sheet_set (&sheet, "D2:D3000", "=LEN(A2)");
  sheet_set (&sheet, "E2:E3000", "=LEN(B2)");
  sheet_set (&sheet, "G2:G3000", "=LEN(B2/7)");
  sheet_set (&sheet, "F2:F3000", "=LEN(C2)");
  before = check_device (calculator, sheet, device, FALSE);
  g_assert_cmpint (run_at (before, "D2")->placement, ==, WS_ON_DEVICE);
  g_assert_cmpint (run_at (before, "E2")->placement, ==, WS_ON_DEVICE);
  g_assert_cmpint (run_at (before, "G2")->placement, ==, WS_HOST_FUNCTION);
  g_assert_cmpint (run_at (before, "F2")->placement, ==, WS_HOST_FUNCTION);

  sheet_set (&sheet, "A9", "12.5");
  after = check_device (calculator, sheet, device, FALSE);
  g_assert_cmpfloat (number_at (after, 3, 8), ==, 4);
  g_assert_cmpint (run_at (after, "D2")->placement, ==, WS_HOST_PATTERN);
}

/* The last half second of a day is shown as the next. */
static void
test_days (void)
{
  static const char *const times[] = { ".5", "", ".99999", ".999995", ".9999999", ".000001" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (GString) csv = g_string_new ("time\n\n45291.999999\n45291.99999\nsoon\n");
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = NULL;
  g_autoptr (WsResults) results = NULL;
  g_autofree char *new_year = NULL;
  g_autofree char *eve = NULL;

  for (int row = 5; row < N_ROWS; row++)
    g_string_append_printf (csv, "%d%s\n", 45200 + 3 * g_rand_int_range (rand, 0, 60),
                            times[g_rand_int_range (rand, 0, G_N_ELEMENTS (times))]);
  sheet = sheet_from_csv (csv->str);
  sheet_set (&sheet, "B2:B3000", "=TEXT(A2,\"yyyy-mm-dd\")");
  sheet_set (&sheet, "C3:C3000", "=UPPER(TEXT(A3,\"ddd\"))&TEXT(A3,\"/mm\")");
  sheet_set (&sheet, "D4:D3000", "=TEXT(A4,\"dd hh:mm\")");
  results = check_device (calculator, sheet, device, FALSE);
  new_year = show_cell (results, "B3");
  eve = show_cell (results, "B4");
  g_assert_cmpstr (new_year, ==, "2024-01-01");
  g_assert_cmpstr (eve, ==, "2023-12-31");
  g_assert_cmpint (run_at (results, "B2")->placement, ==, WS_ON_DEVICE);
  g_assert_cmpint (run_at (results, "C3")->placement, ==, WS_ON_DEVICE);
  g_assert_cmpint (run_at (results, "D4")->placement, ==, WS_HOST_FUNCTION);
}

/* Texts that no kernel reads take no room there, and a second recalculation sends no table. */
static void
test_little_is_sent (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = make_sheet (rand);
  g_autoptr (WsResults) first = NULL;
  g_autoptr (WsResults) second = NULL;

  sheet_set (&sheet, "D2:D3000", "=B2*2");
  first = check_device (calculator, sheet, device, FALSE);
  g_assert_cmpuint (ws_results_get_report (first)->bytes_uploaded, <,
                    (N_ROWS + 100) * sizeof (WsValue));
  sheet_set (&sheet, "E2:E3000", "=C2=\"NOTE 5\"");
  ws_results_unref (check_device (calculator, sheet, device, FALSE));
  second = check_device (calculator, sheet, device, TRUE);
  g_assert_cmpuint (ws_results_get_report (second)->bytes_uploaded, <, 100 * sizeof (WsValue));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/device-texts/edits", test_edits);
  g_test_add_func ("/device-texts/supplied-texts", test_supplied_texts);
  g_test_add_func ("/device-texts/unequal-criterion", test_unequal_criterion);
  g_test_add_func ("/device-texts/other-pool", test_other_pool);
  g_test_add_func ("/device-texts/unsuited-keys", test_unsuited_keys);
  g_test_add_func ("/device-texts/days", test_days);
  g_test_add_func ("/device-texts/little-is-sent", test_little_is_sent);
  return g_test_run ();
}
