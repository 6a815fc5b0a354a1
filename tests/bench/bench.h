/* What warpsheet-bench was asked for, and the tables that it can print. */

#pragma once

#include "opencl/device.h"
#include "store/value.h"

#define BENCH_MILLION 1000000

typedef struct {
  GStrv tables, sheets;
  int n_rows; /* 0 unless chosen */
  int n_arranged_rows, repeat, n_threads;
  double scale;
  char *device_choice; /* or NULL */
  char *timer;         /* the path of time-libreoffice, or NULL */
  char *file;          /* in a child process: the one to time */

  WsDevice *device; /* once found; or NULL */
} Bench;

gboolean bench_init (Bench *bench, int argc, char **argv, GError **error);
void bench_clear (Bench *bench);

gboolean bench_wants_table (const Bench *bench, const char *name);
gboolean bench_wants_sheet (const Bench *bench, const char *name);
gboolean bench_is_host_only (const Bench *bench);

/* `n_rows`, as --scale makes it. */
WsRow bench_scale (const Bench *bench, WsRow n_rows);

/* Sets `device`. Without a choice, having none is no error. */
gboolean bench_find_device (Bench *bench, GError **error);

/* The tables "recalc" and "files", which share their runs. */
gboolean bench_print_files (Bench *bench, GError **error);
gboolean bench_print_scaling (Bench *bench, GError **error);
gboolean bench_print_overheads (Bench *bench, GError **error);
gboolean bench_print_device (Bench *bench, GError **error);
gboolean bench_print_auto (Bench *bench, GError **error);
gboolean bench_print_arrange (Bench *bench, GError **error);

/* The second half of "arrange". */
gboolean bench_print_tools (Bench *bench, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bench, bench_clear)
