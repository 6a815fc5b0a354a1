/* Excel's answers, as its documentation gives them. */

#include "fixture.h"

/* A: numbers. B: one of each type. C and D: a table. */
static const char cells[] = "1,,pear,10\n"
                            "2,'5,Apple,20\n"
                            "3,TRUE,plum,30\n"
                            "4,word,pear,40\n"
                            "5,',5,50\n"
                            "6,#N/A,'5,60\n";

#define ASSERT_CASES(cases) assert_cases (cells, cases, G_N_ELEMENTS (cases), 0)

static void
test_arithmetic (void)
{
  static const Case cases[] = {
    { "=-2^2", "4" },
    { "=2^3^2", "64" },
    { "=0^0", "#NUM!" },
    { "=0^-1", "#DIV/0!" },
    { "=(-8)^(1/3)", "-2" },
    { "=(-8)^0.5", "#NUM!" },
    { "=(-2)^3", "-8" },
    { "=1E308*10", "#NUM!" },
    { "=1/0", "#DIV/0!" },
    { "=50%", "0.5" },
    { "=B1", "0" },
    { "=B1+1", "1" },
    { "=B2*2", "10" },
    { "=B3+B3", "2" },
    { "=B4+1", "#VALUE!" },
    { "=B5+1", "#VALUE!" },
    { "=+B4", "word" },
    { "=-B1", "0" },
    { "=B6+1/0", "#N/A" },
    { "=1/0+B6", "#DIV/0!" },
    { "=0.5-0.4-0.1", "0" },
    { "=(0.5-0.4-0.1)", "-2.77555756156289E-17" },
    { "=Z99+1", "1" },
    { "=999999999999999-999999999999998", "1" },
    { "=1&B1&B3", "1TRUE" },
    { "=1/3&\"\"", "0.333333333333333" },
    { "=NOSUCH(1)", "#NAME?" },
    { "=nothing", "#NAME?" },
    { "=SQRT(-1)", "#NUM!" },
    { "=LN(0)", "#NUM!" },
  };

  ASSERT_CASES (cases);
}

static void
test_comparison (void)
{
  static const Case cases[] = {
    { "=0.1+0.2=0.3", "TRUE" },
    { "=999999999999999=999999999999998", "FALSE" },
    { "=\"ÉCOLE\"=\"e\u0301cole\"", "TRUE" },
    { "=\"é\"=\"e\"", "FALSE" },
    { "=\"é\"<\"f\"", "TRUE" },
    { "=C2<C1", "TRUE" },
    { "=\"a\">=\"A\"", "TRUE" },
    { "=B2=5", "FALSE" },
    { "=B2>1E99", "TRUE" },
    { "=FALSE>\"z\"", "TRUE" },
    { "=B1=0", "TRUE" },
    { "=B1=\"\"", "TRUE" },
    { "=B1=FALSE", "TRUE" },
    { "=B1=B5", "TRUE" },
    { "=B1<\"a\"", "TRUE" },
    { "=B1>-1", "TRUE" },
    { "=B5=0", "FALSE" },
    { "=B6=B6", "#N/A" },
  };

  ASSERT_CASES (cases);
}

static void
test_conditions (void)
{
  static const Case cases[] = {
    { "=IF(A1,2,1/0)", "2" },         { "=IF(B1,1)", "FALSE" },     { "=IF(TRUE,B1)", "0" },
    { "=IF(B4,1,2)", "#VALUE!" },     { "=IF(\"true\",1,2)", "1" }, { "=IF(B6,1,2)", "#N/A" },
    { "=IFERROR(B6,\"x\")", "x" },    { "=AND(B1:B5)", "TRUE" },    { "=AND(\"word\",1)", "TRUE" },
    { "=AND(\"false\",1)", "FALSE" }, { "=AND(B4:B5)", "#VALUE!" }, { "=OR(0,B1:B6)", "#N/A" },
  };

  ASSERT_CASES (cases);
}

static void
test_aggregates (void)
{
  static const Case cases[] = {
    { "=SUM(A1:B5)", "15" },
    { "=SUM(B2)", "0" },
    { "=SUM(\"5\",TRUE)", "6" },
    { "=SUM(\"word\")", "#VALUE!" },
    { "=SUM(A:B)", "#N/A" },
    { "=SUM(A:A)", "21" },
    { "=SUM(2:2)", "22" },
    { "=SUM((A1,A3:A4))", "8" },
    { "=SUM(A1:D2 A2:A6)", "2" },
    { "=SUM(A1:A2 D1:D2)", "#NULL!" },
    { "=SUM(A1:A2:A4)", "10" },
    { "=SUM({1,2;3,\"4\"})", "6" },
    { "=AVERAGE(B1:B5)", "#DIV/0!" },
    { "=AVERAGE(2,)", "1" },
    { "=MAX(B1:B5)", "0" },
    { "=MAX(-3,B1)", "-3" },
    { "=COUNT(A1:B6)", "6" },
    { "=COUNTA(B:B)", "5" },
    { "=STDEV(A1)", "#DIV/0!" },
    { "=STDEVP(A1)", "0" },
    { "=VAR(1E9+1,1E9+2,1E9+3)", "1" },
  };

  ASSERT_CASES (cases);
}

