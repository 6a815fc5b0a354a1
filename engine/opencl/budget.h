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
