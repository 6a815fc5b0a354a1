/* Distributions and tests on samples. Long values are from mpmath, and the others have closed
 * forms. */

#include "fixture.h"
#include "calc/results.h"
#include "opencl/crash-guard.h"

static void
test_normal (void)
{
  static const Case cases[] = {
    { "=NORM.S.INV(1e-300)", "-37.047096299361201" },
    { "=NORM.S.INV(1e-12)", "-7.0344838253011321" },
    { "=NORM.S.INV(1e-10)", "-6.3613409024040566" },
    { "=NORM.S.INV(0.066)", "-1.5062617232782443" },
    { "=NORM.S.INV(0.068)", "-1.4908533552466607" },
    { "=NORM.S.INV(0.5000000001)", "2.5066284820303539e-10" },
    { "=NORM.S.INV(0.999999999)", "5.9978070196016375" },
    { "=NORM.INV(0.3,10,4)", "7.9023979491678364" },
    { "=NORM.DIST(-3,1,2,FALSE)", "0.026995483256594024" },
    { "=NORM.S.DIST(-6,TRUE)", "9.8658764503769809e-10" },
    { "=PHI(37)", "2.1200065515246056e-298" },
    { "=GAUSS(1e-20)", "3.9894228040143269e-21" },
    { "=LOGNORM.DIST(3,1,0.5,FALSE)", "0.26083887270192596" },
    { "=LOGNORM.INV(0.01,1,0.5)", "0.84944342590575972" },
    { "=CONFIDENCE(1e-20,3,9)", "9.3360448492340602" },
    { "=NORM.S.INV(0.5)", "0" },
    { "=PHI(1E308)", "0" },
    { "=NORM.S.INV(0)", "#NUM!" },
    { "=NORM.S.INV(1)", "#NUM!" },
    { "=NORM.INV(0.5,0,0)", "#NUM!" },
    { "=NORM.DIST(0,0,-1,TRUE)", "#NUM!" },
    { "=LOGNORM.DIST(0,0,1,TRUE)", "#NUM!" },
    { "=STANDARDIZE(1,1,0)", "#NUM!" },
    { "=CONFIDENCE(1,1,1)", "#NUM!" },
    { "=CONFIDENCE(0.5,1,0.9)", "#NUM!" },
    { "=FISHER(-1)", "#NUM!" },
  };

  assert_cases ("", cases, G_N_ELEMENTS (cases), 1e-14);
}

static void
test_closed_forms (void)
{
  static const Case cases[] = {
    { "=BETA.DIST(0.5,2,3,TRUE)", "0.6875" },
    { "=BETA.DIST(3,2,3,FALSE,2,4)", "0.75" },
    { "=BETA.INV(0.25,2,1,10,20)", "15" },
    { "=BETA.DIST(0,1,4,FALSE)", "4" },
    { "=BETA.DIST(1,3,2,FALSE)", "0" },
    { "=CHISQ.DIST(0,2,FALSE)", "0.5" },
    { "=CHISQ.DIST.RT(0,3)", "1" },
    { "=CHISQ.INV.RT(EXP(-2),2)", "4" },
    { "=CHISQ.INV(0,2)", "0" },
    { "=F.DIST(3,2,2,TRUE)", "0.75" },
    { "=F.DIST(1,2,2.9,FALSE)", "0.25" },
    { "=F.INV.RT(0.1,2,2)", "9" },
    { "=F.INV.RT(1,2,2)", "0" },
    { "=T.DIST(1,1,TRUE)", "0.75" },
    { "=T.DIST(0,1,FALSE)*PI()", "1" },
    { "=T.DIST(0,7,TRUE)", "0.5" },
    { "=T.INV(0.25,1)", "-1" },
    { "=T.INV(0.5,9)", "0" },
    { "=TDIST(1,1,1)", "0.25" },
    { "=BINOM.DIST(2,4,0.5,FALSE)", "0.375" },
    { "=BINOM.DIST(0,5,0,FALSE)", "1" },
    { "=BINOM.DIST(4,5,1,TRUE)", "0" },
    { "=BINOM.DIST.RANGE(4,0.5,3)", "0.25" },
    { "=NEGBINOMDIST(1,2,0.5)", "0.25" },
    { "=HYPGEOMDIST(1,2,2,5)", "0.6" },
    { "=HYPGEOMDIST(2,5,2,5)", "1" },
    { "=POISSON.DIST(0,0,FALSE)", "1" },
    { "=GAMMA.DIST(1E308,2,1E-300,TRUE)", "1" },
    { "=WEIBULL.DIST(0,1,4,FALSE)", "0.25" },
    { "=WEIBULL.DIST(1E300,1E300,1,FALSE)", "0" },
  };

  assert_cases ("", cases, G_N_ELEMENTS (cases), 1e-15);
}

