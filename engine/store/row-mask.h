/* A set of rows as a bitmap, for sets too scattered for a WsRowSet, such as those that a filter
 * hides. It never changes, so any thread may use it. Every function takes NULL as the empty set. */

#pragma once

#include "store/value.h"

typedef struct WsRowMask WsRowMask;

WsRowMask *ws_row_mask_ref (WsRowMask *mask);
void ws_row_mask_unref (WsRowMask *mask);

gboolean ws_row_mask_has (const WsRowMask *mask, WsRow row);
WsRow ws_row_mask_count (const WsRowMask *mask, WsRows within);

/* How many rows before `row` are outside the set; and the outside row with so many before it. */
WsRow ws_row_mask_to_place (const WsRowMask *mask, WsRow row);
WsRow ws_row_mask_from_place (const WsRowMask *mask, WsRow place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsRowMask, ws_row_mask_unref)
