#include "bench.h"

#include "base/error.h"
#include "calc/placement/device-probe.h"
#include "sheets.h"

#define MAX_ROWS 200000000
#define MAX_REPEAT 10000
#define MAX_THREADS 1024

static const char *const table_names[] = {
  "recalc", "files", "scaling", "overheads", "device", "auto", "arrange", NULL,
};

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
check_names (const char *kind, char **names, const char *const *known, GError **error)
{
  if (names[0] == NULL) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "--%ss names no %s", kind, kind);
    return FALSE;
  }
  for (; *names != NULL; names++) {
    if (!g_strv_contains (known, *names)) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   "There is no %s called “%s”; --help lists them", kind, *names);
      return FALSE;
    }
  }
  return TRUE;
}

/* 0 if it is no number. */
static guint64
get_device_number (const Bench *bench)
{
  guint64 number = 0;

  if (bench->device_choice != NULL)
    g_ascii_string_to_unsigned (bench->device_choice, 10, 1, G_MAXUINT, &number, NULL);
  return number;
}

static gboolean
check_options (const Bench *bench, gboolean has_rows, GError **error)
{
  if (has_rows && (bench->n_rows < BENCH_MIN_ROWS || bench->n_rows > MAX_ROWS))
    return refuse (error,
                   "--rows goes from " G_STRINGIFY (BENCH_MIN_ROWS) " to " G_STRINGIFY (MAX_ROWS));
  if (bench->n_arranged_rows < 1 || bench->n_arranged_rows > MAX_ROWS)
    return refuse (error, "--arrange-rows goes from 1 to " G_STRINGIFY (MAX_ROWS));
  if (!(bench->scale > 0 && bench->scale <= 1))
    return refuse (error, "--scale is above 0, and at most 1");
  if (bench->repeat < 1 || bench->repeat > MAX_REPEAT)
    return refuse (error, "--repeat goes from 1 to " G_STRINGIFY (MAX_REPEAT));
  if (bench->n_threads < 0 || bench->n_threads > MAX_THREADS)
    return refuse (error, "--threads goes from 0 to " G_STRINGIFY (MAX_THREADS));
  if (bench->device_choice != NULL && !bench_is_host_only (bench) &&
      !g_str_equal (bench->device_choice, "opencl") && get_device_number (bench) == 0)
    return refuse (error, "--device is host, opencl, or a number from 1");
  return check_names ("table", bench->tables, table_names, error) &&
         check_names ("sheet", bench->sheets, bench_sheet_names, error);
}

/* Whoever names sheets or a size is after those, and not after the whole survey. */
static char *
imply_tables (const Bench *bench, gboolean has_sheets, gboolean has_rows)
{
  if (!has_sheets && !has_rows)
    return g_strjoinv (",", (char **) table_names);
  return g_strconcat ("auto", bench->timer != NULL ? ",recalc,files" : "",
                      has_sheets ? "" : ",arrange", NULL);
}

