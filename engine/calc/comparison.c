/* Times full recalculations in a worker, with a calculator for each device. */

#include "calc/comparison.h"

#include <string.h>

#include "calc/workspace.h"
#include "calc/result-cells.h"

#define SCREENFUL_ROWS 100
#define MAX_ROUNDS 9

/* Once the rounds have taken this long, those so far will do. */
#define ENOUGH_MS 1000

typedef struct {
  WsWorkbook *workbook;
  GArray *timings;
  WsProgress *progress;
  WsResults *expected; /* the host's */
} Comparison;

static void
comparison_free (gpointer data)
{
  Comparison *comparison = data;

  ws_workbook_unref (comparison->workbook);
  g_array_unref (comparison->timings);
  g_clear_pointer (&comparison->progress, ws_progress_unref);
  g_free (comparison);
}

static void
timing_clear (gpointer data)
{
  WsTiming *timing = data;

  g_clear_pointer (&timing->device, ws_device_unref);
  g_free (timing->failure);
}

/* Computed text has other ids in other results. */
static gboolean
is_same (const WsResults *a, WsValue in_a, const WsResults *b, WsValue in_b)
{
  WsText first, second;

  if (!ws_is_text (in_a) || !ws_is_text (in_b))
    return in_a == in_b;
  first = ws_results_get_text (a, in_a);
  second = ws_results_get_text (b, in_b);
  return first.length == second.length && memcmp (first.bytes, second.bytes, first.length) == 0;
}

gint64
ws_results_count_differences (const WsResults *a, const WsResults *b)
{
  g_autofree WsValue *scratch = g_new (WsValue, 2 * WS_CHUNK_ROWS);
  gint64 count = 0;

  for (int i = 0; i < MAX (ws_results_get_n_columns (a), ws_results_get_n_columns (b)); i++) {
    const WsColumn *first = ws_results_get_column (a, i), *second = ws_results_get_column (b, i);
    WsRows rest = { 0, MAX (ws_column_get_n_rows (first), ws_column_get_n_rows (second)) };

    for (WsRows rows; rest.first < rest.end; rest.first = rows.end) {
      const WsValue *in_a, *in_b;

      rows = ws_rows_in_chunk (rest);
      in_a = ws_column_read (first, rows, scratch);
      in_b = ws_column_read (second, rows, scratch + WS_CHUNK_ROWS);
      for (WsRow row = 0; row < ws_rows_count (rows); row++)
        count += !is_same (a, in_a[row], b, in_b[row]);
    }
  }
  return count;
}

static void
note_report (WsTiming *timing, const WsReport *report)
{
  timing->failure = g_strdup (report->failure);
  timing->cells = report->formula_cells;
  timing->device_cells = 0;
  for (guint i = 0; i < report->runs->len; i++) {
    const WsRunReport *run = &g_array_index (report->runs, WsRunReport, i);

    if (run->placement == WS_ON_DEVICE)
      timing->device_cells += ws_rows_count (run->rows);
  }
}

static int
compare_times (const void *a, const void *b)
{
  double first = *(const double *) a, second = *(const double *) b;

  return (first > second) - (first < second);
}

static gboolean
time_rounds (WsCalculator *calculator, WsWorkbook *workbook, const WsRequest *request,
             WsTiming *timing, GCancellable *cancellable, GError **error)
{
  double times[MAX_ROUNDS], total = 0;
  guint n_rounds = 0;

  while (n_rounds < MAX_ROUNDS && total < ENOUGH_MS && timing->failure == NULL) {
    g_autoptr (WsResults) results =
        ws_calculator_run (calculator, workbook, request, cancellable, error);

    if (results == NULL)
      return FALSE;
    note_report (timing, ws_results_get_report (results));
    times[n_rounds] = ws_results_get_report (results)->recalc_ms;
    total += times[n_rounds++];
  }
  qsort (times, n_rounds, sizeof *times, compare_times);
  timing->milliseconds = n_rounds > 0 ? times[(n_rounds - 1) / 2] : 0;
  return TRUE;
}

/* The first recalculation warms the calculator up, and gives the results to check. */
static gboolean
measure (Comparison *comparison, WsRequest request, WsTiming *timing, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (WsCalculator) calculator = ws_calculator_new (0);
  g_autoptr (WsResults) results = NULL;

  request.mode = timing->device != NULL ? WS_MODE_DEVICE : WS_MODE_HOST;
  request.device = timing->device;
  request.wanted = WS_ALL_ROWS;
  results = ws_calculator_run (calculator, comparison->workbook, &request, cancellable, error);
  if (results == NULL)
    return FALSE;
  note_report (timing, ws_results_get_report (results));
  if (timing->device == NULL)
    comparison->expected = ws_results_ref (results);
  else
    timing->differences = ws_results_count_differences (comparison->expected, results);
  g_clear_pointer (&results, ws_results_unref);

  request.wanted = (WsRows){ 0, SCREENFUL_ROWS };
  return time_rounds (calculator, comparison->workbook, &request, timing, cancellable, error);
}

static void
compare_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Comparison *comparison = data;
  GArray *timings = comparison->timings;
  /* All draw the same random numbers, and see the same time. */
  WsRequest request = { .full = TRUE, .seed = g_random_int (), .now = ws_read_clock () };
  GError *error = NULL;

  for (guint i = 0; i < timings->len && error == NULL; i++) {
    WsTiming *timing = &g_array_index (timings, WsTiming, i);

    if (!measure (comparison, request, timing, cancellable, &error) && timing->device != NULL &&
        !g_cancellable_is_cancelled (cancellable)) {
      timing->failure = g_strdup (error->message);
      g_clear_error (&error);
    }
    ws_progress_set (comparison->progress, (double) (i + 1) / timings->len);
  }
  g_clear_pointer (&comparison->expected, ws_results_unref);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_array_ref (timings), (GDestroyNotify) g_array_unref);
}

void
ws_compare_devices_async (WsWorkbook *workbook, GPtrArray *devices, WsProgress *progress,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Comparison *comparison = g_new0 (Comparison, 1);

  comparison->workbook = ws_workbook_ref (workbook);
  comparison->progress = progress != NULL ? ws_progress_ref (progress) : NULL;
  comparison->timings = g_array_new (FALSE, TRUE, sizeof (WsTiming));
  g_array_set_clear_func (comparison->timings, timing_clear);
  g_array_set_size (comparison->timings, 1);
  for (guint i = 0; i < devices->len; i++) {
    WsDevice *device = devices->pdata[i];

    if (device->problem == NULL)
      g_array_append_vals (comparison->timings, &(WsTiming){ .device = ws_device_ref (device) }, 1);
  }
  g_task_set_task_data (task, comparison, comparison_free);
  g_task_run_in_thread (task, compare_in_thread);
}

GArray *
ws_compare_devices_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
