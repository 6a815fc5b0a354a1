/* Date functions: against GLib's calendar, a walk over the days, and cases worked by hand. */

#include "fixture.h"
#include "calc/results.h"
#include "opencl/crash-guard.h"

#define N_ROWS 1500

static GDate
date_of (int serial)
{
  GDate date = { 0 };

  g_date_set_dmy (&date, 30, G_DATE_DECEMBER, 1899);
  g_date_add_days (&date, serial);
  return date;
}

static int
serial_of (GDate date)
{
  GDate origin = date_of (0);

  return g_date_days_between (&origin, &date);
}

/* Column A has dates up to `last`, and B small numbers of either sign. The formulas follow. */
static WsResults *
calculate_random (int first, int last, const char *const *formulas)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1900);
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (WsSheet) sheet = NULL;

  for (int row = 0; row < N_ROWS; row++) {
    g_string_append_printf (csv, "%d,", g_rand_int_range (random, first, last));
    g_string_append_printf (csv, "%d\n", g_rand_int_range (random, -40, 41));
  }
  sheet = sheet_from_csv (csv->str);
  for (int i = 0; formulas[i] != NULL; i++) {
    g_autofree char *range = g_strdup_printf ("%c1:%c%d", 'C' + i, 'C' + i, N_ROWS);

    sheet_set (&sheet, range, formulas[i]);
  }
  return calculate (sheet, NULL);
}

static void
test_calendar (void)
{
  const char *const formulas[] = { "=DATE(YEAR(A1),MONTH(A1),DAY(A1))",
                                   "=WEEKDAY(A1,2)",
                                   "=ISOWEEKNUM(A1)",
                                   "=EDATE(A1,B1)",
                                   "=EOMONTH(A1,B1)",
                                   NULL };
  g_autoptr (WsResults) results = calculate_random (2000, 2950000, formulas);

  for (WsRow row = 0; row < N_ROWS; row++) {
    GDate date = date_of ((int) number_at (results, 0, row));
    int months = (int) number_at (results, 1, row);

    g_assert_cmpfloat (number_at (results, 2, row), ==, serial_of (date));
    g_assert_cmpfloat (number_at (results, 3, row), ==, g_date_get_weekday (&date));
    g_assert_cmpfloat (number_at (results, 4, row), ==, g_date_get_iso8601_week_of_year (&date));
    (months < 0 ? g_date_subtract_months : g_date_add_months) (&date, ABS (months));
    g_assert_cmpfloat (number_at (results, 5, row), ==, serial_of (date));
    g_date_set_day (&date,
                    g_date_get_days_in_month (g_date_get_month (&date), g_date_get_year (&date)));
    g_assert_cmpfloat (number_at (results, 6, row), ==, serial_of (date));
  }
}

/* The holidays are the dates in some rows of column A. */
static gboolean
is_workday (WsResults *results, WsRows holidays, int serial)
{
  GDate date = date_of (serial);

  for (WsRow row = holidays.first; row < holidays.end; row++) {
    if (number_at (results, 0, row) == serial)
      return FALSE;
  }
  return g_date_get_weekday (&date) < G_DATE_SATURDAY;
}

static int
walk_workdays (WsResults *results, WsRows holidays, int serial, int days)
{
  for (int left = ABS (days); left > 0; left -= is_workday (results, holidays, serial))
    serial += days < 0 ? -1 : 1;
  return serial;
}

static void
test_workdays (void)
{
  const char *const formulas[] = { "=WORKDAY(A1,B1,$A$1:$A$60)", "=WORKDAY(A1,B1,A2:A21)",
                                   "=NETWORKDAYS(A1,A1+B1,$A$1:$A$60)", NULL };
  g_autoptr (WsResults) results = calculate_random (45000, 45120, formulas);
  const WsRows fixed = { 0, 60 };

  for (WsRow row = 0; row < N_ROWS - 20; row++) {
    int start = (int) number_at (results, 0, row), days = (int) number_at (results, 1, row);
    int count = 0;

    g_assert_cmpfloat (number_at (results, 2, row), ==,
                       walk_workdays (results, fixed, start, days));
    g_assert_cmpfloat (number_at (results, 3, row), ==,
                       walk_workdays (results, (WsRows){ row + 1, row + 21 }, start, days));
    for (int day = MIN (days, 0); day <= MAX (days, 0); day++)
      count += is_workday (results, fixed, start + day);
    g_assert_cmpfloat (number_at (results, 4, row), ==, days < 0 ? -count : count);
  }
}

