/* A change of the parameter cell in very large sheets, on the device and on the host. */

#include "base/memory.h"
#include "measure.h"
#include "sheets.h"
#include "table.h"
#include "traffic.h"

/* 3 TB/s: the memory of the fastest GPUs. */
#define FLOOR_BYTES_PER_MS 3e9

/* The widest of these sheets has eight full columns. The host holds the results of both sides. */
#define BYTES_PER_ROW (12 * sizeof (WsValue))

static const WsRow sizes[] = { 10 * BENCH_MILLION, 100 * BENCH_MILLION };

typedef struct {
  const char *name;
  double aims_ms[G_N_ELEMENTS (sizes)]; /* on an H100 or H200 */
} Case;

static const Case cases[] = {
  { "options", { 2, 16 } }, { "orders", { 2, 16 } },  { "windows", { 5, 50 } },
  { "running", { 5, 50 } }, { "lookups", { 5, 50 } },
};

/* Of the last edit. Only its results outlive the call, so one side at a time holds its memory. */
static WsResults *
time_edits (const Bench *bench, WsDevice *device, WsSheet *sheet, const char *name,
            BenchTimes *times, GError **error)
{
  g_autoptr (BenchRunner) runner = bench_runner_new (device, bench->n_threads);

  if (!bench_run (runner, sheet, TRUE, times, error) ||
      !bench_repeat (runner, sheet, name, bench->repeat, times, error))
    return NULL;
  return g_steal_pointer (&runner->results);
}

static gboolean
add_case (const Bench *bench, BenchTable *table, const char *name, WsRow n_rows, double aim_ms,
          gint64 *n_different, GError **error)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new (name, n_rows);
  BenchTimes device, host;
  g_autoptr (WsResults) on_device = time_edits (bench, bench->device, sheet, name, &device, error);
  g_autoptr (WsResults) on_host =
      on_device != NULL ? time_edits (bench, NULL, sheet, name, &host, error) : NULL;
  const WsReport *report;
  gint64 count;

  if (on_host == NULL)
    return FALSE;
  report = ws_results_get_report (on_device);
  count = bench_count_differences (on_host, on_device);
  *n_different += count;
  bench_table_add (table, "%s", name);
  bench_table_add_count (table, n_rows);
  bench_table_add_figure (table, device.recalc_ms);
  bench_table_add_figure (table, aim_ms);
  bench_table_add_figure (
      table, (double) bench_count_traffic_bytes (sheet, ws_results_get_sheet (on_host)) /
                 FLOOR_BYTES_PER_MS);
  bench_table_add_figure (table, host.recalc_ms);
  bench_table_add_figure (table, device.fetch_ms);
  bench_table_add_figure (
      table, device.fetched_bytes > 0 ? device.fetched_bytes / device.fetch_ms / 1e6 : NAN);
  bench_table_add (table, "%u of %u", report->device_runs, report->runs->len);
  bench_add_agreement (table, count);
  return TRUE;
}

static gboolean
has_room (const WsDevice *device, WsRow n_rows)
{
  guint64 bytes = (guint64) n_rows * BYTES_PER_ROW;

  return !device->is_cpu && device->memory >= bytes && ws_memory_check (bytes, NULL);
}

static gboolean
add_size (const Bench *bench, BenchTable *table, WsRow n_rows, gint64 *n_different, GError **error)
{
  if (!ws_memory_check ((guint64) n_rows * BENCH_INPUT_BYTES_PER_ROW, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    double aim_ms = NAN;

    for (gsize size = 0; size < G_N_ELEMENTS (sizes); size++) {
      if (n_rows == sizes[size] && !bench->device->is_cpu)
        aim_ms = cases[i].aims_ms[size];
    }
    if (bench_wants_sheet (bench, cases[i].name) &&
        !add_case (bench, table, cases[i].name, n_rows, aim_ms, n_different, error)) {
      g_prefix_error (error, "%s: ", cases[i].name);
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
bench_print_device (Bench *bench, GError **error)
{
  WsRow n_rows = bench_scale (bench, bench->n_rows > 0 ? bench->n_rows : sizes[0]);
  WsRow n_most_rows = bench_scale (bench, sizes[1]);
  gint64 n_different = 0;
  BenchTable table;

  if (bench->device == NULL) {
    g_print ("\n## On the device\n\nThere is none.\n");
    return TRUE;
  }
  table = bench_table_start (
      "On the device",
      "After a change of the parameter cell, until every cell is computed and the first 100 rows "
      "are on the\nhost. Fetch brings the rest. The floor is what the plan reads and writes, at 3 "
      "TB/s. The aims are for\nan H100 or H200, with fetch at 15 GB/s. A hundred million rows "
      "need a GPU with the memory for them.",
      "Sheet|Rows       |Device|Aim|Floor|Host|Fetch|GB/s|Runs there|Bits");
  if (!add_size (bench, &table, n_rows, &n_different, error))
    return FALSE;
  if (bench->n_rows == 0 && has_room (bench->device, n_most_rows) &&
      !add_size (bench, &table, n_most_rows, &n_different, error))
    return FALSE;
  return bench_check_agreement (n_different, error);
}
