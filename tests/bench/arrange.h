/* Timing sorts and filters, from complete results to the new sheet. */

#pragma once

#include <glib.h>

/* Prints a table of the medians of `repeat`. */
gboolean bench_arrange (int n_rows, int repeat, GError **error);
