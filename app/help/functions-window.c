/* Lists the catalogue under a heading for each category, and filters it. */

#include "config.h"

#include "app/help/functions-window.h"

#include <glib/gi18n.h>

#include "app/help/function-row.h"

#define PARENT_KEY "ws-functions-window"

struct _WsFunctionsWindow {
  AdwWindow parent_instance;

  GtkEditable *search;
  GtkListBox *list;
  GtkAdjustment *scroll;
};

G_DEFINE_FINAL_TYPE (WsFunctionsWindow, ws_functions_window, ADW_TYPE_WINDOW)

static gboolean
is_wanted (GtkListBoxRow *row, gpointer user_data)
{
  WsFunctionsWindow *self = user_data;

  return ws_function_row_matches (WS_FUNCTION_ROW (row), gtk_editable_get_text (self->search));
}

static void
update_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
  WsCategory category = ws_function_row_get_category (WS_FUNCTION_ROW (row));
  GtkWidget *heading;

  if (before != NULL && ws_function_row_get_category (WS_FUNCTION_ROW (before)) == category) {
    gtk_list_box_row_set_header (row, NULL);
    return;
  }
  heading = gtk_label_new (gettext (ws_category_get_name (category)));
  gtk_label_set_xalign (GTK_LABEL (heading), 0);
  gtk_widget_add_css_class (heading, "title-4");
  gtk_list_box_row_set_header (row, heading);
}

static void
on_search_changed (WsFunctionsWindow *self)
{
  gtk_list_box_invalidate_filter (self->list);
  gtk_adjustment_set_value (self->scroll, 0);
}

static void
ws_functions_window_class_init (WsFunctionsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/help/functions-window.ui");
  gtk_widget_class_bind_template_child (widget_class, WsFunctionsWindow, search);
  gtk_widget_class_bind_template_child (widget_class, WsFunctionsWindow, list);
  gtk_widget_class_bind_template_child (widget_class, WsFunctionsWindow, scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
}

static void
ws_functions_window_init (WsFunctionsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (self->search), GTK_WIDGET (self));
  for (WsCategory category = 0; category < WS_N_CATEGORIES; category++) {
    for (guint i = 0; ws_catalog_get (i) != NULL; i++) {
      if (ws_catalog_get_category (ws_catalog_get (i)) == category)
        gtk_list_box_append (self->list, ws_function_row_new (ws_catalog_get (i)));
    }
  }
  gtk_list_box_set_filter_func (self->list, is_wanted, self, NULL);
  gtk_list_box_set_header_func (self->list, update_heading, NULL, NULL);
}

void
ws_functions_window_present (GtkWindow *parent)
{
  WsFunctionsWindow *self = g_object_get_data (G_OBJECT (parent), PARENT_KEY);

  if (self == NULL) {
    self = g_object_new (WS_TYPE_FUNCTIONS_WINDOW, "transient-for", parent, NULL);
    g_object_set_data (G_OBJECT (parent), PARENT_KEY, self);
  }
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
  gtk_window_present (GTK_WINDOW (self));
}
