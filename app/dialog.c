/* A dialog's default width suits a wide window, so it is narrowed before it shows. */

#include "app/dialog.h"

void
ws_dialog_present (GtkWindow *dialog)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  int width, height;

  gtk_window_get_default_size (dialog, &width, &height);
  gtk_window_set_default_size (dialog, MIN (width, gtk_widget_get_width (parent)), height);
  gtk_window_present (dialog);
}
