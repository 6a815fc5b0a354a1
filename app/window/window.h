/* A window: the start page, or one document. */

#pragma once

#include <adwaita.h>

#include "app/devices/device-list.h"

#define WS_TYPE_WINDOW (ws_window_get_type ())
G_DECLARE_FINAL_TYPE (WsWindow, ws_window, WS, WINDOW, AdwApplicationWindow)

/* Whether it shows this file, or is opening it. */
gboolean ws_window_has_file (WsWindow *self, GFile *file);

/* Whether nothing would be lost from view if it showed another document. */
gboolean ws_window_is_vacant (WsWindow *self);

/* In a vacant window. A NULL encoding is UTF-8, or the one chosen before. */
void ws_window_open (WsWindow *self, GFile *file, const char *encoding);

/* Once. */
void ws_window_set_devices (WsWindow *self, WsDeviceList *devices);

/* Offers an array of WsRecovery, one after another. */
void ws_window_offer_recoveries (WsWindow *self, GPtrArray *recoveries);

/* Once, before it is shown: takes its size and layout from `settings`, and keeps them there. */
void ws_window_keep_state (WsWindow *self, GSettings *settings);
