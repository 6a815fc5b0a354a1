/* Where a model calculates, and how that went.
 *
 * Signals:
 *   go-to (const WsArea *area)  a run was activated
 *   notice (const char *text)   the user should be told this */

#pragma once

#include <gtk/gtk.h>

#include "app/devices/device-list.h"

#define WS_TYPE_PANEL (ws_panel_get_type ())
G_DECLARE_FINAL_TYPE (WsPanel, ws_panel, WS, PANEL, GtkBox)

/* The model is told the chosen device, now and whenever it changes. */
void ws_panel_set_model (WsPanel *self, WsModel *model);

/* Once. */
void ws_panel_set_devices (WsPanel *self, WsDeviceList *devices);

/* Now, or once the devices are found. */
void ws_panel_choose_best_device (WsPanel *self);
