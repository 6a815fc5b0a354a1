/* A day's work on a large file: a formula column, a rate, a filter, a sort, an export, and back.
 * Row i, from 0, has the quantity i % 5 + 1 and the price 1 + 0.25 (i % 4). */

#pragma once

#include "tests/app/driver.h"

/* Writes the file into the current folder. `n_rows` is a multiple of 40. */
void write_sales (WsRow n_rows);

typedef struct {
  const char *name;
  void (*take) (WsWindow *window, WsRow n_rows);
} SalesStep;

/* In order, from an empty window on, and then a row of zeros. Each checks what the window shows.
 * None reads much of a file, so a benchmark may time the main loop through them. */
extern const SalesStep sales_steps[];

/* After the steps: checks every line of the export. */
void check_sales_export (WsRow n_rows);
