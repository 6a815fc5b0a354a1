#include "app/panel/facts.h"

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
