/* Three drop-down rows: the key, the kind of total, and the column to total. */

#include "config.h"

#include "app/tools/summarise-dialog.h"

struct _WsSummariseDialog {
  AdwMessageDialog parent_instance;

  int first_column;
  AdwComboRow *key, *total, *value;
};

G_DEFINE_FINAL_TYPE (WsSummariseDialog, ws_summarise_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
on_total_changed (WsSummariseDialog *self)
{
  if (self->value != NULL)
    gtk_widget_set_sensitive (GTK_WIDGET (self->value),
                              adw_combo_row_get_selected (self->total) != WS_TOTAL_COUNT);
}

static void
ws_summarise_dialog_class_init (WsSummariseDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/tools/summarise-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSummariseDialog, key);
  gtk_widget_class_bind_template_child (widget_class, WsSummariseDialog, total);
  gtk_widget_class_bind_template_child (widget_class, WsSummariseDialog, value);
  gtk_widget_class_bind_template_callback (widget_class, on_total_changed);
}

static void
ws_summarise_dialog_init (WsSummariseDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AdwMessageDialog *
ws_summarise_dialog_new (GListModel *names, int first_column, const WsGrouping *suggested)
{
  WsSummariseDialog *self = g_object_new (WS_TYPE_SUMMARISE_DIALOG, NULL);

  self->first_column = first_column;
  adw_combo_row_set_model (self->key, names);
  adw_combo_row_set_model (self->value, names);
  adw_combo_row_set_selected (self->key, suggested->key_column - first_column);
  adw_combo_row_set_selected (self->total, suggested->total);
  adw_combo_row_set_selected (self->value, suggested->value_column - first_column);
  on_total_changed (self);
  return ADW_MESSAGE_DIALOG (self);
}

WsGrouping
ws_summarise_dialog_get_grouping (WsSummariseDialog *self)
{
  return (WsGrouping){ self->first_column + (int) adw_combo_row_get_selected (self->key),
                       adw_combo_row_get_selected (self->total),
                       self->first_column + (int) adw_combo_row_get_selected (self->value) };
}
