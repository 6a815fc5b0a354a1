#pragma once

#include <gtk/gtk.h>

/* Narrows a dialog's default width to that of the window that it is transient for. */
void ws_dialog_fit_parent (GtkWindow *dialog);