static void
test_tails (void)
{
  static const Case cases[] = {
    { "=BETA.DIST(1e-100,2.5,3,TRUE)", "7.8750000000000007e-250" },
    { "=BETA.DIST(1e-200,2,3,FALSE)", "1.2e-199" },
    { "=BETA.INV(1e-200,3,0.5)", "3.1748021039363988e-67" },
    { "=BETA.INV(0.999,0.05,30)", "0.088502873143612576" },
    { "=GAMMA.DIST(1e-8,0.01,1,TRUE)", "0.83651025468523332" },
    { "=GAMMA.DIST(600,2.5,1,FALSE)", "2.9302288090943477e-257" },
    { "=GAMMA.INV(1e-30,0.3,2)", "1.3945398192818609e-100" },
    { "=CHISQ.DIST.RT(1300,3)", "1.4717437106980104e-281" },
    { "=CHISQ.INV.RT(1e-300,1)", "1373.8726312223941" },
    { "=F.DIST.RT(1e12,5,40)", "8.4942845472232385e-221" },
    { "=F.INV(1e-25,3,7)", "1.6267128459536438e-17" },
    { "=F.INV.RT(1e-25,3,7)", "41275975.237307273" },
    { "=T.DIST(-1e100,1,TRUE)", "3.183098861837907e-101" },
    { "=T.DIST.2T(30,200)", "5.7241612088278517e-76" },
    { "=T.INV(1e-100,2)", "-7.0710678118654751e+49" },
    { "=T.INV(0.5000000001,4)", "2.666666887307656e-10" },
    { "=BINOM.DIST(3,1000,0.5,TRUE)", "1.5554471507014885e-293" },
    { "=BINOM.DIST.RANGE(1000,0.5,900,950)", "6.7017177900062962e-162" },
    { "=POISSON.DIST(2,500,TRUE)", "8.9414146362243808e-213" },
    { "=EXPON.DIST(1e-20,3,TRUE)", "2.9999999999999997e-20" },
    { "=WEIBULL.DIST(1e-5,4,2,TRUE)", "6.2500000000000025e-22" },
    { "=WEIBULL.DIST(10,3,2,FALSE)", "1.9374077373141978e-53" },
  };

  assert_cases ("", cases, G_N_ELEMENTS (cases), 1e-13);
}

static void
test_large_parameters (void)
{
  static const Case cases[] = {
    { "=GAMMA.DIST(499,500,1,TRUE)", "0.48809697540842578" },
    { "=GAMMA.DIST(499,501,1,TRUE)", "0.47027656068688867" },
    { "=GAMMA.DIST(1e12,1e12,1,TRUE)", "0.50000013298076018" },
    { "=GAMMA.DIST(999996000000,1e12,1,TRUE)", "3.167057268703202e-05" },
    { "=GAMMA.INV(0.3,1e12,1)", "999999475599.24561" },
    { "=CHISQ.DIST.RT(10000100000,1e10)", "0.23974932877221991" },
    { "=BETA.DIST(0.2500001,1e12,3e12,TRUE)", "0.67791644294969122" },
    { "=BETA.DIST(2e-12,2,1e12,TRUE)", "0.59399415029097391" },
    { "=BETA.INV(0.01,1e9,2e9)", "0.33331331148213622" },
    { "=F.DIST(1.0001,1e9,1e8,TRUE)", "0.74988137792501774" },
    { "=F.INV.RT(0.05,3,1e10)", "2.6049093019713139" },
    { "=T.DIST(-2,1e10,TRUE)", "0.02275013196167695" },
    { "=T.DIST(2,1e10,FALSE)", "0.05399096652263647" },
    { "=T.INV.2T(0.05,1e10)", "1.9599639847772814" },
    { "=BINOM.DIST(5e11,1e12,0.5,FALSE)", "7.9788456080266591e-07" },
    { "=BINOM.DIST(300010000,1e9,0.3,TRUE)", "0.75493512566739973" },
    { "=POISSON.DIST(1e9,1e9,FALSE)", "1.2615662609049494e-05" },
    { "=POISSON.DIST(1e9,1e9,TRUE)", "0.50000841044173894" },
    { "=NEGBINOMDIST(3e6,1e6,0.25)", "0.00011516470609363095" },
    { "=HYPGEOMDIST(1e5,1e6,1e8,1e9)", "0.0013304718831852094" },
  };

  assert_cases ("", cases, G_N_ELEMENTS (cases), 1e-14);
}

