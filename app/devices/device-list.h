/* The OpenCL devices that all windows share, as they are found and tested in the background.
 *
 * Signals:
 *   changed ()        any of it did
 *   crash-changed ()  what the crash guard says did */

#pragma once

#include "warpsheet.h"

#define WS_TYPE_DEVICE_LIST (ws_device_list_get_type ())
G_DECLARE_FINAL_TYPE (WsDeviceList, ws_device_list, WS, DEVICE_LIST, GObject)

/* It loads no driver before ws_device_list_start(). */
WsDeviceList *ws_device_list_new (GSettings *settings);
GSettings *ws_device_list_get_settings (WsDeviceList *self);

/* Looks for devices, now or whenever the settings allow OpenCL. */
void ws_device_list_start (WsDeviceList *self);
gboolean ws_device_list_is_enabled (WsDeviceList *self);

/* Takes what a search gave, and tests those that need it. */
void ws_device_list_set_devices (WsDeviceList *self, GPtrArray *devices);

/* NULL until they are found; empty while OpenCL is off. */
GPtrArray *ws_device_list_get_devices (WsDeviceList *self);

/* The platforms that gave no device; and a new array of the devices, followed by those. */
guint ws_device_list_count_empty_platforms (WsDeviceList *self);
GPtrArray *ws_device_list_copy_all (WsDeviceList *self);

/* A new array, without those that wait for a verdict. */
GPtrArray *ws_device_list_copy_tested (WsDeviceList *self);

gboolean ws_device_list_is_busy (WsDeviceList *self);
gboolean ws_device_list_is_testing (WsDeviceList *self, const WsDevice *device);

/* With NULL, all of them. It also forgives their crashes. */
void ws_device_list_test_again (WsDeviceList *self, WsDevice *device);

/* "Usable", "Refused: …" */
char *ws_device_list_describe_state (WsDeviceList *self, const WsDevice *device);

/* What is not used because it crashed, or NULL. */
const char *ws_device_list_get_crash (WsDeviceList *self);
