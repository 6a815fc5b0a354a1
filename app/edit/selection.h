/* The selected rectangle of cells, and the cursor within it.
 *
 * Signals:
 *   changed () */

#pragma once

#include "warpsheet.h"

#define WS_TYPE_SELECTION (ws_selection_get_type ())
G_DECLARE_FINAL_TYPE (WsSelection, ws_selection, WS, SELECTION, GObject)

WsSelection *ws_selection_new (void);

WsArea ws_selection_get_area (WsSelection *self);
WsPlace ws_selection_get_cursor (WsSelection *self);
gboolean ws_selection_is_single (WsSelection *self);

/* The corner that moves when the selection is extended. */
WsPlace ws_selection_get_corner (WsSelection *self);

/* The cursor leaves these rows, and keeps off them. A range may still span them. */
void ws_selection_set_hidden (WsSelection *self, WsRowMask *hidden);

void ws_selection_move (WsSelection *self, WsPlace place);
void ws_selection_extend (WsSelection *self, WsPlace corner);

/* Selects from `anchor` to `corner`. */
void ws_selection_set (WsSelection *self, WsPlace anchor, WsPlace corner, WsPlace cursor);

/* With the cursor in its first cell. */
void ws_selection_set_area (WsSelection *self, WsArea area);

/* What Enter and Tab do. In a range the cursor goes round it. Otherwise Enter returns to the
 * column where a row of Tabs began. */
void ws_selection_advance (WsSelection *self, WsDirection direction);
