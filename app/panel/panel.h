/* Where the document's model calculates, and how that went. */

#pragma once

#include "app/devices/device-list.h"
#include "app/shell.h"

#define WS_TYPE_PANEL (ws_panel_get_type ())
G_DECLARE_FINAL_TYPE (WsPanel, ws_panel, WS, PANEL, GtkBox)

/* Each model is told the chosen device, now and whenever it changes. */
void ws_panel_set_shell (WsPanel *self, WsShell *shell);

/* Once. */
void ws_panel_set_devices (WsPanel *self, WsDeviceList *devices);

/* Now, or once the devices are found. */
void ws_panel_choose_best_device (WsPanel *self);
