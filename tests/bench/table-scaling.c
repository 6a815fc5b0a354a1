/* How much longer ten times the rows take. */

#include "base/memory.h"
#include "measure.h"
#include "sheets.h"
#include "table.h"

#define GROWTH 10

static gboolean
time_size (const Bench *bench, const char *name, WsRow n_rows, double *ms, GError **error)
{
  g_autoptr (BenchRunner) runner = bench_runner_new_as_command (bench);
  g_autoptr (WsSheet) sheet = NULL;
  BenchTimes times;

  if (!ws_memory_check ((guint64) n_rows * BENCH_INPUT_BYTES_PER_ROW, error))
    return FALSE;
  sheet = bench_sheet_new (name, n_rows);
  if (!bench_run (runner, sheet, TRUE, &times, error) ||
      !bench_repeat (runner, sheet, NULL, bench->repeat, &times, error))
    return FALSE;
  *ms = times.total_ms;
  return TRUE;
}

gboolean
bench_print_scaling (Bench *bench, GError **error)
{
  BenchTable table = bench_table_start ("Scaling",
                                        "A full recalculation and its fetch, as on the command "
                                        "line. The aim is a ratio of at most 13.",
                                        "Sheet|Rows     |Time|Rows      |Time|Ratio");

  for (char **name = bench->sheets; *name != NULL; name++) {
    WsRow n_rows = bench_scale (bench, BENCH_MILLION / (g_str_equal (*name, "wide") ? GROWTH : 1));
    double small_ms, large_ms;

    if (!time_size (bench, *name, n_rows, &small_ms, error) ||
        !time_size (bench, *name, GROWTH * n_rows, &large_ms, error)) {
      g_prefix_error (error, "%s: ", *name);
      return FALSE;
    }
    bench_table_add (&table, "%s", *name);
    bench_table_add_count (&table, n_rows);
    bench_table_add_figure (&table, small_ms);
    bench_table_add_count (&table, (gint64) GROWTH * n_rows);
    bench_table_add_figure (&table, large_ms);
    bench_table_add_figure (&table, large_ms / small_ms);
  }
  return TRUE;
}
