/* Functions on GTK's own widgets, which keep no state. */

#include "app/widgets/helpers.h"

void
ws_dialog_present (GtkWindow *dialog)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  int width, height;

  gtk_window_get_default_size (dialog, &width, &height);
  gtk_window_set_default_size (dialog, MIN (width, gtk_widget_get_width (parent)), height);
  gtk_window_present (dialog);
}

void
ws_widget_set_css_class (gpointer widget, const char *name, gboolean has_it)
{
  (has_it ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
}

void
ws_label_update (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

void
ws_label_show (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
ws_label_take (GtkLabel *label, char *text)
{
  ws_label_show (label, text);
  g_free (text);
}

static void
add_row (GtkGrid *grid, int row, const char *name)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "yalign", 0.0, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                 "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL),
                   1, row, 1, 1);
}

void
ws_facts_show (GtkGrid *grid, const WsFact *facts, gsize n_facts)
{
  for (int row = 0; row < (int) n_facts; row++) {
    if (gtk_grid_get_child_at (grid, 0, row) == NULL)
      add_row (grid, row, facts[row].name);
    gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, 1, row)), facts[row].value);
  }
}
