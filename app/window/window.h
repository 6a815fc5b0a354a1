/* A window: the start page, or one document. */

#pragma once

#include "app/devices/device-list.h"
#include "app/files/files.h"

#define WS_TYPE_WINDOW (ws_window_get_type ())
G_DECLARE_FINAL_TYPE (WsWindow, ws_window, WS, WINDOW, AdwApplicationWindow)

WsFiles *ws_window_get_files (WsWindow *self);

/* Once. */
void ws_window_set_devices (WsWindow *self, WsDeviceList *devices);

/* Once, before it is shown: takes its size and layout from `settings`, and keeps them there. */
void ws_window_keep_state (WsWindow *self, GSettings *settings);
