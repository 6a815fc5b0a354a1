/* How long one workbook takes to recalculate on the host and on each device. */

#pragma once

#include "calc/calculator.h"

typedef struct {
  WsDevice *device; /* NULL for the host */
  char *failure;    /* why there are no figures, or NULL */

  /* The median of a few full recalculations, with kernels built and inputs uploaded beforehand.
   * Each lasts until a screenful of rows and the lone cells are on the host, as in a window. */
  double milliseconds;
  gint64 cells, device_cells; /* formula cells: all, and those that the device took */
  gint64 differences;         /* cells whose result is not the host's, bit for bit */
} WsTiming;

/* Gives an array of WsTiming: the host's, then one for each usable one of `devices`. It fails if
 * cancelled, or if the host cannot calculate the workbook. `progress` may be NULL. */
void ws_compare_devices_async (WsWorkbook *workbook, GPtrArray *devices, WsProgress *progress,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer user_data);
GArray *ws_compare_devices_finish (GAsyncResult *result, GError **error);

/* Both have every row. */
gint64 ws_results_count_differences (const WsResults *a, const WsResults *b);