static void
test_edges (void)
{
  static const Case cases[] = {
    { "=DATE(1900,1,0)", "0" },
    { "=DATE(1900,2,29)", "60" },
    { "=DATE(0,3,1)", "61" },
    { "=DATE(2023,14,29)", "45351" },
    { "=DATE(2025,-9,0)", "45351" },
    { "=DATE(9999,12,31)", "2958465" },
    { "=DATE(9999,12,32)", "#NUM!" },
    { "=DATE(-1,13,1)", "#NUM!" },
    { "=DATE(2000,1E300,1)", "#NUM!" },
    { "=EOMONTH(1,1)", "60" },
    { "=EDATE(1,-1)", "#NUM!" },
    { "=EDATE(TRUE,1)", "#VALUE!" },
    { "=EDATE(45351.9,-12.9)", "44985" },
    { "=TIME(25,-30,0)*48", "1" },
    { "=TIME(0,0,-1)", "#NUM!" },
    { "=TIME(32768,0,0)", "#NUM!" },
    { "=HOUR(0.9999999)", "0" },
    { "=SECOND(45000+59/86400)", "59" },
    { "=MINUTE(-0.1)", "#NUM!" },
    { "=WEEKDAY(1)", "1" },
    { "=WEEKDAY(45351,3)", "3" },
    { "=WEEKDAY(45351,14)", "1" },
    { "=WEEKDAY(45351,17)", "5" },
    { "=WEEKDAY(45351,4)", "#NUM!" },
    { "=WEEKNUM(\"2012-03-09\")", "10" },
    { "=WEEKNUM(\"2012-03-09\",2)", "11" },
    { "=WEEKNUM(\"2000-12-31\")", "54" },
    { "=WEEKNUM(\"2024-12-30\",21)", "1" },
    { "=WEEKNUM(45351,3)", "#NUM!" },
    { "=NETWORKDAYS(0,2958465)", "2113190" },
    { "=NETWORKDAYS(45351,45360,A1)", "#VALUE!" },
    { "=NETWORKDAYS(45351,45360,-1)", "#NUM!" },
    { "=NETWORKDAYS(45351,45360,D:D)", "7" },
    { "=WORKDAY(45351,1,1/0)", "#DIV/0!" },
    { "=WORKDAY(45351,1E300)", "#NUM!" },
    { "=WORKDAY(10,-100)", "#NUM!" },
    { "=WORKDAY(2958465,1)", "#NUM!" },
  };

  assert_cases ("text\n", cases, G_N_ELEMENTS (cases), 1e-14);
}

static void
test_differences (void)
{
  static const Case cases[] = {
    { "=DATEDIF(A1,B1,\"y\")", "3" },
    { "=DATEDIF(A1,B1,\"M\")", "45" },
    { "=DATEDIF(A1,B1,\"d\")", "1385" },
    { "=DATEDIF(A1,B1,C1)", "9" },
    { "=DATEDIF(A1,B1,\"m\"&\"d\")", "14" },
    { "=DATEDIF(A1,B1,\"YD\")", "289" },
    { "=DATEDIF(B1,A1,\"d\")", "#NUM!" },
    { "=DATEDIF(A1,B1,\"w\")", "#NUM!" },
    { "=DATEDIF(A1,B1,1)", "#NUM!" },
    { "=DATEDIF(A1,B1,D1)", "#NUM!" },
    { "=DATEDIF(A1,B1,1/0)", "#DIV/0!" },
    { "=DATEDIF(C1,B1,1/0)", "#VALUE!" },
    { "=DAYS(A1,B1)", "-1385" },
    { "=DAYS360(\"2023-02-28\",\"2023-03-31\")", "30" },
    { "=DAYS360(\"2023-02-28\",\"2023-03-31\",TRUE)", "32" },
    { "=DAYS360(\"2023-03-15\",\"2023-05-31\")", "76" },
    { "=YEARFRAC(\"2023-02-28\",\"2024-02-29\")", "1" },
    { "=YEARFRAC(\"2023-02-28\",\"2023-03-31\")*360", "31" },
    { "=YEARFRAC(\"2023-12-01\",\"2024-02-28\",1)*365", "89" },
    { "=YEARFRAC(\"2023-12-01\",\"2024-02-29\",1)*366", "90" },
    { "=YEARFRAC(B1,A1,1)*1827/5", "1385" },
    { "=YEARFRAC(A1,A1,1)", "0" },
    { "=YEARFRAC(A1,B1,5)", "#NUM!" },
  };

  assert_cases ("2020-05-20,2024-03-05,Ym\n", cases, G_N_ELEMENTS (cases), 1e-14);
}

static void
test_units_on_device (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (WsSheet) sheet = NULL;
  g_autoptr (WsResults) results = NULL;

  for (int i = 0; i < 4; i++)
    g_string_append (csv, "y\nYM\nmD\nweeks\n");
  sheet = sheet_from_csv (csv->str);
  sheet_set (&sheet, "B1:B16", "=DATEDIF(43971,45356,A1)");
  results = calculate (sheet, device);

  g_assert_cmpint (run_at (results, "B1")->placement, ==, WS_ON_DEVICE);
  g_assert_cmpfloat (number_at (results, 1, 12), ==, 3);
  g_assert_cmpfloat (number_at (results, 1, 13), ==, 9);
  g_assert_cmpfloat (number_at (results, 1, 14), ==, 14);
  g_assert_cmpint (value_at (results, "B16"), ==, WS_ERROR_NUM);
}

static int
read_today (void)
{
  GDate date = { 0 };

  g_date_set_time_t (&date, time (NULL));
  return serial_of (date);
}

static void
test_clock (void)
{
  int before = read_today ();
  g_autoptr (WsSheet) sheet = sheet_from_csv ("=TODAY(),=NOW()\n");
  g_autoptr (WsResults) results = calculate (sheet, NULL);

  g_assert_cmpfloat (number_at (results, 0, 0), >=, before);
  g_assert_cmpfloat (number_at (results, 0, 0), <=, read_today ());
  g_assert_cmpfloat (number_at (results, 0, 0), ==, floor (number_at (results, 1, 0)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dates/calendar", test_calendar);
  g_test_add_func ("/dates/workdays", test_workdays);
  g_test_add_func ("/dates/edges", test_edges);
  g_test_add_func ("/dates/differences", test_differences);
  g_test_add_func ("/dates/units-on-device", test_units_on_device);
  g_test_add_func ("/dates/clock", test_clock);
  ws_crash_guard_exit (g_test_run ());
}
