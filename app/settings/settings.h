/* The program's GSettings; data/warpsheet.gschema.xml.in describes the keys. */

#pragma once

#include <gio/gio.h>

GSettings *ws_settings_new (void);
