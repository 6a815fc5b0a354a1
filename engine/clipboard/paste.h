/* The commands that paste. They hold all that they write, so they can be replayed without the
 * clipboard. These functions may take long, and wait for the clip: call them in a worker. They
 * return NULL with no error if there is nothing to do. */

#pragma once

#include "clipboard/clip.h"

typedef enum {
  WS_PASTE_ALL,
  WS_PASTE_VALUES,
  WS_PASTE_MOVE, /* as WS_PASTE_ALL, unless the sheet is the very one that the clip is of */
} WsPasteKind;

/* `*area` is the selection, and becomes what was pasted over. The block goes into the visible rows
 * from its first cell on, and repeats in each direction in which it fits a whole number of times.
 */
GVariant *ws_paste_clip (WsClip *clip, WsPasteKind kind, WsSheet *sheet, WsArea *area,
                         GCancellable *cancellable, GError **error);

/* The same for tab-separated UTF-8, whose fields are read as if typed. What starts with "=" is text
 * if it is no formula, or with WS_PASTE_VALUES. */
GVariant *ws_paste_text (const char *text, WsPasteKind kind, WsSheet *sheet, WsArea *area,
                         GCancellable *cancellable, GError **error);

/* Empties the clip's cells, after they were pasted elsewhere, if `sheet` is still the clip's. */
GVariant *ws_paste_clear_source (WsClip *clip, WsSheet *sheet, GError **error);
