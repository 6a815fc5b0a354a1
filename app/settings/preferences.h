/* The Preferences dialog. */

#pragma once

#include <adwaita.h>

void ws_preferences_present (GtkWindow *parent, GSettings *settings);
