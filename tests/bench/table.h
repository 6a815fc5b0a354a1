/* Aligned Markdown tables. A row is printed as soon as it is full, since the next may take minutes.
 */

#pragma once

#include <glib.h>

#define BENCH_MAX_COLUMNS 16

typedef struct {
  int widths[BENCH_MAX_COLUMNS];
  guint n_columns, next;
} BenchTable;

/* `headings` are divided by bars. Spaces after one widen its column. */
BenchTable bench_table_start (const char *title, const char *explanation, const char *headings);

/* Each of these fills the next cell. A figure that is not a number was not measured. */
void bench_table_add (BenchTable *table, const char *format, ...) G_GNUC_PRINTF (2, 3);
void bench_table_add_figure (BenchTable *table, double figure);
void bench_table_add_count (BenchTable *table, gint64 count);
