/* One bar of a comparison of devices. */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

#define WS_TYPE_TIMING_ROW (ws_timing_row_get_type ())
G_DECLARE_FINAL_TYPE (WsTimingRow, ws_timing_row, WS, TIMING_ROW, GtkListBoxRow)

/* A full bar is `longest` milliseconds. */
GtkWidget *ws_timing_row_new (const WsTiming *timing, const WsTiming *host, double longest);
