/* Sheets and results in a line or two. Anything that goes wrong here fails the test. */

#pragma once

#include "warpsheet.h"

/* From comma-separated text with decimal points. */
WsSheet *sheet_from_csv (const char *text);

/* Types `input` over a range such as "B2:B90", replacing the sheet. */
void sheet_set (WsSheet **sheet, const char *range, const char *input);
void sheet_set_cell (WsSheet **sheet, int column, WsRow row, const char *input);

/* The best usable device. Having none is a failure, never a reason to use the host. */
WsDevice *find_device (void);

/* All rows, on `device` or, if that is NULL, on the host. */
WsResults *calculate_with (WsCalculator *calculator, WsSheet *sheet, WsDevice *device);
WsResults *calculate (WsSheet *sheet, WsDevice *device);

/* Likewise; `calculator` may be NULL. */
WsResults *calculate_in_single (WsCalculator *calculator, WsSheet *sheet, WsDevice *device);

WsValue value_at (WsResults *results, const char *cell);
double number_at (WsResults *results, int column, WsRow row);
const WsRunReport *run_at (WsResults *results, const char *cell);

/* As the general format shows it. */
char *show_value (WsResults *results, WsValue value);
char *show_cell (WsResults *results, const char *cell);

/* Numbers bit for bit, and text by its bytes. */
void assert_same_cell (WsResults *a, WsResults *b, int column, WsRow row);
void assert_same_results (WsResults *a, WsResults *b);

typedef struct {
  const char *formula, *expected;
} Case;

/* Each formula, alone in a cell beside `csv`, shows what is expected; numbers within `tolerance`,
 * which is relative. */
void assert_cases (const char *csv, const Case *cases, gsize n_cases, double tolerance);

/* The parts of a list of arguments or constants, which starts after its opening bracket. */
GStrv split_list (const char *text);
