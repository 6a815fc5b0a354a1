/* A dialog that tells what one column of a document's table holds. */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

#define WS_TYPE_SUMMARY_WINDOW (ws_summary_window_get_type ())
G_DECLARE_FINAL_TYPE (WsSummaryWindow, ws_summary_window, WS, SUMMARY_WINDOW, AdwWindow)

void ws_summary_window_present (GtkWindow *parent, WsDocument *document, int column);
