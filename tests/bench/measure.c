#include "measure.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "sheets.h"
#include "../lone-sheet.h"
#include "calc/result-cells.h"

#define VISIBLE_ROWS 100
#define SAMPLED_ROWS 1000
#define ENDLESS_ROUNDS 1000000

BenchRunner *
bench_runner_new (WsDevice *device, guint n_threads)
{
  BenchRunner *runner = g_new0 (BenchRunner, 1);

  runner->calculator = ws_calculator_new (n_threads);
  runner->request =
      (WsRequest){ .mode = device != NULL ? WS_MODE_DEVICE : WS_MODE_HOST, .device = device };
  return runner;
}

BenchRunner *
bench_runner_new_auto (WsDevice *device, guint n_threads)
{
  BenchRunner *runner = bench_runner_new (device, n_threads);

  runner->request.mode = WS_MODE_AUTO;
  runner->request.n_to_follow = ENDLESS_ROUNDS;
  return runner;
}

BenchRunner *
bench_runner_new_as_command (const Bench *bench)
{
  BenchRunner *runner = bench_runner_new (NULL, bench->n_threads);

  if (!bench_is_host_only (bench))
    runner->request = (WsRequest){
      .mode = WS_MODE_AUTO, .find_device = TRUE, .fetch_follows = TRUE, .n_to_follow = bench->repeat
    };
  return runner;
}

void
bench_runner_free (BenchRunner *runner)
{
  g_clear_pointer (&runner->results, ws_results_unref);
  ws_calculator_free (runner->calculator);
  g_free (runner);
}

double
bench_ms_since (gint64 monotonic_time)
{
  return (double) (g_get_monotonic_time () - monotonic_time) / G_TIME_SPAN_MILLISECOND;
}

static gboolean
time_request (BenchRunner *runner, WsSheet *sheet, const WsRequest *request, double *ms,
              GError **error)
{
  gint64 start = g_get_monotonic_time ();

  g_clear_pointer (&runner->results, ws_results_unref);
  runner->results = run_on_sheet (runner->calculator, sheet, request, NULL, error);
  *ms = bench_ms_since (start);
  if (runner->results == NULL)
    return FALSE;

  const char *failure = ws_results_get_report (runner->results)->failure;
  if (failure != NULL)
    g_set_error (error, WS_ERROR, WS_FAILED_DEVICE, "The device failed: %s", failure);
  return failure == NULL;
}

/* From a sample of the rows. */
static double
estimate_missing_bytes (const WsResults *results)
{
  WsRow n_rows = ws_results_get_n_rows (results), stride = MAX (n_rows / SAMPLED_ROWS, 1);
  gint64 n_missing = 0;

  if (ws_results_has_rows (results, WS_ALL_ROWS))
    return 0;
  for (int column = 0; column < ws_results_get_n_columns (results); column++) {
    for (WsRow row = stride / 2; row < n_rows; row += stride)
      n_missing += !ws_results_has_cell (results, column, row);
  }
  return (double) n_missing * stride * sizeof (WsValue);
}

gboolean
bench_run (BenchRunner *runner, WsSheet *sheet, gboolean full, BenchTimes *times, GError **error)
{
  WsRequest request = runner->request;
  const WsReport *report;

  request.full = full;
  request.wanted = (WsRows){ 0, VISIBLE_ROWS };
  if (!time_request (runner, sheet, &request, &times->recalc_ms, error))
    return FALSE;
  report = ws_results_get_report (runner->results);
  runner->n_programs += report->programs_built + report->programs_loaded;
  runner->request.n_to_follow -= runner->request.n_to_follow > 0;
  times->fetched_bytes = estimate_missing_bytes (runner->results);

  request.full = FALSE;
  request.wanted = WS_ALL_ROWS;
  if (!time_request (runner, sheet, &request, &times->fetch_ms, error))
    return FALSE;
  times->total_ms = times->recalc_ms + times->fetch_ms;
  return TRUE;
}

static int
compare_doubles (const void *a, const void *b)
{
  double x = *(const double *) a, y = *(const double *) b;

  return (x > y) - (x < y);
}

