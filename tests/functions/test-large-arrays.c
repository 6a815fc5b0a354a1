/* Array functions on enough rows for several tasks, against formulas that go a row at a time. */

#include "calc/result-cells.h"
#include "tests/calc/fixture.h"

#define N_ROWS 40000

/* A: the row. B: keys of all types. C: numbers with ties. D: conditions. E: nothing. */
static WsSheet *
make_data (void)
{
  static const char *const keys[] = { "pear", "PEAR", "", "7", "TRUE", "éclair", "0" };
  static const char *const conditions[] = { "TRUE", "FALSE", "", "0", "-2", "0", "0", "0" };
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  g_autoptr (GString) csv = g_string_new (NULL);

  for (int row = 1; row <= N_ROWS; row++) {
    g_string_append_printf (csv, "%d,", row);
    if (g_rand_boolean (random))
      g_string_append (csv, keys[g_rand_int (random) % G_N_ELEMENTS (keys)]);
    else
      g_string_append_printf (csv, "key%d", g_rand_int_range (random, 0, 9000));
    g_string_append_printf (csv, ",%d,%s\n", g_rand_int_range (random, -50, 50),
                            conditions[g_rand_int (random) % (row < 20000 ? 8 : 2)]);
  }
  return sheet_from_csv (csv->str);
}

typedef struct {
  const char *helper; /* fills F */
  const char *array;  /* spills from J1 */
  const char *check;  /* fills G, and is true in every row */
} Property;

static const Property properties[] = {
  { "=SUM(F1,IF(D2,1,0))", "=FILTER(A2:C40000,D2:D40000)",
    "=IF(D2,AND(INDEX(J:J,F2)=A2,INDEX(K:K,F2)=IF(B2=\"\",0,B2),INDEX(L:L,F2)=C2),"
    "COUNT(J:J)=F$40000)" },
  { "=0", "=FILTER(A1:D40000,{1,0,1,0})", "=AND(J2=A2,K2=C2,L2=\"\")" },
  { "=0",
    "=IFERROR(FILTER(A1:A40000,IF(A1:A40000=20000,NA(),1/(A1:A40000-39000))),"
    "ERROR.TYPE(FILTER(A1:A40000,IF(A1:A40000=20000,NA(),1/(A1:A40000-39000)))))",
    "=J$1=7" },
  { "=RANK(C2,C$2:C$40000)+COUNTIF(C$1:C1,C2)-(C$1=C2)", "=SORT(A2:C40000,3,-1)",
    "=INDEX(J:J,F2)=A2" },
  { "=RANK(C2,C$2:C$40000,1)+COUNTIFS(C$2:C$40000,C2,A$2:A$40000,\">\"&A2)",
    "=SORTBY(A2:A40000,C2:C40000,1,A2:A40000,-1)", "=INDEX(J:J,F2)=A2" },
  { "=SUM(F1,1*(XMATCH(B2&\"|\"&C2,H$2:H$40000)=ROW()-1))", "=UNIQUE(B2:C40000)",
    "=IF(F2>N(F1),INDEX(K:K,F2)=C2,COUNT(K:K)=F$40000)" },
  { "=SUM(F1,1*(COUNTIF(H$2:H$40000,H2)=1))",
    "=UNIQUE(HSTACK(B2:B40000,E2:E40000,B2:B40000,E2:E40000,E2:E40000,E2:E40000,E2:E40000,"
    "E2:E40000,C2:C40000),,TRUE)",
    "=IF(F2>N(F1),INDEX(R:R,F2)=C2,COUNT(R:R)=F$40000)" },
  { "=SUM(F1,1*(XMATCH(H2,H$2:H$40000)=ROW()-1))", "=UNIQUE(H2:H40000)",
    "=IF(F2>N(F1),EXACT(INDEX(J:J,F2),H2),COUNTA(J:J)=F$40000)" },
  { "=SUM(F1,1*(XMATCH(B2&\"|\",B$2:B$40000&\"|\")=ROW()-1))",
    "=UNIQUE(IF(A2:A40000=20001,\"pear\",IF(B2:B40000=\"\",\"\",B2:B40000)))",
    "=IF(F2>N(F1),EXACT(INDEX(J:J,F2),B2),COUNTA(J:J)=F$40000)" },
  { "=IF(D2,1,0)", "=GROUPBY(C2:C40000,A2:A40000,SUM,0,1,1,D2:D40000)",
    "=AND(INDEX(K:K,C2+51)=SUMIFS(A:A,C:C,C2,F:F,1),K$101=SUMIFS(A:A,F:F,1))" },
  { "=MOD(A2,20000)", "=GROUPBY(F2:F40000,C2:C40000,MAX,0,0)",
    "=INDEX(K:K,F2+1)=MAXIFS(C:C,F:F,F2)" },
  { "=0", "=VSTACK(A1:C20000,A20001:B40000)",
    "=AND(J2=A2,IF(A2>20000,ISNA(L2),L2=C2),K2=IF(B2=\"\",0,B2))" },
  { "=0", "=HSTACK(C1:C30000,TRANSPOSE(TRANSPOSE(A1:A9000)),A1:A40000)",
    "=AND(IF(A2>30000,ISNA(J2),J2=C2),IF(A2>9000,ISNA(K2),K2=A2),L2=A2)" },
  { "=MATCH(H2,H$2:H$40000,0)", "=MATCH(H2:H40000,H2:H40000,0)", "=J1=F2" },
  { "=SUMIF(B$2:B$40000,B2,C$2:C$40000)", "=SUMIF(B2:B40000,B2:B40000,C2:C40000)", "=J1=F2" },
  { "=COUNTIF(C$2:C$40000,C2)", "=MODE(C2:C40000)", "=J$1=INDEX(C:C,MATCH(MAX(F:F),F:F,0))" },
  { "=COUNTIF(H$2:H$40000,H2)", "=MODE(MATCH(H2:H40000,H2:H40000,0))",
    "=J$1+1=MATCH(MAX(F:F),F:F,0)" },
  { "=IF(A2=5,\"\",MOD(A2,39000))", "=MODE(E1:E77,F5:F3000,0.5,F3001:F40000)", "=J$1=6" },
  { "=IF(A2=30000,NA(),IF(A2>30000,1/0,C2))", "=MODE(F2:F40000)", "=ISNA(J$1)" },
  { "=IF(A2<39990,MOD(A2,35000),-1)", "=0", "=IF(A2<39980,TRUE,MODE(F$2:F2)=IF(A2<39992,2,-1))" },
};

