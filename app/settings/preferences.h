/* The Preferences dialog. */

#pragma once

#include <adwaita.h>

#define WS_TYPE_PREFERENCES (ws_preferences_get_type ())
G_DECLARE_FINAL_TYPE (WsPreferences, ws_preferences, WS, PREFERENCES, AdwPreferencesWindow)

void ws_preferences_present (GtkWindow *parent, GSettings *settings);
