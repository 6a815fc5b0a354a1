/* One device: its facts, its state, and the button that tests it again. */

#pragma once

#include <gtk/gtk.h>

#include "app/devices/device-list.h"

#define WS_TYPE_DEVICE_CARD (ws_device_card_get_type ())
G_DECLARE_FINAL_TYPE (WsDeviceCard, ws_device_card, WS, DEVICE_CARD, GtkBox)

/* Both must last until the next call. */
void ws_device_card_show (WsDeviceCard *self, WsDeviceList *list, WsDevice *device);