static void
test_property (gconstpointer data)
{
  const Property *property = data;
  g_autoptr (WsSheet) sheet = make_data ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (3);

  sheet_set (&sheet, "F2:F40000", property->helper);
  sheet_set (&sheet, "G2:G40000", property->check);
  sheet_set (&sheet, "H2:H40000", "=B2&\"|\"&C2");
  sheet_set (&sheet, "J1", property->array);
  sheet_set (&sheet, "I1", "=COUNTIF(G:G,TRUE)");
  for (int n_edits = 0; n_edits < 2; n_edits++) {
    g_autoptr (WsResults) results = calculate_with (calculator, sheet, NULL);

    g_assert_cmpfloat (number_at (results, 8, 0), ==, N_ROWS - 1);
    sheet_set (&sheet, "C16380:D16390", "1");
  }
}

/* Against the same call for each parameter alone. */
static void
test_arrays_of_parameters (void)
{
  static const char *const calls[][2] = {
    { "LARGE(F1:F40000,", "A1:A60" },
    { "SMALL(B1:C40000,", "A1:A60*70-100" },
    { "LARGE(F:F*2,", "IF(A1:A60=7,\"x\",1/(A1:A60-9)+A1:A60)" },
    { "PERCENTILE(F1:F40000,", "0.5+A1:A60/999" },
    { "PERCENTILE.EXC(F1:F40000,", "IF(A1:A60<4,A1:A60/4,2)" },
    { "SMALL(F1:F40000,", "A1:A60*700" },
    { "SMALL(1/C1:C40000,", "A1:A60" },
    { "LARGE(B1:B40000&\"\",", "A1:A60" },
  };
  g_autoptr (WsSheet) sheet = make_data ();

  sheet_set (&sheet, "F1:F40000", "=IF(C1=3,B1,SIN(A1))");
  sheet_set (&sheet, "K1", "=QUARTILE(F1:F40000,{1,2,3})");
  sheet_set (&sheet, "K2:M2", "=QUARTILE($F:$F,COLUMN()-10)");
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++) {
    g_autofree char *parameters = g_strconcat ("=", calls[i][1], NULL);
    g_autofree char *together = g_strconcat ("=", calls[i][0], "G1:G60)", NULL);
    g_autoptr (GString) alone = g_string_new (calls[i][0]);
    g_autoptr (WsResults) results = NULL;
    const WsCells *cells;

    g_string_replace (alone, "1:", "$1:", 0);
    g_string_replace (alone, "40000", "$40000", 0);
    g_string_append (g_string_prepend_c (alone, '='), "G1)");
    sheet_set (&sheet, "G1", parameters);
    sheet_set (&sheet, "H1", together);
    sheet_set (&sheet, "I1:I60", alone->str);
    results = calculate (sheet, NULL);
    cells = ws_results_get_cells (results);
    for (WsRow row = 0; row < 60; row++)
      g_assert_cmphex (ws_cells_get (cells, 7, row), ==, ws_cells_get (cells, 8, row));
    for (int column = 10; column < 13; column++)
      g_assert_cmpfloat (number_at (results, column, 0), ==, number_at (results, column, 1));
  }
}

/* Thue and Morse's two strings have the same hash under any polynomial. */
static void
test_clashing_hashes (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (WsSheet) sheet = NULL;
  g_autoptr (WsResults) results = NULL;

  for (const char *letters = "abbaBA"; *letters != '\0'; letters += 2) {
    for (guint i = 0; i < 2048; i++)
      g_string_append_c (csv, letters[__builtin_parity (i)]);
    g_string_append_c (csv, '\n');
  }
  sheet = sheet_from_csv (csv->str);
  sheet_set (&sheet, "A4:A9000", "pear");
  sheet_set (&sheet, "B1", "=ROWS(UNIQUE(A1:A9000))");
  results = calculate (sheet, NULL);
  g_assert_cmpfloat (number_at (results, 1, 0), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++) {
    g_autofree char *path = g_strdup_printf ("/large-arrays/%zu", i);

    g_test_add_data_func (path, &properties[i], test_property);
  }
  g_test_add_func ("/large-arrays/clashing-hashes", test_clashing_hashes);
  g_test_add_func ("/large-arrays/arrays-of-parameters", test_arrays_of_parameters);
  return g_test_run ();
}
