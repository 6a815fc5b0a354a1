/* One function's arguments, summary and example. */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

#define WS_TYPE_FUNCTION_ROW (ws_function_row_get_type ())
G_DECLARE_FINAL_TYPE (WsFunctionRow, ws_function_row, WS, FUNCTION_ROW, GtkListBoxRow)

GtkWidget *ws_function_row_new (const WsFunctionInfo *function);
WsCategory ws_function_row_get_category (WsFunctionRow *self);

/* Whether each word of `search` is in its name, summary or category. */
gboolean ws_function_row_matches (WsFunctionRow *self, const char *search);
