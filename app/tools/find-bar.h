/* Find and replace. It moves the cursor from match to match, and leaves the editing to the window.
 *
 * Signals:
 *   found (const WsMatches *matches)  they may be NULL, and last until the next time
 *   moved ()    the cursor was put on a match
 *   closed ()
 *   replace (WsSearch *search, const char *replacement, gboolean all) */

#pragma once

#include <adwaita.h>

#include "app/edit/editor.h"

#define WS_TYPE_FIND_BAR (ws_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsFindBar, ws_find_bar, WS, FIND_BAR, AdwBin)

/* Once, before the first document. */
void ws_find_bar_set_editor (WsFindBar *self, WsEditor *editor);
void ws_find_bar_set_document (WsFindBar *self, WsDocument *document);

/* Takes the focus. A selection of several cells becomes the place to search. */
void ws_find_bar_open (WsFindBar *self, gboolean to_replace);

/* Goes to the next match, or the previous one, as soon as they are known. */
void ws_find_bar_step (WsFindBar *self, gboolean backwards);