static void
test_criteria (void)
{
  static const Case cases[] = {
    { "=COUNTIF(C1:C6,\"PEAR\")", "2" },      { "=COUNTIF(C1:C6,5)", "2" },
    { "=COUNTIF(C1:C6,\"<>5\")", "5" },       { "=COUNTIF(C1:C6,\"p*\")", "3" },
    { "=COUNTIF(C1:C6,\"?l?m\")", "1" },      { "=COUNTIF(C1:C6,\">b\")", "3" },
    { "=COUNTIF(A1:A6,\">=\"&A4)", "3" },     { "=COUNTIF(B1:B6,\"\")", "2" },
    { "=COUNTIF(B1:B6,\"=\")", "1" },         { "=COUNTIF(B1:B6,\"<>\")", "5" },
    { "=COUNTIF(B1:B6,\"true\")", "1" },      { "=COUNTIF(B1:B6,B6)", "1" },
    { "=COUNTIF(A:A,\"\")", "1048570" },      { "=COUNTIF(A1:A6,B1)", "0" },
    { "=COUNTIF(B1:B6,\">=\"&B1)", "0" },     { "=SUMIF(C1:C6,\"pear\",D1)", "50" },
    { "=SUMIF(A1:A6,\">4\")", "11" },         { "=SUMIFS(D1:D6,C1:C6,C1,A1:A6,\">1\")", "40" },
    { "=SUMIFS(D1:D6,C1:C5,C1)", "#VALUE!" }, { "=AVERAGEIF(C1:C6,\"fig\",D1:D6)", "#DIV/0!" },
  };

  ASSERT_CASES (cases);
}

static void
test_lookups (void)
{
  static const Case cases[] = {
    { "=VLOOKUP(\"PEAR\",C1:D6,2,FALSE)", "10" },
    { "=VLOOKUP(\"pl*\",C1:D6,2,FALSE)", "30" },
    { "=VLOOKUP(\"5\",C1:D6,2,FALSE)", "60" },
    { "=VLOOKUP(\"fig\",C1:D6,2,FALSE)", "#N/A" },
    { "=VLOOKUP(3.5,A:D,4)", "30" },
    { "=VLOOKUP(0,A:D,4)", "#N/A" },
    { "=VLOOKUP(1,A:D,5)", "#REF!" },
    { "=VLOOKUP(1,A:D,0)", "#VALUE!" },
    { "=VLOOKUP(1,A:D,2)", "0" },
    { "=MATCH(B1,B1:B6,0)", "#N/A" },
    { "=MATCH(20,A2:D2,0)", "4" },
    { "=XLOOKUP(\"pear\",C1:C6,D1:D6,,0,-1)", "40" },
    { "=XLOOKUP(\"fig\",C1:C6,D1:D6,\"none\")", "none" },
    { "=XLOOKUP(25,D1:D6,A1:A6,,1)", "3" },
    { "=XLOOKUP(25,D1:D6,A1:A6,,-1)", "2" },
    { "=INDEX(A1:D6,7,1)", "#REF!" },
    { "=RANK(20,D1:D6,1)", "2" },
    { "=RANK(25,D1:D6)", "#N/A" },
  };

  ASSERT_CASES (cases);
}

static void
test_text_and_dates (void)
{
  static const Case cases[] = {
    { "=LEFT(\"añb\",2)", "añ" },
    { "=LEFT(12345,1E99)", "12345" },
    { "=LEFT(B4,-1)", "#VALUE!" },
    { "=FIND(\"b\",\"añb\")", "3" },
    { "=FIND(\"W\",B4)", "#VALUE!" },
    { "=FIND(\"\",B4,5)", "5" },
    { "=LEN(B1)", "0" },
    { "=LEN(B6)", "#N/A" },
    { "=UPPER(\"straße\")", "STRAßE" },
    { "=YEAR(0)", "1900" },
    { "=MONTH(59)&DAY(59)", "228" },
    { "=MONTH(60)&DAY(60)", "229" },
    { "=MONTH(61)&DAY(61)", "31" },
    { "=YEAR(2958465)", "9999" },
    { "=YEAR(2958466)", "#NUM!" },
    { "=YEAR(-1)", "#NUM!" },
  };

  ASSERT_CASES (cases);
}

static void
test_calendar (void)
{
  const int first_serial = 61, n_days = 150000;
  g_autoptr (WsSheet) sheet = sheet_from_csv ("61\n");
  g_autoptr (WsResults) results = NULL;
  g_autoptr (GDate) date = g_date_new_dmy (1, G_DATE_MARCH, 1900);

  sheet_set (&sheet, "A2:A150000", "=A1+1");
  sheet_set (&sheet, "B1:B150000", "=YEAR(A1)*10000+MONTH(A1)*100+DAY(A1)");
  results = calculate (sheet, NULL);
  for (WsRow row = 0; row < n_days; row++, g_date_add_days (date, 1)) {
    g_assert_cmpfloat (number_at (results, 0, row), ==, first_serial + row);
    g_assert_cmpfloat (number_at (results, 1, row), ==,
                       g_date_get_year (date) * 10000 + g_date_get_month (date) * 100 +
                           g_date_get_day (date));
  }
}

static void
test_examples (void)
{
  const WsFunctionInfo *info;

  for (guint i = 0; (info = ws_catalog_get (i)) != NULL; i++) {
    g_assert_nonnull (strstr (info->example, info->name));
    assert_cases ("apple,1\npear,2\nplum,3\npear,4\n",
                  &(Case){ info->example, info->example_result }, 1, 1e-14);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/semantics/arithmetic", test_arithmetic);
  g_test_add_func ("/semantics/comparison", test_comparison);
  g_test_add_func ("/semantics/conditions", test_conditions);
  g_test_add_func ("/semantics/aggregates", test_aggregates);
  g_test_add_func ("/semantics/criteria", test_criteria);
  g_test_add_func ("/semantics/lookups", test_lookups);
  g_test_add_func ("/semantics/text-and-dates", test_text_and_dates);
  g_test_add_func ("/semantics/calendar", test_calendar);
  g_test_add_func ("/semantics/examples", test_examples);
  return g_test_run ();
}
