#include "measure.h"

#include <stdlib.h>
#include <string.h>

#include "sheets.h"
#include "store/error.h"

#define VISIBLE_ROWS 100
#define ENDLESS_ROUNDS 1000000

BenchRunner *
bench_runner_new (WsDevice *device, guint n_threads)
{
  BenchRunner *runner = g_new0 (BenchRunner, 1);

  runner->calculator = ws_calculator_new (n_threads);
  runner->device = device;
  runner->mode = device != NULL ? WS_MODE_DEVICE : WS_MODE_HOST;
  return runner;
}

BenchRunner *
bench_runner_new_auto (WsDevice *device, guint n_threads)
{
  BenchRunner *runner = bench_runner_new (device, n_threads);

  runner->mode = WS_MODE_AUTO;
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
  runner->results = ws_calculator_run (runner->calculator, sheet, request, NULL, error);
  *ms = bench_ms_since (start);
  if (runner->results == NULL)
    return FALSE;

  const char *failure = ws_results_get_report (runner->results)->failure;
  if (failure != NULL)
    g_set_error (error, WS_ERROR, WS_FAILED_DEVICE, "The device failed: %s", failure);
  return failure == NULL;
}

gboolean
bench_run (BenchRunner *runner, WsSheet *sheet, gboolean full, BenchTimes *times, GError **error)
{
  WsRequest request = {
    .mode = runner->mode,
    .fetch_follows = runner->fetch_counts,
    .n_to_follow = ENDLESS_ROUNDS,
    .device = runner->device,
    .full = full,
    .wanted = { 0, VISIBLE_ROWS },
  };

  if (!time_request (runner, sheet, &request, &times->recalc_ms, error))
    return FALSE;
  request.full = FALSE;
  request.wanted = WS_ALL_ROWS;
  return time_request (runner, sheet, &request, &times->fetch_ms, error);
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

  for (int i = 0; i < repeat; i++) {
    BenchTimes times;

    if (!run_round (runner, sheet, name, i, &times, error))
      return FALSE;
    recalc_ms[i] = times.recalc_ms;
    fetch_ms[i] = times.fetch_ms;
  }
  *medians = (BenchTimes){ bench_median (recalc_ms, repeat), bench_median (fetch_ms, repeat) };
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

gint64
bench_count_differences (const WsResults *a, const WsResults *b)
{
  const WsSheet *sheet = ws_results_get_sheet (a);
  WsRow n_rows = ws_sheet_get_n_rows (sheet);
  gint64 count = 0;

  for (int column = 0; column < ws_sheet_get_n_columns (sheet); column++) {
    const WsColumn *in_a = ws_results_get_column (a, column);
    const WsColumn *in_b = ws_results_get_column (b, column);

    for (WsRow row = 0; row < n_rows; row++) {
      WsValue x = ws_column_get (in_a, row), y = ws_column_get (in_b, row);

      if (ws_is_text (x) && ws_is_text (y))
        count += !same_text (ws_results_get_text (a, x), ws_results_get_text (b, y));
      else
        count += x != y;
    }
  }
  return count;
}