static void
test_binomial_quantiles (void)
{
  static const Case cases[] = {
    { "=BINOM.INV(1,0.5,0.5)", "0" },
    { "=BINOM.INV(3,0.5,0.125)", "0" },
    { "=BINOM.INV(3,0.5,0.126)", "1" },
    { "=BINOM.INV(1000001,0.5,0.5)", "500000" },
    { "=BINOM.INV(40,0.3,BINOM.DIST(17,40,0.3,TRUE))", "17" },
    { "=BINOM.INV(1e12,0.3,0.01)", "299998933934" },
    { "=BINOM.INV(1e9,1e-9,0.999999)", "9" },
    { "=BINOM.INV(5000,0.999,1e-200)", "4825" },
  };

  assert_cases ("", cases, G_N_ELEMENTS (cases), 0);
}

static void
test_refusals (void)
{
  static const Case cases[] = {
    { "=BETA.DIST(1.1,1,1,TRUE)", "#NUM!" },
    { "=BETA.DIST(0.5,0,1,TRUE)", "#NUM!" },
    { "=BETA.DIST(1,1,1,TRUE,1,1)", "#NUM!" },
    { "=BETA.DIST(0,0.5,1,FALSE)", "#NUM!" },
    { "=BETA.INV(0,1,1)", "#NUM!" },
    { "=GAMMA.DIST(1,1E100,1,TRUE)", "#NUM!" },
    { "=GAMMA.INV(1,2,3)", "#NUM!" },
    { "=CHISQ.DIST(1,0.9,TRUE)", "#NUM!" },
    { "=CHISQ.DIST.RT(-1,1)", "#NUM!" },
    { "=CHISQ.INV.RT(0,1)", "#NUM!" },
    { "=CHISQ.INV(0.5,2E10)", "#NUM!" },
    { "=F.DIST(-1,1,1,FALSE)", "#NUM!" },
    { "=F.INV(1,1,1)", "#NUM!" },
    { "=T.DIST(1,0,TRUE)", "#NUM!" },
    { "=T.DIST.2T(-1,1)", "#NUM!" },
    { "=TDIST(1,1,3)", "#NUM!" },
    { "=T.INV(1,1)", "#NUM!" },
    { "=T.INV(-0.1,1)", "#NUM!" },
    { "=T.INV.2T(1.1,1)", "#NUM!" },
    { "=BINOM.DIST(5,4,0.5,TRUE)", "#NUM!" },
    { "=BINOM.DIST(-1,4,0.5,TRUE)", "#NUM!" },
    { "=BINOM.DIST.RANGE(4,0.5,3,2)", "#NUM!" },
    { "=BINOM.INV(1E300,0.5,0.5)", "#NUM!" },
    { "=NEGBINOMDIST(1,0,0.5)", "#NUM!" },
    { "=HYPGEOMDIST(3,2,4,9)", "#NUM!" },
    { "=POISSON.DIST(-1,1,TRUE)", "#NUM!" },
    { "=EXPON.DIST(1,0,TRUE)", "#NUM!" },
    { "=WEIBULL.DIST(-1,1,1,TRUE)", "#NUM!" },
    { "=BINOM.DIST.RANGE(4,NA(),1,1/0)", "#N/A" },
  };

  assert_cases ("", cases, G_N_ELEMENTS (cases), 0);
}

