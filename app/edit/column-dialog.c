/* Checks the formula before it closes, and shows which cell of the first row has which name. */

#include "config.h"

#include "app/edit/column-dialog.h"

#include <glib/gi18n.h>

#include "app/edit/assistant.h"
#include "app/edit/editor.h"
#include "app/widgets/helpers.h"

#define MAX_LEGEND_COLUMNS 26

struct _WsColumnDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  WsAssistant *assistant;
  GtkEditable *name_entry, *formula_entry;
  GtkLabel *formula_label, *problem_label, *legend;
};

G_DEFINE_FINAL_TYPE (WsColumnDialog, ws_column_dialog, ADW_TYPE_WINDOW)

static void
focus_formula (WsColumnDialog *self)
{
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->formula_entry));
}

static void
clear_problem (WsColumnDialog *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), FALSE);
  gtk_widget_remove_css_class (GTK_WIDGET (self->formula_entry), "error");
}

static void
show_problem (WsColumnDialog *self, const char *problem, int position)
{
  ws_label_show (self->problem_label, problem);
  gtk_widget_add_css_class (GTK_WIDGET (self->formula_entry), "error");
  focus_formula (self);
  gtk_editable_set_position (self->formula_entry, position);
}

static void
add (WsColumnDialog *self)
{
  const char *typed = gtk_editable_get_text (self->formula_entry);
  g_autofree char *name = g_strdup (gtk_editable_get_text (self->name_entry));
  g_autofree char *whole = g_strconcat (typed[0] == '=' ? "" : "=", typed, NULL);
  g_autofree char *formula = ws_typing_close (whole);
  int position;
  g_autofree char *problem = ws_editor_check_input (formula, &position);

  if (problem != NULL) {
    show_problem (self, problem, position);
    return;
  }
  g_signal_emit_by_name (self, "chosen", g_strstrip (name), formula);
  gtk_window_close (GTK_WINDOW (self));
}

/* Only a formula can go here, so its "=" comes by itself. */
static void
on_insert_text (GtkEditable *entry, const char *text, int length, int *position)
{
  if (gtk_editable_get_text (entry)[0] == '\0' && length != 0 && text[0] != '\0' && text[0] != '=')
    gtk_editable_insert_text (entry, "=", 1, position);
}

static void
ws_column_dialog_class_init (WsColumnDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("chosen", WS_TYPE_COLUMN_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

  g_type_ensure (WS_TYPE_ASSISTANT);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/edit/column-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, assistant);
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, name_entry);
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, formula_entry);
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, formula_label);
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, WsColumnDialog, legend);
  gtk_widget_class_bind_template_callback (widget_class, add);
  gtk_widget_class_bind_template_callback (widget_class, clear_problem);
  gtk_widget_class_bind_template_callback (widget_class, focus_formula);
}

static void
ws_column_dialog_init (WsColumnDialog *self)
{
  GtkEditable *text;

  gtk_widget_init_template (GTK_WIDGET (self));
  text = gtk_editable_get_delegate (self->formula_entry);
  ws_assistant_attach (self->assistant, GTK_TEXT (text));
  g_signal_connect (text, "insert-text", G_CALLBACK (on_insert_text), NULL);
}

/* The dialog may cover the header, so it tells which cell is which. */
static char *
mark_up_legend (const WsSheet *sheet, WsTable table)
{
  WsArea body = table.body;
  int end = MIN (body.end_column, body.first_column + MAX_LEGEND_COLUMNS);
  GString *legend = g_string_new (NULL);

  for (int column = body.first_column; column < end; column++) {
    g_autofree char *letter = ws_column_name (column);
    g_autofree char *name = ws_sheet_name_column (sheet, column);
    g_autofree char *entry =
        g_markup_printf_escaped ("<b>%s%d</b>\u00a0%s\u2003", letter, body.rows.first + 1, name);

    g_string_append (legend, entry);
  }
  return g_string_free (g_string_append (legend, end < body.end_column ? "…" : ""), FALSE);
}

GtkWindow *
ws_column_dialog_new (const WsSheet *sheet, WsTable table, WsArea cells)
{
  WsColumnDialog *self = g_object_new (WS_TYPE_COLUMN_DIALOG, NULL);
  g_autofree char *area = ws_area_name (cells);
  g_autofree char *label = g_strdup_printf (_ ("_Formula for Row %d"), cells.rows.first + 1);
  g_autofree char *legend = mark_up_legend (sheet, table);
  gboolean has_names = table.header >= 0;

  adw_window_title_set_subtitle (self->heading, area);
  gtk_label_set_label (self->formula_label, label);
  gtk_label_set_markup (self->legend, legend);
  gtk_widget_set_visible (GTK_WIDGET (self->legend), has_names);
  gtk_widget_set_visible (GTK_WIDGET (self->name_entry), has_names);
  gtk_widget_grab_focus (GTK_WIDGET (has_names ? self->name_entry : self->formula_entry));
  return GTK_WINDOW (self);
}
