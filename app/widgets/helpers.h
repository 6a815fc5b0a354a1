/* Small things that many widgets do to their labels, styles and dialogs. */

#pragma once

#include <gtk/gtk.h>

/* Presents a dialog, no wider than the window that it is transient for. */
void ws_dialog_present (GtkWindow *dialog);

void ws_widget_set_css_class (gpointer widget, const char *name, gboolean has_it);

/* Setting a label lays it out again, so this leaves one alone that has the text already. */
void ws_label_update (GtkLabel *label, const char *text);

/* NULL hides the label. */
void ws_label_show (GtkLabel *label, const char *text);

/* Shows the label with a text that it then frees. */
void ws_label_take (GtkLabel *label, char *text);

typedef struct {
  const char *name, *value;
} WsFact;

/* Fills a grid with one in each row. The names must be the same in each call. */
void ws_facts_show (GtkGrid *grid, const WsFact *facts, gsize n_facts);
