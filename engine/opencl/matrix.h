/* Large products and inverses on a device, for formulas that the host otherwise evaluates. Each
 * waits for its own result alone. */

#pragma once

#include "functions/arrays/matrix-device.h"
#include "opencl/budget.h"
#include "opencl/context.h"

typedef struct {
  WsMatrixDevice offer;
  WsContext *context;
  double least_work; /* in multiplications */
  GCancellable *cancellable;
  WsWatchdog *watchdog;
  const WsBudget *budget; /* with what the columns take; or NULL for the device's whole */

  GMutex lock;
  gboolean was_used;
  GError *failure; /* after which it takes nothing more */
} WsMatrixRunner;

void ws_matrix_runner_init (WsMatrixRunner *runner, WsContext *context, double least_work,
                            GCancellable *cancellable);
void ws_matrix_runner_clear (WsMatrixRunner *runner);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsMatrixRunner, ws_matrix_runner_clear)
