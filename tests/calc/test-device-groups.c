/* Orders, masks and selections give the host's bits in kernels. On tidy data they have to run
 * there; on messy data and after edits a kernel may hand its step to the host. */

#include "tests/calc/fixture.h"

/* Enough for the device to build every index itself. */
#define N_ROWS 4500
#define N_INPUTS 6
#define N_EDITS 4

/* A is a word, B one of a few numbers, C a time, D an amount, E a count with blanks and zeros, and
 * F an amount with text and errors. */
static char *
make_csv (GRand *rand, WsRow n_rows, gboolean is_messy)
{
  static const char *const words[] = { "pear", "Pear", "plum", "épi", "ÉPI", "fig", "kiwi" };
  static const char *const odd[] = { "", "0", "FALSE", "TRUE", "'", "x", "1E300", "-1E300" };
  static const char *const errors[] = { "#N/A", "#DIV/0!", "none", "" };
  GString *csv = g_string_new ("word,few,time,amount,count,mixed\n");

  for (int row = 1; row < n_rows; row++) {
    int count = g_rand_int_range (rand, -1, 5);
    g_autofree char *line = g_strdup_printf (
        "%s,%d,%d.%d,%d.%02d,%.*d,%d", words[g_rand_int_range (rand, 0, G_N_ELEMENTS (words))],
        g_rand_int_range (rand, 1, 40), g_rand_int_range (rand, 45000, 45400),
        g_rand_int_range (rand, 0, 4) * 25, g_rand_int_range (rand, -30, 90),
        g_rand_int_range (rand, 0, 100), count >= 0, MAX (count, 0),
        g_rand_int_range (rand, -9, 9));
    g_auto (GStrv) fields = g_strsplit (line, ",", N_INPUTS);

    for (int i = 0; i < N_INPUTS; i++) {
      const char *field = fields[i];

      if (i == N_INPUTS - 1 && g_rand_int_range (rand, 0, 100) == 0)
        field = errors[g_rand_int_range (rand, 0, G_N_ELEMENTS (errors))];
      if (is_messy && g_rand_int_range (rand, 0, 200) == 0)
        field = odd[g_rand_int_range (rand, 0, G_N_ELEMENTS (odd))];
      g_string_append_printf (csv, "%s%c", field, i < N_INPUTS - 1 ? ',' : '\n');
    }
  }
  return g_string_free (csv, FALSE);
}

static const char *const bounds[] = {
  "=COUNTIFS(A:A,A2,D:D,\">\"&D2)+1",
  "=SUMIF(C:C,\"<=\"&C2,D:D)",
  "=SUMIFS(D:D,B:B,B2,C:C,\">\"&(C2-30),C:C,\"<=\"&C2)",
  "=AVERAGEIFS(D:D,C:C,\"<\"&C2+50,C:C,\">=\"&C2)",
  "=COUNTIFS(D:D,\">=\"&D2,D:D,\">\"&B2,E:E,\"<>2\")",
  "=MAXIFS(E:E,A:A,A2,D:D,\"<\"&D2,D:D,\">\"&B2)",
  NULL,
};

static const char *const orders[] = {
  "=RANK(D2,D:D)",
  "=RANK.AVG(E2,$E$2:$E$4500,1)+RANK.AVG(E2,$E$2:$E$4500)",
  "=RANK(F2,F:F,E2)",
  "=RANK(D2*3/3,D:D)",
  "=LARGE(D:D,ROW())",
  "=PERCENTILE.EXC($D$2:$D$900,B2/38)",
  "=SMALL(IF($A$2:$A$4500=\"fig\",$C$2:$C$4500),B2*20)",
  NULL,
};

static const char *const windows[] = {
  "=MEDIAN(D2:D102)",
  "=MEDIAN(F2:F9)",
  "=MEDIAN(B2,D2,E2*2)",
  "=PERCENTILE(D2:F40,E2/4)",
  "=LARGE(B2:F2,E2)+SMALL($D$2:$D$9,B2/4)",
  "=QUARTILE(E2:E501,3)-QUARTILE.EXC(C2:C4,E2)",
  NULL,
};

static const char *const totals[] = {
  "=SUMPRODUCT(($A$2:$A$4500=A2)*$E$2:$E$4500*$D$2:$D$4500)",
  "=SUMPRODUCT(--(A:A=A2),--(B2=B:B),D:D)",
  "=AVERAGE(IF(B:B=B2,E:E))",
  "=SUM(IF((B:B=B2+1)*(A:A=\"pear\"),F:F))",
  "=MAX(IF(A:A=A2,D:D))-MIN(IF(A:A=A2,D:D))",
  "=STDEV(IF($B$2:$B$4000=B2,$D$3:$D$4001))",
  "=COUNT(IF(MONTH($C$2:$C$4500)=MONTH(C2),$F$2:$F$4500))",
  NULL,
};

