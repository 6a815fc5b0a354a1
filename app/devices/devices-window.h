/* Every OpenCL device, and what to install to have one. */

#pragma once

#include <adwaita.h>

#include "app/devices/device-list.h"

void ws_devices_window_present (GtkWindow *parent, WsDeviceList *list);
