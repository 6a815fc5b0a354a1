/* Work that is all fixed costs: an edit of one cell, and sheets of very many runs. */

#include "edit/command.h"
#include "file-run.h"
#include "fragments.h"
#include "measure.h"
#include "sheets.h"
#include "table.h"
#include "../lone-sheet.h"

#define N_EDITS 101

typedef struct {
  const char *name;
  BenchFragments kind;
  WsRow n_rows;
} Case;

static const Case cases[] = {
  { "lone, one shape", BENCH_LONE_NUMBERS, 100000 },
  { "lone, all shapes", BENCH_LONE_SHAPES, 100000 },
  { "broken by values", BENCH_BROKEN_BY_VALUES, 100000 },
  { "broken by values", BENCH_BROKEN_BY_VALUES, BENCH_MILLION },
  { "broken by formulas", BENCH_BROKEN_BY_FORMULAS, 100000 },
  { "broken by formulas", BENCH_BROKEN_BY_FORMULAS, BENCH_MILLION },
};

/* `options` without its average. */
static WsSheet *
make_map (WsRow n_rows, GError **error)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new ("options", n_rows);
  WsArea cell = bench_sheet_get_parameter ("options");

  cell.rows = (WsRows){ 3, 4 };
  return apply_to_sheet (sheet, ws_command_set (cell, ""), error);
}

/* As in a window, the last results are held until there are new ones. */
static gboolean
time_edit (BenchRunner *runner, WsRow row, double *ms, GError **error)
{
  g_autoptr (WsResults) shown = ws_results_ref (runner->results);
  g_autofree char *input = g_strdup_printf ("%d.125", 80 + row % 40);
  gint64 start = g_get_monotonic_time ();
  g_autoptr (WsSheet) sheet =
      apply_to_sheet (ws_results_get_sheet (shown),
                      ws_command_set ((WsArea){ 0, 1, { row, row + 1 } }, input), error);

  if (sheet == NULL || !bench_run (runner, sheet, FALSE, &(BenchTimes){ 0 }, error))
    return FALSE;
  g_clear_pointer (&shown, ws_results_unref);
  *ms = bench_ms_since (start);
  return TRUE;
}

/* Takes `runner`. */
static gboolean
add_edits (BenchTable *table, const char *place, BenchRunner *runner, WsSheet *sheet,
           GError **error)
{
  g_autoptr (BenchRunner) owned G_GNUC_UNUSED = runner;
  WsRow n_rows = ws_sheet_get_n_rows (sheet) - 1;
  double ms[N_EDITS];

  if (!bench_run (runner, sheet, TRUE, &(BenchTimes){ 0 }, error))
    return FALSE;
  for (int i = 0; i < N_EDITS; i++) {
    if (!time_edit (runner, 1 + (WsRow) ((gint64) n_rows * i / N_EDITS), &ms[i], error))
      return FALSE;
  }
  bench_table_add (table, "%s", place);
  bench_table_add_count (table, n_rows);
  bench_table_add_figure (table, bench_median (ms, N_EDITS));
  bench_table_add_figure (table, ms[N_EDITS * 9 / 10]);
  return TRUE;
}

static gboolean
print_edits (const Bench *bench, GError **error)
{
  g_autoptr (WsSheet) sheet = make_map (bench_scale (bench, 10 * BENCH_MILLION), error);
  BenchTable table = bench_table_start (
      "Editing one cell",
      "One input of options, without its average, from the command to the published results. The "
      "aim is\nunder a millisecond. LibreOffice cannot hold ten million rows.",
      "On|Rows      |Median|9 in 10 within");

  return sheet != NULL &&
         add_edits (&table, "host", bench_runner_new (NULL, bench->n_threads), sheet, error) &&
         (bench->device == NULL ||
          add_edits (&table, "auto", bench_runner_new_auto (bench->device, bench->n_threads), sheet,
                     error));
}

static gboolean
add_case (const Bench *bench, BenchTable *table, const Case *item, GError **error)
{
  WsRow n_rows = bench_scale (bench, item->n_rows);
  g_autoptr (GBytes) contents = bench_fragments_write (item->kind, n_rows);
  g_autoptr (BenchFile) file = bench_file_new (contents, error);
  BenchFileRun ours, theirs, on_device;

  if (file == NULL || !bench_time_warpsheet (bench, file, FALSE, &ours, error) ||
      (bench->device != NULL && !bench_time_warpsheet (bench, file, TRUE, &on_device, error)) ||
      !bench_time_libreoffice (bench, file, &theirs, error))
    return FALSE;
  bench_table_add (table, "%s", item->name);
  bench_table_add_count (table, n_rows);
  bench_table_add_count (table, (gint64) ours.n_runs);
  bench_table_add_figure (table, ours.open_ms);
  bench_table_add_figure (table, ours.recalc_ms);
  bench_table_add_count (table, (gint64) ours.n_programs);
  if (bench->device != NULL) {
    bench_table_add_figure (table, on_device.recalc_ms);
    bench_table_add_count (table, (gint64) on_device.n_programs);
  }
  if (bench->timer != NULL) {
    bench_table_add_figure (table, theirs.open_ms);
    bench_table_add_figure (table, theirs.recalc_ms);
  }
  return TRUE;
}

static gboolean
print_fragments (const Bench *bench, GError **error)
{
  g_autofree char *headings = g_strconcat ("Sheet             |Rows     |Runs|Open|Recalc|Programs",
                                           bench->device != NULL ? "|Device recalc|Programs" : "",
                                           bench->timer != NULL ? "|LO open|LO recalc" : "", NULL);
  BenchTable table = bench_table_start (
      "Many runs",
      "Lone formulas, and a run that is broken every 50 rows, from CSV files. Programs are those "
      "built, or\nloaded from the disk cache. The aim is to need few, and to be faster than "
      "LibreOffice (LO).",
      headings);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    if (!add_case (bench, &table, &cases[i], error)) {
      g_prefix_error (error, "%s: ", cases[i].name);
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
bench_print_overheads (Bench *bench, GError **error)
{
  return print_edits (bench, error) && print_fragments (bench, error);
}
