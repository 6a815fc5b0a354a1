/* What a window shows before it has a sheet.
 *
 * Signals:
 *   open-file (GFile *file)                         a recent one was chosen
 *   open-example (WsExampleKind kind, WsRow n_rows) */

#pragma once

#include <adwaita.h>

#define WS_TYPE_START_PAGE (ws_start_page_get_type ())
G_DECLARE_FINAL_TYPE (WsStartPage, ws_start_page, WS, START_PAGE, AdwBin)

void ws_start_page_focus_examples (WsStartPage *self);
