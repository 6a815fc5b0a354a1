/* A device with 16 MB, of which one buffer may have 4. The layer strikes if either is passed. */

#include "scenario.h"
#include "sheets.h"
#include "../lone-sheet.h"

#define SMALL_DEVICE "memory=16000000"

/* One column of these is larger than a buffer. */
#define TALL 600000

static WsResults *
glance (WsCalculator *calculator, WsSheet *sheet, WsDevice *device, WsRow first)
{
  WsRequest request = { .mode = WS_MODE_DEVICE, .device = device, .wanted = { first, first + 40 } };
  g_autoptr (GError) error = NULL;
  WsResults *results = run_on_sheet (calculator, sheet, &request, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (ws_results_get_report (results)->failure, ==, NULL);
  return results;
}

static guint
count_runs (const WsReport *report, WsPlacement placement)
{
  guint count = 0;

  for (guint i = 0; i < report->runs->len; i++)
    count += g_array_index (report->runs, WsRunReport, i).placement == placement;
  return count;
}

/* Calculates, edits twice, scrolls, and fetches the rest. Returns the first report. */
static WsReport *
use_sheet (const char *name, WsRow n_rows)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) first = bench_sheet_new (name, n_rows);
  g_autoptr (WsSheet) sheet = bench_sheet_scale_parameter (first, name, 1.25);
  g_autoptr (WsResults) opened = glance (calculator, first, device, 0);
  g_autoptr (WsResults) scaled = glance (calculator, sheet, device, 0);
  g_autoptr (WsResults) on_host = NULL;
  g_autoptr (WsResults) on_device = NULL;

  sheet_set_cell (&sheet, 0, n_rows / 2, "7");
  on_host = calculate (sheet, NULL);
  for (WsRow row = 0; row < n_rows; row += n_rows / 3) {
    g_autoptr (WsResults) scrolled = glance (calculator, sheet, device, row);

    for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++)
      assert_same_cell (scrolled, on_host, column, row);
  }
  on_device = calculate_with (calculator, sheet, device);
  assert_same_results (on_device, on_host);
  g_assert_cmpuint (ws_results_get_report (scaled)->programs_built, ==, 0);
  return ws_report_ref (ws_results_get_report (opened));
}

static void
check_all_on_device (const char *name, WsRow n_rows)
{
  g_autoptr (WsReport) report = use_sheet (name, n_rows);

  g_assert_cmpuint (report->device_runs, ==, report->runs->len);
  g_assert_cmpuint (report->memory_in_use, <=, report->memory_budget);
}

static void
test_tiles (void)
{
  check_all_on_device ("orders", TALL);
  check_all_on_device ("options", TALL);
  check_all_on_device ("windows", TALL);
  check_all_on_device ("running", TALL);
  g_assert_cmpuint (faults_count_strikes (), ==, 0);
}

/* Each step fits, but not beside the one before. */
static void
test_eviction (void)
{
  g_autoptr (WsReport) report = use_sheet ("wide", 30000);

  g_assert_cmpuint (report->device_runs, ==, report->runs->len);
  g_assert_cmpuint (report->bytes_read, >, 30000 * sizeof (WsValue));
  g_assert_cmpuint (report->bytes_uploaded, <, 2 * 30000 * sizeof (WsValue));
  g_assert_cmpuint (faults_count_strikes (), ==, 0);
}

static void
test_indexes (void)
{
  g_autoptr (WsReport) lookups = use_sheet ("lookups", 2 * TALL);
  g_autoptr (WsReport) cleanup = use_sheet ("cleanup", TALL);

  /* The lookup searches a small table; the groups have an index of every row. */
  g_assert_cmpint (ws_report_find (lookups, 2, 1)->placement, ==, WS_ON_DEVICE);
  g_assert_cmpuint (count_runs (lookups, WS_HOST_TOO_LARGE), ==, 2);

  /* A table of all its text would not fit, but the months are made from numbers. */
  g_assert_cmpint (ws_report_find (cleanup, 3, 1)->placement, ==, WS_ON_DEVICE);
  check_all_on_device ("lookups", 400000);
  g_assert_cmpuint (faults_count_strikes (), ==, 0);
}