static void
test_samples (void)
{
  static const Case cases[] = {
    { "=AVEDEV(A:A)", "2.3333333333333335" },
    { "=AVEDEV(C1:C3)", "0.44444444444444442" },
    { "=AVEDEV(A1:A2,TRUE,\"8\")", "2" },
    { "=TTEST(A1:A8,B1:B8,2,1)", "0.34980124821049619" },
    { "=TTEST(A1:A8,B1:B4,1,2)", "0.24579236552945824" },
    { "=TTEST(A1:A8,B1:B4,2,3)", "0.57984500149877194" },
    { "=FTEST(A1:A8,B1:B4)", "0.066754011843362659" },
    { "=FTEST(B1:B4,A1:A8)", "0.066754011843362659" },
    { "=ZTEST(A1:A8,4)", "0.20966825979188647" },
    { "=ZTEST(A1:A8,6,2)", "0.88966431904007659" },
    { "=TTEST(A1:A3,B1:B4,1,1)", "#N/A" },
    { "=TTEST(A1:A3,A1:A3,1,1)", "#DIV/0!" },
    { "=TTEST(A1:A3,B1:B3,3,1)", "#NUM!" },
    { "=TTEST(A1:A3,B1:B3,1,4)", "#NUM!" },
    { "=FTEST(A1,B1:B3)", "#DIV/0!" },
    { "=FTEST(A1:A3,C1:C4)", "#N/A" },
    { "=ZTEST(E1:E3,1)", "#N/A" },
    { "=ZTEST(A1,1)", "#DIV/0!" },
    { "=ZTEST(A1:A3,1,0)", "#NUM!" },
    { "=AVEDEV(E1:E3)", "#NUM!" },
  };

  assert_cases ("3,6,1e15\n4,19,1e15\n5,3,999999999999999\n8,2,#N/A\n9,14\n1,4\npear,7\nTRUE,\n",
                cases, G_N_ELEMENTS (cases), 1e-14);
}

/* Over shapes from 1 to 2^40, so that each method and loop is reached. */
static void
test_device (void)
{
  static const char *const formulas[] = {
    "=NORM.S.INV(A1^9)",
    "=BETA.INV(A1,B1,3*B1)",
    "=BETA.DIST(D1,B1,3*B1,TRUE)",
    "=GAMMA.DIST(B1+A1,B1,1,FALSE)",
    "=T.INV(A1^9,B1)",
    "=BINOM.INV(B1,0.3,A1)",
    "=BESSELJ(60*A1,MOD(B1,53))",
  };
  g_autoptr (WsSheet) sheet = sheet_from_csv ("0.99,1\n");
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsResults) expected = NULL;
  g_autoptr (WsResults) actual = NULL;

  sheet_set (&sheet, "A2:A41", "=A1-0.024");
  sheet_set (&sheet, "B2:B41", "=B1*2");
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++) {
    g_autofree char *range = g_strdup_printf ("%c1:%c41", 'C' + i, 'C' + i);

    sheet_set (&sheet, range, formulas[i]);
  }
  expected = calculate (sheet, NULL);
  actual = calculate (sheet, device);

  assert_same_results (expected, actual);
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++) {
    char cell[] = { (char) ('C' + i), '9', 0 };

    g_assert_cmpint (run_at (actual, cell)->placement, ==, WS_ON_DEVICE);
  }
  for (WsRow row = 0; row < 41; row++)
    g_assert_cmpfloat_with_epsilon (number_at (actual, 4, row), number_at (actual, 0, row), 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/distributions/normal", test_normal);
  g_test_add_func ("/distributions/closed-forms", test_closed_forms);
  g_test_add_func ("/distributions/tails", test_tails);
  g_test_add_func ("/distributions/large-parameters", test_large_parameters);
  g_test_add_func ("/distributions/binomial-quantiles", test_binomial_quantiles);
  g_test_add_func ("/distributions/refusals", test_refusals);
  g_test_add_func ("/distributions/samples", test_samples);
  g_test_add_func ("/distributions/device", test_device);
  ws_crash_guard_exit (g_test_run ());
}
