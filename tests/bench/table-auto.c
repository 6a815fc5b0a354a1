/* Each sheet on the host, on the device and under Auto, which should match the better side. */

#include "base/memory.h"
#include "measure.h"
#include "sheets.h"
#include "table.h"

/* Enough for Auto to try each way. */
#define WARMING_ROUNDS 10

typedef struct {
  BenchTimes full, edit;
  double compile_ms;
  guint device_runs, n_runs;
  gint64 n_different;
  double full_ratio, edit_ratio;      /* Auto's only */
  WsResults *after_full, *after_edit; /* the host's only */
} Figures;

static void
figures_clear (Figures *figures)
{
  g_clear_pointer (&figures->after_full, ws_results_unref);
  g_clear_pointer (&figures->after_edit, ws_results_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Figures, figures_clear)

static gboolean
warm_up (BenchRunner *runner, WsSheet *sheet, const char *name, GError **error)
{
  BenchTimes times;

  return runner->request.mode != WS_MODE_AUTO ||
         bench_repeat (runner, sheet, name, WARMING_ROUNDS, &times, error);
}

/* Takes `runner`, so that only one side at a time holds its memory. `host` has the results to
 * compare with, or gets them if it has none. */
static gboolean
time_side (BenchRunner *runner, WsSheet *sheet, const char *name, int repeat, Figures *host,
           Figures *figures, GError **error)
{
  g_autoptr (BenchRunner) owned G_GNUC_UNUSED = runner;

  figures->full_ratio = figures->edit_ratio = NAN;
  runner->request.fetch_follows = TRUE;
  if (!bench_run (runner, sheet, TRUE, &figures->full, error))
    return FALSE;

  /* The first recalculation compiles and uploads, so it is not among those timed. */
  figures->compile_ms = ws_results_get_report (runner->results)->compile_ms;
  if (!warm_up (runner, sheet, NULL, error) ||
      !bench_repeat (runner, sheet, NULL, repeat, &figures->full, error))
    return FALSE;
  figures->device_runs = ws_results_get_report (runner->results)->device_runs;
  figures->n_runs = ws_results_get_report (runner->results)->runs->len;
  if (figures == host)
    host->after_full = ws_results_ref (runner->results);
  else
    figures->n_different = bench_count_differences (host->after_full, runner->results);

  runner->request.fetch_follows = FALSE;
  if (!warm_up (runner, sheet, name, error) ||
      !bench_repeat (runner, sheet, name, repeat, &figures->edit, error))
    return FALSE;
  if (figures == host)
    host->after_edit = ws_results_ref (runner->results);
  else
    figures->n_different += bench_count_differences (host->after_edit, runner->results);
  return TRUE;
}

/* Auto against the device or the host, in full recalculations or, given `name`, in edits. */
static gboolean
rate_auto (const Bench *bench, WsSheet *sheet, const char *name, gboolean device_is_better,
           double *ratio, GError **error)
{
  g_autoptr (BenchRunner) runner = bench_runner_new_auto (bench->device, bench->n_threads);
  g_autoptr (BenchRunner) rival =
      bench_runner_new (device_is_better ? bench->device : NULL, bench->n_threads);

  runner->request.fetch_follows = name == NULL;
  return warm_up (runner, sheet, name, error) &&
         bench_alternate (runner, rival, sheet, name, bench->repeat, ratio, error);
}

static void
add_side (BenchTable *table, const char *name, const char *place, const Figures *figures)
{
  bench_table_add (table, "%s", name);
  bench_table_add (table, "%s", place);
  bench_table_add_figure (table, figures->full.recalc_ms);
  bench_table_add_figure (table, figures->full.fetch_ms);
  bench_table_add_figure (table, figures->edit.recalc_ms);
  bench_table_add_figure (table, figures->compile_ms);
  bench_table_add (table, "%u of %u", figures->device_runs, figures->n_runs);
  bench_table_add_figure (table, figures->full_ratio);
  bench_table_add_figure (table, figures->edit_ratio);
  if (figures->after_full != NULL)
    bench_table_add (table, "-");
  else
    bench_add_agreement (table, figures->n_different);
}

/* Adds the cells in which the device or Auto differ from the host to `n_different`. */
static gboolean
add_sheet (const Bench *bench, BenchTable *table, const char *name, WsRow n_rows,
           gint64 *n_different, GError **error)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new (name, n_rows);
  g_auto (Figures) host = { 0 };
  Figures on_device = { 0 }, on_auto = { 0 };
  int repeat = bench->repeat, n_threads = bench->n_threads;

  if (!time_side (bench_runner_new (NULL, n_threads), sheet, name, repeat, &host, &host, error))
    return FALSE;
  add_side (table, name, "host", &host);
  if (bench->device == NULL)
    return TRUE;

  if (!time_side (bench_runner_new (bench->device, n_threads), sheet, name, repeat, &host,
                  &on_device, error))
    return FALSE;
  add_side (table, name, "device", &on_device);

  if (!time_side (bench_runner_new_auto (bench->device, n_threads), sheet, name, repeat, &host,
                  &on_auto, error) ||
      !rate_auto (bench, sheet, NULL, on_device.full.total_ms < host.full.total_ms,
                  &on_auto.full_ratio, error) ||
      !rate_auto (bench, sheet, name, on_device.edit.recalc_ms < host.edit.recalc_ms,
                  &on_auto.edit_ratio, error))
    return FALSE;
  add_side (table, name, "auto", &on_auto);
  *n_different += on_device.n_different + on_auto.n_different;
  return TRUE;
}

gboolean
bench_print_auto (Bench *bench, GError **error)
{
  WsRow n_rows = bench_scale (bench, bench->n_rows > 0 ? bench->n_rows : BENCH_MILLION);
  g_autofree char *title = g_strdup_printf ("Host, device and Auto, at %d rows", n_rows);
  gint64 n_different = 0;
  BenchTable table;

  if (!ws_memory_check ((guint64) n_rows * BENCH_INPUT_BYTES_PER_ROW, error))
    return FALSE;
  table = bench_table_start (
      title,
      "Recalc lasts until every cell is computed and the first 100 rows are on the host. Fetch "
      "brings the\nrest. Edit is recalc after a change of the parameter cell. The ratios are "
      "Auto's time, once warm,\nover the better side's: for recalc with fetch, and for edit.",
      "Sheet|On|Recalc|Fetch|Edit|Compile|Device runs|Ratio|Edit ratio|Bits");
  for (char **name = bench->sheets; *name != NULL; name++) {
    if (!add_sheet (bench, &table, *name, n_rows, &n_different, error)) {
      g_prefix_error (error, "%s: ", *name);
      return FALSE;
    }
  }
  return bench_check_agreement (n_different, error);
}