static void
test_what_fits_waits_once (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsSheet) sheet = bench_sheet_new ("running", 100000);
  g_autoptr (WsResults) results = glance (calculator, sheet, device, 0);

  g_assert_cmpuint (ws_results_get_report (results)->memory_in_use, >, 4 * 800000);
  g_assert_cmpuint (faults_count_uses ("clFinish"), ==, 1);
  g_assert_cmpuint (faults_count_uses ("clWaitForEvents"), ==, 0);
}

static void
test_less_than_promised (void)
{
  g_autoptr (WsReport) report = use_sheet ("running", 200000);

  g_assert_cmpuint (faults_count_strikes (), >, 0);
  g_assert_cmpuint (report->device_runs, ==, report->runs->len);
  g_assert_cmpuint (report->memory_budget, <, 6000000);
}

static void
test_none_left (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = bench_sheet_new ("running", 200000);
  g_autoptr (WsResults) results = calculate (sheet, NULL);
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  WsRequest request = { .mode = WS_MODE_DEVICE, .device = device, .wanted = WS_ALL_ROWS };
  g_autoptr (WsResults) failed = run_on_sheet (calculator, sheet, &request, NULL, NULL);

  g_assert_cmpuint (faults_count_strikes (), >, 1);
  assert_mentions (ws_results_get_report (failed)->failure, "CL_MEM_OBJECT_ALLOCATION_FAILURE");
  assert_same_results (failed, results);
}

static void
test_large_matrix (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = sheet_from_csv ("\"=SUM(MMULT(SEQUENCE(800,1,1,0),"
                                              "SEQUENCE(1,800,2,0)))\"\n");
  g_autoptr (WsResults) results = calculate (sheet, device);

  g_assert_cmpfloat (number_at (results, 0, 0), ==, 2 * 800 * 800);
  g_assert_cmpstr (ws_results_get_report (results)->failure, ==, NULL);
  g_assert_cmpuint (faults_count_strikes (), ==, 0);
}

/* The probe has the same small device, but not the user's limit. */
static void
test_command_line (void)
{
  g_auto (Outcome) outcome = { 0 };
  g_autofree char *stats = NULL;

  g_setenv ("WARPSHEET_DEVICE_MEMORY", "0.01", TRUE);
  g_assert_true (g_file_set_contents ("in.csv", "3\n", -1, NULL));
  outcome = run_cli ("calc in.csv --device opencl --set B1:B5000==$A$1*ROW() --stats stats.json");
  assert_mentions (outcome.out, ",15000\n");
  g_assert_true (g_file_get_contents ("stats.json", &stats, NULL, NULL));
  assert_mentions (stats, "\"device_runs\": 1");
  g_assert_cmpuint (count_logged ("probe !memory"), ==, 0);
}

int
main (int argc, char **argv)
{
  scenario_init (&argc, &argv);
  add_scenario ("/memory/tiles", SMALL_DEVICE, test_tiles);
  add_scenario ("/memory/eviction", SMALL_DEVICE, test_eviction);
  add_scenario ("/memory/indexes", SMALL_DEVICE, test_indexes);
  add_scenario ("/memory/fits", SMALL_DEVICE, test_what_fits_waits_once);
  add_scenario ("/memory/command-line", SMALL_DEVICE, test_command_line);
  add_scenario ("/memory/matrix", SMALL_DEVICE, test_large_matrix);
  add_scenario ("/memory/taken", SMALL_DEVICE " taken=13000000 only=program",
                test_less_than_promised);
  add_scenario ("/memory/refused-at-launch",
                SMALL_DEVICE " fail=clEnqueueNDRangeKernel:2:-4 only=program",
                test_less_than_promised);
  add_scenario ("/memory/none-left", SMALL_DEVICE " fail=clEnqueueNDRangeKernel:1+:-4 only=program",
                test_none_left);
  return g_test_run ();
}
