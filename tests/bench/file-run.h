/* A program opens a CSV file, recalculates it and saves its values. Each such run has a process of
 * its own, so that the memory is its own and nothing is warm. */

#pragma once

#include "bench.h"

/* All are doubles, as they pass between processes as a line of numbers. */
typedef struct {
  double open_ms; /* from the file to every formula's value */
  double recalc_ms, save_ms, peak_mb;
  double n_runs, n_programs; /* Warpsheet's only; programs built, or loaded from the disk cache */
} BenchFileRun;

/* A file in the temporary folder, which freeing deletes. */
typedef GFile BenchFile;

BenchFile *bench_file_new (GBytes *contents, GError **error);
void bench_file_free (BenchFile *file);

/* As `warpsheet-cli calc` does it: under Auto, or `on_device` with the device that was found. */
gboolean bench_time_warpsheet (const Bench *bench, BenchFile *file, gboolean on_device,
                               BenchFileRun *run, GError **error);

/* The child's side of that. */
gboolean bench_serve_file_run (Bench *bench, GError **error);

/* Without a timer, the figures are not numbers. */
gboolean bench_time_libreoffice (const Bench *bench, BenchFile *file, BenchFileRun *run,
                                 GError **error);

#define BENCH_NOT_RUN ((BenchFileRun){ NAN, NAN, NAN, NAN, NAN, NAN })

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchFile, bench_file_free)
