/* An entry counts characters, and the engine bytes. */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

/* The selected bytes; an empty range at the caret if there are none. */
WsTextRange ws_editable_get_range (GtkEditable *editable);

/* Leaves the caret after the new text. */
void ws_editable_replace_range (GtkEditable *editable, WsTextRange range, const char *text);
