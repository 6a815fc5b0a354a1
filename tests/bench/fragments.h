/* CSV files whose formulas make no long runs. Columns A and B hold numbers, and C the formulas. */

#pragma once

#include "store/value.h"

typedef enum {
  BENCH_LONE_NUMBERS,      /* one shape, with another number in each row */
  BENCH_LONE_SHAPES,       /* no two rows have the same operators and functions */
  BENCH_BROKEN_BY_VALUES,  /* a run with a typed number in every 50th row */
  BENCH_BROKEN_BY_FORMULAS /* likewise, with a formula that differs each time */
} BenchFragments;

/* A header, then `n_rows`. */
GBytes *bench_fragments_write (BenchFragments kind, WsRow n_rows);
