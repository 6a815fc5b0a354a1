/* Help with a formula in an entry: a list of the functions that complete a name, the signature of
 * the call around the caret, coloured references, and F4.
 *
 * It shows itself while it has something to say, and its parent places it. It is no popover, so
 * that clicks go through a signature to the cells below. */

#pragma once

#include <gtk/gtk.h>

#define WS_TYPE_ASSISTANT (ws_assistant_get_type ())
G_DECLARE_FINAL_TYPE (WsAssistant, ws_assistant, WS, ASSISTANT, GtkBox)

/* It helps in whichever of its entries has the focus. It gets the keys before the controllers that
 * the entry has already. */
void ws_assistant_attach (WsAssistant *self, GtkText *entry);

/* The one that had the focus last, or NULL. */
GtkEditable *ws_assistant_get_entry (WsAssistant *self);

/* Whether it shows the list, rather than a signature. */
gboolean ws_assistant_is_completing (WsAssistant *self);

/* Whether the keys are the input method's. */
gboolean ws_assistant_is_composing (WsAssistant *self);
