/* A column's values with their counts, to search among and to tick.
 *
 * Signals:
 *   changed ()    the ticks or the search changed
 *   activated ()  Enter was pressed in the search
 *   stopped ()    Escape was pressed there */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

#define WS_TYPE_VALUE_LIST (ws_value_list_get_type ())
G_DECLARE_FINAL_TYPE (WsValueList, ws_value_list, WS, VALUE_LIST, GtkBox)

/* Once. Everything starts ticked. */
void ws_value_list_set_column (WsValueList *self, WsDocument *document, int column);

/* Shows an unpacked condition, unless it is none that ticks would have made. */
gboolean ws_value_list_set_condition (WsValueList *self, WsConditionTest test,
                                      const GPtrArray *operands, const GPtrArray *excepted);

/* Floating; NULL if it would keep every row. */
GVariant *ws_value_list_get_condition (WsValueList *self);

gboolean ws_value_list_keeps_any (WsValueList *self);
