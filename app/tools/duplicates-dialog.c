/* The ticks are kept in a bitset, as the list has widgets only for the rows in view. */

#include "config.h"

#include "app/tools/duplicates-dialog.h"

struct _WsDuplicatesDialog {
  AdwMessageDialog parent_instance;

  int first_column;
  guint n_columns;
  GtkBitset *chosen;
  gboolean updating;

  GtkCheckButton *all;
  GtkListView *list;
};

G_DEFINE_FINAL_TYPE (WsDuplicatesDialog, ws_duplicates_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
update (WsDuplicatesDialog *self)
{
  guint64 n_chosen = gtk_bitset_get_size (self->chosen);

  self->updating = TRUE;
  gtk_check_button_set_active (self->all, n_chosen == self->n_columns);
  gtk_check_button_set_inconsistent (self->all, n_chosen > 0 && n_chosen < self->n_columns);
  self->updating = FALSE;
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", n_chosen > 0);
}

static void
on_all_toggled (WsDuplicatesDialog *self)
{
  g_autoptr (GtkSelectionModel) model = NULL;

  if (self->updating)
    return;
  gtk_bitset_remove_all (self->chosen);
  if (gtk_check_button_get_active (self->all))
    gtk_bitset_add_range (self->chosen, 0, self->n_columns);
  update (self);

  /* Has the rows bound again. */
  model = g_object_ref (gtk_list_view_get_model (self->list));
  gtk_list_view_set_model (self->list, NULL);
  gtk_list_view_set_model (self->list, model);
}

static void
on_toggled (GtkListItem *item, GtkCheckButton *button)
{
  WsDuplicatesDialog *self = WS_DUPLICATES_DIALOG (gtk_widget_get_root (GTK_WIDGET (button)));

  (gtk_check_button_get_active (button) ? gtk_bitset_add : gtk_bitset_remove) (
      self->chosen, gtk_list_item_get_position (item));
  update (self);
}

static void
on_bind (WsDuplicatesDialog *self, GtkListItem *item)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "active",
                    gtk_bitset_contains (self->chosen, gtk_list_item_get_position (item)), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_object (button, "toggled", G_CALLBACK (on_toggled), item, G_CONNECT_SWAPPED);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, button);
}

static void
ws_duplicates_dialog_finalize (GObject *object)
{
  gtk_bitset_unref (WS_DUPLICATES_DIALOG (object)->chosen);
  G_OBJECT_CLASS (ws_duplicates_dialog_parent_class)->finalize (object);
}

static void
ws_duplicates_dialog_class_init (WsDuplicatesDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ws_duplicates_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               APP_PATH "/tools/duplicates-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WsDuplicatesDialog, all);
  gtk_widget_class_bind_template_child (widget_class, WsDuplicatesDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, on_all_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
ws_duplicates_dialog_init (WsDuplicatesDialog *self)
{
  self->chosen = gtk_bitset_new_empty ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

AdwMessageDialog *
ws_duplicates_dialog_new (GListModel *names, WsArea body, WsArea selected)
{
  WsDuplicatesDialog *self = g_object_new (WS_TYPE_DUPLICATES_DIALOG, NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (g_object_ref (names));
  int first = MAX (selected.first_column, body.first_column);
  int end = MIN (selected.end_column, body.end_column);

  self->first_column = body.first_column;
  self->n_columns = g_list_model_get_n_items (names);
  if (first < end && (end - first > 1 || ws_rows_count (selected.rows) > 1))
    gtk_bitset_add_range (self->chosen, first - body.first_column, end - first);
  else
    gtk_bitset_add_range (self->chosen, 0, self->n_columns);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
  update (self);
  return ADW_MESSAGE_DIALOG (self);
}

GArray *
ws_duplicates_dialog_get_columns (WsDuplicatesDialog *self)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < self->n_columns; i++) {
    if (gtk_bitset_contains (self->chosen, i))
      g_array_append_vals (columns, &(int){ self->first_column + (int) i }, 1);
  }
  return columns;
}