double
bench_median (double *values, int count)
{
  qsort (values, count, sizeof *values, compare_doubles);
  return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static gboolean
run_round (BenchRunner *runner, WsSheet *sheet, const char *name, int round, BenchTimes *times,
           GError **error)
{
  g_autoptr (WsSheet) next = name != NULL
                                 ? bench_sheet_scale_parameter (sheet, name, 1 - 0.5 / (round + 2))
                                 : ws_sheet_ref (sheet);

  return bench_run (runner, next, name == NULL, times, error);
}

gboolean
bench_repeat (BenchRunner *runner, WsSheet *sheet, const char *name, int repeat,
              BenchTimes *medians, GError **error)
{
  g_autofree double *recalc_ms = g_new (double, repeat);
  g_autofree double *fetch_ms = g_new (double, repeat);
  g_autofree double *total_ms = g_new (double, repeat);

  for (int i = 0; i < repeat; i++) {
    if (!run_round (runner, sheet, name, i, medians, error))
      return FALSE;
    recalc_ms[i] = medians->recalc_ms;
    fetch_ms[i] = medians->fetch_ms;
    total_ms[i] = medians->total_ms;
  }
  medians->recalc_ms = bench_median (recalc_ms, repeat);
  medians->fetch_ms = bench_median (fetch_ms, repeat);
  medians->total_ms = bench_median (total_ms, repeat);
  return TRUE;
}

gboolean
bench_alternate (BenchRunner *runner, BenchRunner *rival, WsSheet *sheet, const char *name,
                 int repeat, double *ratio, GError **error)
{
  g_autofree double *ratios = g_new (double, repeat);
  double fetch_weight = name == NULL;
  BenchTimes own, other;

  if (!bench_run (rival, sheet, TRUE, &other, error))
    return FALSE;
  for (int i = 0; i < repeat; i++) {
    if (!run_round (runner, sheet, name, i, &own, error) ||
        !run_round (rival, sheet, name, i, &other, error))
      return FALSE;
    ratios[i] = (own.recalc_ms + fetch_weight * own.fetch_ms) /
                (other.recalc_ms + fetch_weight * other.fetch_ms);
  }
  *ratio = bench_median (ratios, repeat);
  return TRUE;
}

static gboolean
same_text (WsText a, WsText b)
{
  return a.length == b.length && memcmp (a.bytes, b.bytes, a.length) == 0;
}

static gint64
count_differences (const WsResults *a, const WsValue *in_a, const WsResults *b, const WsValue *in_b,
                   WsRow n_rows)
{
  gint64 count = 0;

  for (WsRow row = 0; row < n_rows; row++) {
    WsValue x = in_a[row], y = in_b[row];

    if (ws_is_text (x) && ws_is_text (y))
      count += !same_text (ws_results_get_text (a, x), ws_results_get_text (b, y));
    else
      count += x != y;
  }
  return count;
}

gint64
bench_count_differences (const WsResults *a, const WsResults *b)
{
  const WsSheet *sheet = ws_results_get_sheet (a);
  WsRows all = { 0, ws_sheet_get_n_rows (sheet) };
  g_autofree WsValue *scratch_a = g_new (WsValue, WS_CHUNK_ROWS);
  g_autofree WsValue *scratch_b = g_new (WsValue, WS_CHUNK_ROWS);
  gint64 count = 0;

  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    for (guint chunk = 0; chunk < ws_rows_count_chunks (all); chunk++) {
      WsRows rows = ws_rows_get_chunk (all, chunk);
      const WsValue *in_a = ws_column_read (ws_results_get_column (a, column), rows, scratch_a);
      const WsValue *in_b = ws_column_read (ws_results_get_column (b, column), rows, scratch_b);

      /* Inputs share their chunks. */
      if (in_a != in_b)
        count += count_differences (a, in_a, b, in_b, ws_rows_count (rows));
    }
  }
  return count;
}

void
bench_add_agreement (BenchTable *table, gint64 n_different)
{
  if (n_different == 0)
    bench_table_add (table, "same");
  else
    bench_table_add (table, "%" G_GINT64_FORMAT " cells DIFFER", n_different);
}

gboolean
bench_check_agreement (gint64 n_different, GError **error)
{
  if (n_different > 0)
    g_set_error (error, WS_ERROR, WS_FAILED_DEVICE, "The device's results differ from the host's");
  return n_different == 0;
}
