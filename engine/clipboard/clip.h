/* Cells that were copied. A clip holds a snapshot of its sheet, so copying takes no time, and later
 * edits do not change it. Any thread may use it. */

#pragma once

#include <gio/gio.h>

#include "calc/results.h"

#define WS_MAX_CLIP_CELLS 250000000

typedef struct WsClip WsClip;

/* A clip of the visible cells of `selection`, in which whole columns and rows end with the data.
 * `sheet` only tells whether those are too many. */
WsClip *ws_clip_new (const WsSheet *sheet, WsArea selection, GError **error);
WsClip *ws_clip_ref (WsClip *clip);
void ws_clip_unref (WsClip *clip);

/* Gives it its cells, once they are calculated; or NULL, if they will not be. Only the first call
 * counts. Whatever reads the clip blocks until then. */
void ws_clip_settle (WsClip *clip, const WsResults *results);

/* The next rows as tab-separated text: about a megabyte, or nothing after the last. `*n_done`
 * counts the rows, from 0. */
GBytes *ws_clip_read_text (WsClip *clip, WsRow *n_done, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsClip, ws_clip_unref)
