#include "file-run.h"

#include <string.h>

#include "base/error.h"
#include "base/replacement.h"
#include "document/load.h"
#include "formats/source.h"
#include "measure.h"

#define N_COMMON_FIGURES 4
#define N_OWN_FIGURES 6

BenchFile *
bench_file_new (GBytes *contents, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (BenchFile) file = g_file_new_tmp ("warpsheet-bench-XXXXXX.csv", &stream, error);
  gsize size;
  gconstpointer data = g_bytes_get_data (contents, &size);

  return file != NULL && ws_replace_contents (file, data, size, NULL, error)
             ? g_steal_pointer (&file)
             : NULL;
}

void
bench_file_free (BenchFile *file)
{
  g_file_delete (file, NULL, NULL);
  g_object_unref (file);
}

static gboolean
read_figures (const char *const *argv, guint n_figures, BenchFileRun *run, GError **error)
{
  double *const figures[N_OWN_FIGURES] = { &run->open_ms, &run->recalc_ms, &run->save_ms,
                                           &run->peak_mb, &run->n_runs,    &run->n_programs };
  g_autofree char *output = NULL;
  char *next;
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                     &status, error) ||
      !g_spawn_check_wait_status (status, error)) {
    g_prefix_error (error, "%s: ", argv[0]);
    return FALSE;
  }
  next = output;
  for (guint i = 0; i < n_figures; i++) {
    const char *start = next;

    *figures[i] = g_ascii_strtod (start, &next);
    if (next == start) {
      g_set_error (error, WS_ERROR, WS_FAILED_FORMAT, "%s did not print %u figures", argv[0],
                   n_figures);
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
bench_time_libreoffice (const Bench *bench, BenchFile *file, BenchFileRun *run, GError **error)
{
  const char *argv[] = { bench->timer, g_file_peek_path (file), NULL };

  *run = BENCH_NOT_RUN;
  return bench->timer == NULL || read_figures (argv, N_COMMON_FIGURES, run, error);
}

gboolean
bench_time_warpsheet (const Bench *bench, BenchFile *file, gboolean on_device, BenchFileRun *run,
                      GError **error)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", error);
  g_autofree char *repeat = g_strdup_printf ("--repeat=%d", bench->repeat);
  g_autofree char *threads = g_strdup_printf ("--threads=%d", bench->n_threads);
  g_autofree char *device = g_strconcat (
      "--device=", bench->device_choice != NULL ? bench->device_choice : "opencl", NULL);
  const char *argv[] = {
    program, "--time-file", g_file_peek_path (file),
    repeat,  threads,       on_device || bench_is_host_only (bench) ? device : NULL,
    NULL,
  };

  return program != NULL && read_figures (argv, N_OWN_FIGURES, run, error);
}

/* getrusage() would count the parent's memory at the time of the fork. */
static double
read_peak_mb (void)
{
  g_autofree char *status = NULL;
  const char *line;

  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL) ||
      (line = strstr (status, "VmHWM:")) == NULL)
    return NAN;
  return g_ascii_strtod (line + strlen ("VmHWM:"), NULL) / 1024;
}

static gboolean
time_saving (const WsLoaded *loaded, WsResults *results, guint n_threads, double *ms,
             GError **error)
{
  WsWriteRequest request = { .mode = WS_WRITE_VALUES,
                             .source = loaded->source,
                             .sheet = ws_workbook_get_sheet (loaded->workbook, WS_MAIN_SHEET),
                             .results = results,
                             .n_threads = n_threads };
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autoptr (BenchFile) file = bench_file_new (nothing, error);
  gint64 start = g_get_monotonic_time ();
  g_autoptr (WsReplacement) output = file != NULL ? ws_replacement_new (file, error) : NULL;

  if (output == NULL ||
      !ws_write_sheet (&request, ws_replacement_get_stream (output), NULL, NULL, NULL, error) ||
      !ws_replacement_commit (output, error))
    return FALSE;
  *ms = bench_ms_since (start);
  return TRUE;
}

gboolean
bench_serve_file_run (Bench *bench, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (bench->file);
  g_autoptr (BenchRunner) runner = NULL;
  g_autoptr (WsLoaded) loaded = NULL;
  BenchFileRun run;
  BenchTimes times;
  gint64 start;

  if (bench->device_choice != NULL && !bench_find_device (bench, error))
    return FALSE;
  runner = bench->device != NULL ? bench_runner_new (bench->device, bench->n_threads)
                                 : bench_runner_new_as_command (bench);
  start = g_get_monotonic_time ();
  loaded = ws_load_file (file, &(WsReadOptions){ .n_threads = bench->n_threads }, NULL, NULL, NULL,
                         error);
  if (loaded == NULL || !bench_run (runner, ws_workbook_get_sheet (loaded->workbook, WS_MAIN_SHEET),
                                    TRUE, &times, error))
    return FALSE;
  run.open_ms = bench_ms_since (start);
  if (!bench_repeat (runner, ws_workbook_get_sheet (loaded->workbook, WS_MAIN_SHEET), NULL,
                     bench->repeat, &times, error) ||
      !time_saving (loaded, runner->results, bench->n_threads, &run.save_ms, error))
    return FALSE;
  g_print ("%f %f %f %f %u %u\n", run.open_ms, times.total_ms, run.save_ms, read_peak_mb (),
           ws_results_get_report (runner->results)->runs->len, runner->n_programs);
  return TRUE;
}
