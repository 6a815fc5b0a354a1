/* The banners about how a file was read, each with the way to choose otherwise. */

#pragma once

#include "app/files/format-bar.h"

#define WS_TYPE_NOTICE_BAR (ws_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsNoticeBar, ws_notice_bar, WS, NOTICE_BAR, GtkBox)

/* Some notices offer a menu of `format_bar`. */
void ws_notice_bar_set_shell (WsNoticeBar *self, WsShell *shell, WsFormatBar *format_bar);
