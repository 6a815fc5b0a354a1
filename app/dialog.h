/* What the dialogs that have a window of their own share. */

#pragma once

#include <gtk/gtk.h>

/* Presents a dialog, no wider than the window that it is transient for. */
void ws_dialog_present (GtkWindow *dialog);
