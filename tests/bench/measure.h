/* Timing a calculator, and comparing what two of them found. Times are by the wall clock. */

#pragma once

#include "bench.h"
#include "calc/calculator.h"
#include "table.h"

typedef struct {
  WsCalculator *calculator;
  WsRequest request;  /* what all its calls have in common */
  WsResults *results; /* the latest, with every row */
  guint n_programs;   /* built or loaded so far */
} BenchRunner;

typedef struct {
  double recalc_ms; /* until the first 100 rows and the lone cells are on the host */
  double fetch_ms;  /* all other rows */
  double total_ms, fetched_bytes;
} BenchTimes;

/* `device` is borrowed. 0 threads means one for each core. */
BenchRunner *bench_runner_new (WsDevice *device, guint n_threads);

/* Auto, told that so much work will follow that any setup pays: it is timed once warm. */
BenchRunner *bench_runner_new_auto (WsDevice *device, guint n_threads);

/* Auto as `warpsheet-cli calc --repeat` has it, which looks for a device only if that pays; or the
 * host, if that was chosen. */
BenchRunner *bench_runner_new_as_command (const Bench *bench);
void bench_runner_free (BenchRunner *runner);

/* One recalculation and one fetch. A device that fails is an error, though the host took over. */
gboolean bench_run (BenchRunner *runner, WsSheet *sheet, gboolean full, BenchTimes *times,
                    GError **error);

/* Medians of `repeat` recalculations: full ones, or if `name` is that of a benchmark sheet, ones
 * that follow a change of its parameter. */
gboolean bench_repeat (BenchRunner *runner, WsSheet *sheet, const char *name, int repeat,
                       BenchTimes *medians, GError **error);

/* The same in turns with `rival`, so that both meet the machine in the same state. It gives the
 * median of the runner's time over the rival's; that of a full recalculation includes the fetch. */
gboolean bench_alternate (BenchRunner *runner, BenchRunner *rival, WsSheet *sheet, const char *name,
                          int repeat, double *ratio, GError **error);

/* Text is compared by its bytes, and all else by its bits. */
gint64 bench_count_differences (const WsResults *a, const WsResults *b);
void bench_add_agreement (BenchTable *table, gint64 n_different);
gboolean bench_check_agreement (gint64 n_different, GError **error);

/* It sorts `values`. */
double bench_median (double *values, int count);

double bench_ms_since (gint64 monotonic_time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchRunner, bench_runner_free)
