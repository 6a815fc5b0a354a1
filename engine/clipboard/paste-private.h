/* What pasting a clip and pasting text share. */

#pragma once

#include "clipboard/clip-private.h"
#include "clipboard/paste.h"

/* Turns the selection into the area that a block of that size is pasted over. */
gboolean ws_paste_find_area (const WsSheet *sheet, int width, WsRow height, WsArea *area,
                             GError **error);
