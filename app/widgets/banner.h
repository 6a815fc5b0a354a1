/* A message across the window, with buttons that answer it. It is hidden until it has one. */

#pragma once

#include <gtk/gtk.h>

#define WS_TYPE_BANNER (ws_banner_get_type ())
G_DECLARE_FINAL_TYPE (WsBanner, ws_banner, WS, BANNER, GtkWidget)

/* Shows plain text, and removes the buttons. NULL hides the banner. */
void ws_banner_set_message (WsBanner *self, const char *message);

void ws_banner_add_button (WsBanner *self, const char *label, const char *detailed_action);
void ws_banner_add_menu (WsBanner *self, const char *label, GMenuModel *menu);
