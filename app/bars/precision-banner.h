/* Says that results are approximate, for as long as they may be. It cannot be dismissed. */

#pragma once

#include "app/shell.h"

#define WS_TYPE_PRECISION_BANNER (ws_precision_banner_get_type ())
G_DECLARE_FINAL_TYPE (WsPrecisionBanner, ws_precision_banner, WS, PRECISION_BANNER, GtkBox)

void ws_precision_banner_set_shell (WsPrecisionBanner *self, WsShell *shell);
