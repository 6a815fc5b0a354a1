/* How much of a device's memory a queue may take, and how much it has. */

#pragma once

#include "opencl/device.h"

#define WS_BUDGET_VARIABLE "WARPSHEET_DEVICE_MEMORY"

/* In bytes. */
typedef struct {
  guint64 limit, max_buffer, in_use;
} WsBudget;

/* Most of the device's memory, or what that variable says if that is less. */
WsBudget ws_budget_for_device (const WsDevice *device);

/* Lowers the limit to `limit`, if it is higher. */
void ws_budget_restrict (WsBudget *budget, guint64 limit);

/* Whether `n_buffers` of these sizes could be had at once, beside what is in use. */
gboolean ws_budget_has_room (const WsBudget *budget, const gsize *sizes, guint n_buffers);
