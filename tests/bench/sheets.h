/* The benchmark sheets, built in memory at any size. The same name and size give the same sheet. */

#pragma once

#include "workbook/sheet.h"

#define BENCH_MIN_ROWS 3

/* No sheet has more than four columns of data. */
#define BENCH_INPUT_BYTES_PER_ROW (4 * sizeof (WsValue))

/* "orders", "options", "windows", "running", "lookups", "ledger", "cleanup", "wide", then NULL. */
extern const char *const bench_sheet_names[];

/* A header row, then `n_rows` of data: at least BENCH_MIN_ROWS. */
WsSheet *bench_sheet_new (const char *name, WsRow n_rows);

/* The one cell, a number, on which much of the sheet depends. */
WsArea bench_sheet_get_parameter (const char *name);

/* The sheet with that number multiplied by `factor`. */
WsSheet *bench_sheet_scale_parameter (WsSheet *sheet, const char *name, double factor);