static const char *const picks[] = {
  "=MEDIAN(IF(A:A=A2,D:D))",
  "=QUARTILE(IF(B:B=B2,E:E),3)-QUARTILE(IF(B:B=B2,E:E),1)",
  "=LARGE(IF((A:A=A2)*(B:B=B2),F:F),E2)",
  "=INDEX($D$2:$D$4500,MATCH(1,($A$2:$A$4500=A2)*($B$2:$B$4500=B2+E2),0))",
  "=MATCH(TRUE,INDEX(C:C=C2+1,0),0)",
  "=XLOOKUP(1,(A:A=A2)*(B:B=B2+5)*(D:D>0),F:F,\"none\")",
  NULL,
};

/* No kernel can answer all the rows of these. */
static const char *const unfit[] = {
  "=MEDIAN(IF(E:E=E2,D:D))",
  "=AVERAGE((A:A=A2)*ISNUMBER(D:D))",
  "=MAX(($A$2:$A$4500=A2)*-$B$2:$B$4500)",
  "=SUM(IF(F:F=F2,D:D))",
  "=COUNT(IF(ISBLANK(E:E)=ISBLANK(E2),1))",
  "=SUMIFS(D:D,C:C,\">\"&C2-300,C:C,\"<\"&C2)",
  NULL,
};

static WsSheet *
make_sheet (GRand *rand, gboolean is_messy, const char *const *formulas)
{
  g_autofree char *csv = make_csv (rand, N_ROWS, is_messy);
  WsSheet *sheet = sheet_from_csv (csv);

  /* Other rows keep each a step of its own. */
  for (int i = 0; formulas[i] != NULL; i++) {
    g_autofree char *range =
        ws_area_name ((WsArea){ N_INPUTS + i, N_INPUTS + i + 1, { 1, N_ROWS - i } });

    sheet_set (&sheet, range, formulas[i]);
  }
  return sheet;
}

static WsResults *
compare (WsCalculator *calculator, WsSheet *sheet, WsDevice *device)
{
  g_autoptr (WsResults) expected = calculate (sheet, NULL);
  WsResults *results = calculate_with (calculator, sheet, device);

  assert_same_results (results, expected);
  return results;
}

static void
test_formulas (gconstpointer data)
{
  static const char *const inputs[] = { "", "0", "7", "plum", "#NUM!", "TRUE", "45001.5" };
  const char *const *formulas = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = make_sheet (rand, FALSE, formulas);
  g_autoptr (WsSheet) messy = make_sheet (rand, TRUE, formulas);
  g_autoptr (WsResults) results = compare (calculator, sheet, device);

  for (int i = 0; formulas[i] != NULL; i++) {
    const WsRunReport *run = ws_report_find (ws_results_get_report (results), N_INPUTS + i, 1);

    if (run->placement != (formulas == unfit ? WS_HOST_PATTERN : WS_ON_DEVICE)) {
      g_test_message ("%s is placed as %s", formulas[i], ws_placement_id (run->placement));
      g_test_fail ();
    }
  }
  for (int i = 0; i < N_EDITS; i++) {
    sheet_set_cell (&sheet, g_rand_int_range (rand, 0, N_INPUTS),
                    g_rand_int_range (rand, 1, N_ROWS),
                    inputs[g_rand_int_range (rand, 0, G_N_ELEMENTS (inputs))]);
    ws_results_unref (compare (calculator, sheet, device));
  }
  ws_results_unref (compare (calculator, messy, device));
}

/* Few enough rows for a simulator that looks for races. */
static void
test_sample (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autofree char *csv = make_csv (rand, 100, FALSE);
  g_autoptr (WsSheet) sheet = sheet_from_csv (csv);
  g_autoptr (WsResults) results = NULL;

  sheet_set (&sheet, "G2:G1030",
             "=MEDIAN(IF($A$2:$A$100=A2,$D$2:$D$100))+AVERAGE(IF($A$2:$A$100=A2,$E$2:$E$100))");
  results = compare (calculator, sheet, device);
  g_assert_cmpint (run_at (results, "G2")->placement, ==, WS_ON_DEVICE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/device-groups/bounds", bounds, test_formulas);
  g_test_add_data_func ("/device-groups/orders", orders, test_formulas);
  g_test_add_data_func ("/device-groups/windows", windows, test_formulas);
  g_test_add_data_func ("/device-groups/totals", totals, test_formulas);
  g_test_add_data_func ("/device-groups/picks", picks, test_formulas);
  g_test_add_data_func ("/device-groups/unfit", unfit, test_formulas);
  g_test_add_func ("/device-groups/sample", test_sample);
  return g_test_run ();
}
