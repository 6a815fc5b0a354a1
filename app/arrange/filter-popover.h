/* Chooses a column's filter: values to keep, or a condition. It also offers to sort.
 *
 * Signals:
 *   chosen (int column, GVariant *condition)  NULL for no filter */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

#define WS_TYPE_FILTER_POPOVER (ws_filter_popover_get_type ())
G_DECLARE_FINAL_TYPE (WsFilterPopover, ws_filter_popover, WS, FILTER_POPOVER, GtkPopover)

/* It shows the filter that the column has. It is for one use, and leaves `parent` once closed. */
GtkPopover *ws_filter_popover_new (GtkWidget *parent, WsDocument *document, int column);
