/* What a window shows before it has a sheet. */

#pragma once

#include "app/files/files.h"

#define WS_TYPE_START_PAGE (ws_start_page_get_type ())
G_DECLARE_FINAL_TYPE (WsStartPage, ws_start_page, WS, START_PAGE, AdwBin)

/* They open what is chosen. */
void ws_start_page_set_files (WsStartPage *self, WsFiles *files);
void ws_start_page_focus_examples (WsStartPage *self);
