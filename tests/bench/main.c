/* warpsheet-bench: prints the tables of docs/performance.md. */

#include <locale.h>
#include <stdlib.h>

#include "bench.h"
#include "calc/placement/device-probe.h"
#include "file-run.h"
#include "opencl/crash-guard.h"

#define EXIT_USAGE 2

static const struct {
  const char *name;
  gboolean (*print) (Bench *bench, GError **error);
} tables[] = {
  { "scaling", bench_print_scaling }, { "overheads", bench_print_overheads },
  { "device", bench_print_device },   { "auto", bench_print_auto },
  { "arrange", bench_print_arrange },
};

static gboolean
print_tables (Bench *bench, GError **error)
{
  if (!bench_find_device (bench, error))
    return FALSE;
  g_print ("- Host: %u threads\n",
           bench->n_threads > 0 ? (guint) bench->n_threads : g_get_num_processors ());
  if (bench->device != NULL)
    g_print ("- Device: %s (%s, driver %s)\n", bench->device->name, bench->device->platform,
             bench->device->driver);
  else
    g_print ("- Device: none\n");
  g_print ("- Times are in milliseconds; those of recalculations are medians of %d.\n",
           bench->repeat);

  if (!bench_print_files (bench, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++) {
    if (bench_wants_table (bench, tables[i].name) && !tables[i].print (bench, error))
      return FALSE;
  }
  return TRUE;
}

static int
run (int argc, char **argv)
{
  g_auto (Bench) bench = { 0 };
  g_autoptr (GError) error = NULL;

  if (bench_init (&bench, argc, argv, &error) &&
      (bench.file != NULL ? bench_serve_file_run (&bench, &error) : print_tables (&bench, &error)))
    return EXIT_SUCCESS;
  g_printerr ("warpsheet-bench: %s\n", error->message);
  return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  ws_probe_serve (argc, argv);
  setlocale (LC_CTYPE, "");
  ws_crash_guard_exit (run (argc, argv));
}
