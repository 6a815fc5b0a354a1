/* The colours that pair a reference in a formula with its cells. */

#pragma once

#include <gtk/gtk.h>

/* That of the WsTypedReference with this number. */
GdkRGBA ws_reference_get_color (guint number);

/* From now on `entry` shows the references of a formula in their colours. */
void ws_entry_color_references (GtkText *entry);