gboolean
bench_init (Bench *bench, int argc, char **argv, GError **error)
{
  g_autofree char *all_tables = g_strjoinv (",", (char **) table_names);
  g_autofree char *all_sheets = g_strjoinv (",", (char **) bench_sheet_names);
  g_autofree char *tables_help = g_strconcat ("Some of ", all_tables, NULL);
  g_autofree char *sheets_help = g_strconcat ("Some of ", all_sheets, NULL);
  g_autofree char *tables = NULL;
  g_autofree char *sheets = NULL;
  gboolean only_arrange = FALSE, no_libreoffice = FALSE, has_rows;
  int n_rows = G_MININT;
  const GOptionEntry entries[] = {
    { "tables", 0, 0, G_OPTION_ARG_STRING, &tables, tables_help, "NAME,..." },
    { "sheets", 0, 0, G_OPTION_ARG_STRING, &sheets, sheets_help, "NAME,..." },
    { "scale", 0, 0, G_OPTION_ARG_DOUBLE, &bench->scale, "Multiply all row counts by this (1)",
      "FRACTION" },
    { "rows", 0, 0, G_OPTION_ARG_INT, &n_rows,
      "Rows of data in the tables auto and device, and at most in recalc and files", "N" },
    { "arrange", 0, 0, G_OPTION_ARG_NONE, &only_arrange, "The same as --tables arrange", NULL },
    { "arrange-rows", 0, 0, G_OPTION_ARG_INT, &bench->n_arranged_rows,
      "Rows to sort and filter (10000000)", "N" },
    { "device", 0, 0, G_OPTION_ARG_STRING, &bench->device_choice,
      "None, the best, or one of `warpsheet-cli devices` (the best, if any)", "host|opencl|N" },
    { "repeat", 0, 0, G_OPTION_ARG_INT, &bench->repeat, "Take the median of this many (5)", "N" },
    { "threads", 0, 0, G_OPTION_ARG_INT, &bench->n_threads, "Host threads (one a core)", "N" },
    { "libreoffice", 0, 0, G_OPTION_ARG_FILENAME, &bench->timer,
      "Compare with LibreOffice, using tests/bench/time-libreoffice", "PATH" },
    { "no-libreoffice", 0, 0, G_OPTION_ARG_NONE, &no_libreoffice,
      "Leave that out: it takes a minute or two for each file", NULL },
    { "time-file", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &bench->file, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("- time Warpsheet");

  *bench = (Bench){ .n_arranged_rows = 10 * BENCH_MILLION, .repeat = 5, .scale = 1 };
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (argc > 1)
    return refuse (error, "There are only options; --help lists them");
  has_rows = n_rows != G_MININT;
  bench->n_rows = has_rows ? n_rows : 0;
  if (no_libreoffice)
    g_clear_pointer (&bench->timer, g_free);
  if (tables == NULL)
    tables = only_arrange ? g_strdup ("arrange") : imply_tables (bench, sheets != NULL, has_rows);
  bench->tables = g_strsplit (tables, ",", -1);
  bench->sheets = g_strsplit (sheets != NULL ? sheets : all_sheets, ",", -1);
  return check_options (bench, has_rows, error);
}

void
bench_clear (Bench *bench)
{
  g_strfreev (bench->tables);
  g_strfreev (bench->sheets);
  g_free (bench->device_choice);
  g_free (bench->timer);
  g_free (bench->file);
  g_clear_pointer (&bench->device, ws_device_unref);
}

gboolean
bench_wants_table (const Bench *bench, const char *name)
{
  return g_strv_contains ((const char *const *) bench->tables, name);
}

gboolean
bench_wants_sheet (const Bench *bench, const char *name)
{
  return g_strv_contains ((const char *const *) bench->sheets, name);
}

gboolean
bench_is_host_only (const Bench *bench)
{
  return g_strcmp0 (bench->device_choice, "host") == 0;
}

WsRow
bench_scale (const Bench *bench, WsRow n_rows)
{
  return MAX ((WsRow) lround (n_rows * bench->scale), BENCH_MIN_ROWS);
}

gboolean
bench_find_device (Bench *bench, GError **error)
{
  g_autoptr (GPtrArray) untested = NULL;
  g_autoptr (GPtrArray) devices = NULL;
  guint64 number = get_device_number (bench);
  WsDevice *found = NULL;

  if (bench_is_host_only (bench))
    return TRUE;
  untested = ws_devices_find ();
  devices = ws_devices_test (untested, NULL);
  if (number == 0)
    found = ws_devices_get_best (devices);
  else if (number <= devices->len)
    found = devices->pdata[number - 1];
  if (found != NULL && found->problem == NULL)
    bench->device = ws_device_ref (found);
  else if (bench->device_choice != NULL)
    g_set_error (error, WS_ERROR, WS_FAILED_DEVICE, "--device %s: %s", bench->device_choice,
                 found != NULL ? found->problem : "there is no such usable OpenCL device");
  return bench->device != NULL || bench->device_choice == NULL;
}
