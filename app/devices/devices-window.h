/* Every OpenCL device, and what to install to have one. */

#pragma once

#include <adwaita.h>

#include "app/devices/device-list.h"

#define WS_TYPE_DEVICES_WINDOW (ws_devices_window_get_type ())
G_DECLARE_FINAL_TYPE (WsDevicesWindow, ws_devices_window, WS, DEVICES_WINDOW, AdwWindow)

void ws_devices_window_present (GtkWindow *parent, WsDeviceList *list);
