/* Chooses among Auto, the host and each OpenCL device.
 *
 * Signals:
 *   changed ()  the mode or the device did */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_DEVICE_CHOOSER (ws_device_chooser_get_type ())
G_DECLARE_FINAL_TYPE (WsDeviceChooser, ws_device_chooser, WS, DEVICE_CHOOSER, AdwBin)

/* Once, with what ws_devices_find() gave. Until then the getter gives NULL. */
void ws_device_chooser_set_devices (WsDeviceChooser *self, GPtrArray *devices);
GPtrArray *ws_device_chooser_get_devices (WsDeviceChooser *self);

WsMode ws_device_chooser_get_mode (WsDeviceChooser *self);

/* The chosen device, else the best; NULL if none is usable. */
WsDevice *ws_device_chooser_get_device (WsDeviceChooser *self);

/* Now, or once the devices are found. With none usable, the choice stays. */
void ws_device_chooser_choose_best (WsDeviceChooser *self);
