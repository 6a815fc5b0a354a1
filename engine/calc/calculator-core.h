/* The calculator's work, on the calling thread. If a driver hangs, so does this; the calculator
 * then leaves the core to that thread, and makes another. */

#pragma once

#include "calc/calculator.h"

typedef struct WsCore WsCore;

/* Its results' generations follow `generation`. */
WsCore *ws_core_new (guint n_threads, guint64 generation);
void ws_core_free (WsCore *core);

/* Starts with the request's device given up, for that reason. */
void ws_core_set_failure (WsCore *core, const WsRequest *request, const char *failure);

/* Whether it holds anything of a driver's; and whether that request may call one. */
gboolean ws_core_has_device (const WsCore *core);

/* It must have a device. */
void ws_core_save_programs (WsCore *core);
gboolean ws_core_may_call_driver (const WsCore *core, const WsRequest *request);

/* As ws_calculator_run(). The request has its time, and `draw` goes into its random numbers. */
WsResults *ws_core_run (WsCore *core, WsWorkbook *workbook, const WsRequest *request, guint64 draw,
                        GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsCore, ws_core_free)
