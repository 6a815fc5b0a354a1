/* warpsheet-bench: times the benchmark sheets on the host, on a device and under Auto. */

#include <locale.h>
#include <stdlib.h>

#include "arrange.h"
#include "libreoffice.h"
#include "measure.h"
#include "sheet/device-probe.h"
#include "sheets.h"
#include "store/error.h"
#include "store/memory.h"

#define EXIT_USAGE 2
#define MAX_REPEAT 10000

/* Enough for Auto to try each way. */
#define WARMING_ROUNDS 10

/* A sheet in LibreOffice holds few more rows than this. */
#define MAX_COMPARED_ROWS 1000000
static const char *const compared_sheets[] = { "orders", "options", NULL };

typedef struct {
  GStrv sheets;
  gboolean only_sheets, only_arrange;
  int n_rows, n_arranged_rows, repeat, n_threads;
  char *device, *timer;
  gboolean no_libreoffice;
} Options;

typedef struct {
  BenchTimes full, edit;
  double compile_ms;
  guint device_runs, n_runs;
  gint64 n_different;
  WsResults *after_full, *after_edit; /* the host's only */
} Figures;

static void
figures_clear (Figures *figures)
{
  g_clear_pointer (&figures->after_full, ws_results_unref);
  g_clear_pointer (&figures->after_edit, ws_results_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Figures, figures_clear)

static void
options_clear (Options *options)
{
  g_strfreev (options->sheets);
  g_free (options->device);
  g_free (options->timer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
check_options (const Options *options, GError **error)
{
  for (char **name = options->sheets; *name != NULL; name++) {
    if (!g_strv_contains (bench_sheet_names, *name)) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   "There is no sheet called “%s”; --help lists them", *name);
      return FALSE;
    }
  }
  if (options->sheets[0] == NULL)
    return refuse (error, "--sheets names no sheet");
  if (options->n_rows < BENCH_MIN_ROWS || options->n_rows > 200000000)
    return refuse (error, "--rows goes from " G_STRINGIFY (BENCH_MIN_ROWS) " to 200000000");
  if (options->n_arranged_rows < 1 || options->n_arranged_rows > 200000000)
    return refuse (error, "--arrange-rows goes from 1 to 200000000");
  if (options->repeat < 1 || options->repeat > MAX_REPEAT)
    return refuse (error, "--repeat goes from 1 to " G_STRINGIFY (MAX_REPEAT));
  if (options->n_threads < 0 || options->n_threads > 1024)
    return refuse (error, "--threads goes from 0 to 1024");
  return TRUE;
}

static gboolean
parse_options (Options *options, int argc, char **argv, GError **error)
{
  g_autofree char *all_sheets = g_strjoinv (",", (char **) bench_sheet_names);
  g_autofree char *sheets_help = g_strconcat ("Some of ", all_sheets, NULL);
  g_autofree char *sheets = NULL;
  const GOptionEntry entries[] = {
    { "sheets", 0, 0, G_OPTION_ARG_STRING, &sheets, sheets_help, "NAME,..." },
    { "rows", 0, 0, G_OPTION_ARG_INT, &options->n_rows, "Rows of data (1000000)", "N" },
    { "arrange", 0, 0, G_OPTION_ARG_NONE, &options->only_arrange,
      "Time only sorting and filtering, which --sheets leaves out", NULL },
    { "arrange-rows", 0, 0, G_OPTION_ARG_INT, &options->n_arranged_rows,
      "Rows to sort and filter (10000000)", "N" },
    { "device", 0, 0, G_OPTION_ARG_STRING, &options->device,
      "None, the best, or one of `warpsheet-cli devices` (the best, if any)", "host|opencl|N" },
    { "repeat", 0, 0, G_OPTION_ARG_INT, &options->repeat, "Take the median of this many (5)", "N" },
    { "threads", 0, 0, G_OPTION_ARG_INT, &options->n_threads, "Host threads (one a core)", "N" },
    { "libreoffice", 0, 0, G_OPTION_ARG_FILENAME, &options->timer,
      "Compare orders and options with LibreOffice, using tests/bench/time-libreoffice", "PATH" },
    { "no-libreoffice", 0, 0, G_OPTION_ARG_NONE, &options->no_libreoffice,
      "Leave that out: it takes minutes", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("- time recalculation");

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (argc > 1)
    return refuse (error, "There are only options; --help lists them");
  options->only_sheets = sheets != NULL;
  options->sheets = g_strsplit (sheets != NULL ? sheets : all_sheets, ",", -1);
  return check_options (options, error);
}

/* Without a choice, having no device is no error. */
static gboolean
find_device (const char *choice, WsDevice **device, GError **error)
{
  if (g_strcmp0 (choice, "host") == 0)
    return TRUE;

  gboolean best = choice == NULL || g_str_equal (choice, "opencl");
  guint64 number = 0;
  if (!best && !g_ascii_string_to_unsigned (choice, 10, 1, G_MAXUINT, &number, NULL))
    return refuse (error, "--device is host, opencl, or a number from 1");

  g_autoptr (GPtrArray) untested = ws_devices_find ();
  g_autoptr (GPtrArray) devices = ws_devices_test (untested, NULL);
  WsDevice *found = best ? ws_devices_get_best (devices) : NULL;
  if (!best && number <= devices->len)
    found = devices->pdata[number - 1];
  if (found != NULL && found->problem == NULL)
    *device = ws_device_ref (found);
  else if (choice != NULL)
    g_set_error (error, WS_ERROR, WS_FAILED_DEVICE, "--device %s: %s", choice,
                 found != NULL ? found->problem : "there is no such usable OpenCL device");
  return *device != NULL || choice == NULL;
}

static void
print_heading (const Options *options, const WsDevice *device)
{
  g_print ("Rows:   %d\n", options->n_rows);
  g_print ("Host:   %u threads\n",
           options->n_threads > 0 ? (guint) options->n_threads : g_get_num_processors ());
  if (device != NULL)
    g_print ("Device: %s (%s, driver %s)\n", device->name, device->platform, device->driver);
  else
    g_print ("Device: none\n");
  g_print (
      "Times are medians of %d. recalc: all cells computed, and the first 100 rows on the "
      "host.\nfetch: the other rows. edit: recalc after a change of the parameter cell.\n"
      "auto: once warm, and its ratio to the better side, for recalc with fetch and for edit.\n\n",
      options->repeat);
  g_print ("%-8s %-6s %10s %10s %10s %10s %12s %11s  %s\n", "sheet", "on", "recalc_ms", "fetch_ms",
           "edit_ms", "compile_ms", "device_runs", "auto_ratio", "against_host");
}

static void
print_figures (const char *name, const char *place, const Figures *figures)
{
  g_print ("%-8s %-6s %10.2f %10.2f %10.2f", name, place, figures->full.recalc_ms,
           figures->full.fetch_ms, figures->edit.recalc_ms);
}

static gboolean
warm_up (BenchRunner *runner, WsSheet *sheet, const char *name, GError **error)
{
  BenchTimes times;

  return runner->mode != WS_MODE_AUTO ||
         bench_repeat (runner, sheet, name, WARMING_ROUNDS, &times, error);
}

/* Takes `runner`, so that only one side at a time holds its memory. `host` has the results to
 * compare with, or gets them if it has none. */
static gboolean
time_side (BenchRunner *runner, WsSheet *sheet, const char *name, int repeat, Figures *host,
           Figures *figures, GError **error)
{
  g_autoptr (BenchRunner) owned G_GNUC_UNUSED = runner;

  runner->fetch_counts = TRUE;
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

  runner->fetch_counts = FALSE;
  if (!warm_up (runner, sheet, name, error) ||
      !bench_repeat (runner, sheet, name, repeat, &figures->edit, error))
    return FALSE;
  if (figures == host)
    host->after_edit = ws_results_ref (runner->results);
  else
    figures->n_different += bench_count_differences (host->after_edit, runner->results);
  return TRUE;
}

static void
print_against_host (const char *name, const char *place, const Figures *figures, const char *ratio)
{
  g_autofree char *runs = g_strdup_printf ("%u of %u", figures->device_runs, figures->n_runs);
  g_autofree char *verdict =
      g_strdup_printf ("%" G_GINT64_FORMAT " cells DIFFER", figures->n_different);

  print_figures (name, place, figures);
  g_print (" %10.0f %12s %11s  %s\n", figures->compile_ms, runs, ratio,
           figures->n_different == 0 ? "same bits" : verdict);
}

static double
with_fetch (const Figures *figures)
{
  return figures->full.recalc_ms + figures->full.fetch_ms;
}

/* Auto against the device or the host, in full recalculations or, given `name`, in edits. */
static gboolean
rate_auto (const Options *options, WsSheet *sheet, const char *name, WsDevice *device,
           gboolean device_is_better, double *ratio, GError **error)
{
  g_autoptr (BenchRunner) runner = bench_runner_new_auto (device, options->n_threads);
  g_autoptr (BenchRunner) rival =
      bench_runner_new (device_is_better ? device : NULL, options->n_threads);

  runner->fetch_counts = name == NULL;
  return warm_up (runner, sheet, name, error) &&
         bench_alternate (runner, rival, sheet, name, options->repeat, ratio, error);
}

/* Adds the cells in which the device or Auto differ from the host to `n_different`. */
static gboolean
time_sheet (const Options *options, const char *name, WsDevice *device, gint64 *n_different,
            GError **error)
{
  g_autoptr (WsSheet) sheet = bench_sheet_new (name, options->n_rows);
  g_auto (Figures) host = { 0 };
  Figures on_device = { 0 }, on_auto = { 0 };
  g_autofree char *ratios = NULL;
  double full_ratio, edit_ratio;
  int repeat = options->repeat, n_threads = options->n_threads;

  if (!time_side (bench_runner_new (NULL, n_threads), sheet, name, repeat, &host, &host, error))
    return FALSE;
  print_figures (name, "host", &host);
  g_print ("\n");
  if (device == NULL)
    return TRUE;

  if (!time_side (bench_runner_new (device, n_threads), sheet, name, repeat, &host, &on_device,
                  error))
    return FALSE;
  print_against_host (name, "device", &on_device, "");

  if (!time_side (bench_runner_new_auto (device, n_threads), sheet, name, repeat, &host, &on_auto,
                  error))
    return FALSE;
  if (!rate_auto (options, sheet, NULL, device, with_fetch (&on_device) < with_fetch (&host),
                  &full_ratio, error) ||
      !rate_auto (options, sheet, name, device, on_device.edit.recalc_ms < host.edit.recalc_ms,
                  &edit_ratio, error))
    return FALSE;
  ratios = g_strdup_printf ("%.2f %.2f", full_ratio, edit_ratio);
  print_against_host (name, "auto", &on_auto, ratios);
  *n_different += on_device.n_different + on_auto.n_different;
  return TRUE;
}

static gboolean
compare_with_libreoffice (const Options *options, GError **error)
{
  int n_rows = MIN (options->n_rows, MAX_COMPARED_ROWS);
  gboolean has_heading = FALSE;

  for (char **name = options->sheets; *name != NULL; name++) {
    if (!g_strv_contains (compared_sheets, *name))
      continue;
    if (!has_heading)
      g_print ("\nThe host against LibreOffice, from one CSV file of %d rows:\n\n"
               "%-8s %-6s %12s %15s %8s\n",
               n_rows, "sheet", "task", "warpsheet_ms", "libreoffice_ms", "ratio");
    has_heading = TRUE;

    BenchOpening ours, theirs;
    if (!bench_compare_with_libreoffice (options->timer, *name, n_rows, options->repeat,
                                         options->n_threads, &ours, &theirs, error))
      return FALSE;
    g_print ("%-8s %-6s %12.2f %15.0f %8.1f\n", *name, "open", ours.open_ms, theirs.open_ms,
             theirs.open_ms / ours.open_ms);
    g_print ("%-8s %-6s %12.2f %15.0f %8.1f\n", *name, "recalc", ours.recalc_ms, theirs.recalc_ms,
             theirs.recalc_ms / ours.recalc_ms);
  }
  return TRUE;
}

static gboolean
time_sheets (const Options *options, GError **error)
{
  g_autoptr (WsDevice) device = NULL;
  gint64 n_different = 0;

  if (!ws_memory_check ((guint64) options->n_rows * BENCH_INPUT_BYTES_PER_ROW, error) ||
      !find_device (options->device, &device, error))
    return FALSE;
  print_heading (options, device);
  for (char **name = options->sheets; *name != NULL; name++) {
    if (!time_sheet (options, *name, device, &n_different, error)) {
      g_prefix_error (error, "%s: ", *name);
      return FALSE;
    }
  }
  if (n_different > 0) {
    g_set_error (error, WS_ERROR, WS_FAILED_DEVICE, "The device's results differ from the host's");
    return FALSE;
  }
  return options->timer == NULL || options->no_libreoffice ||
         compare_with_libreoffice (options, error);
}

static gboolean
run (const Options *options, GError **error)
{
  if (!options->only_arrange) {
    if (!time_sheets (options, error))
      return FALSE;
    if (options->only_sheets)
      return TRUE;
    g_print ("\n");
  }
  return bench_arrange (options->n_arranged_rows, options->repeat, error);
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = { .n_rows = 1000000, .n_arranged_rows = 10000000, .repeat = 5 };
  g_autoptr (GError) error = NULL;

  ws_probe_serve (argc, argv);
  setlocale (LC_CTYPE, "");
  if (parse_options (&options, argc, argv, &error) && run (&options, &error))
    return EXIT_SUCCESS;
  g_printerr ("warpsheet-bench: %s\n", error->message);
  return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
}
