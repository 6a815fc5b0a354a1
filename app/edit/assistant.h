/* Help with a formula in an entry: a list of the functions that complete a name, the signature of
 * the call around the caret, coloured references, and F4. */

#pragma once

#include <gtk/gtk.h>

#define WS_TYPE_ASSISTANT (ws_assistant_get_type ())
G_DECLARE_FINAL_TYPE (WsAssistant, ws_assistant, WS, ASSISTANT, GtkPopover)

/* Signatures show on that side of `entry`. The assistant has the keys before the controllers that
 * the entry has already. */
void ws_assistant_attach (GtkText *entry, GtkPositionType side);
