/* Lists the catalogue under a heading for each category, and filters it. */

#include "config.h"

#include "app/help/functions-window.h"

#include <glib/gi18n.h>

#include "app/widgets/helpers.h"
#include "warpsheet.h"

#define PARENT_KEY "ws-functions-window"

static GtkWidget *
create_row (const WsFunctionInfo *function)
{
  GtkWidget *row = ws_widget_load (APP_PATH "/help/function-row.ui", "function_row");
  g_autofree char *call =
      g_markup_printf_escaped ("<b>%s</b>(%s)", function->name, function->arguments);
  g_autofree char *example =
      g_strdup_printf ("%s → %s", function->example, function->example_result);

  g_object_set_data (G_OBJECT (row), "function", (gpointer) function);
  gtk_label_set_markup (ws_widget_get_part (row, "call"), call);
  gtk_widget_set_visible (ws_widget_get_part (row, "host_only"), !function->in_kernels);
  gtk_label_set_text (ws_widget_get_part (row, "summary"), gettext (function->summary));
  gtk_label_set_text (ws_widget_get_part (row, "example"), example);
  return row;
}

static const char *
name_category (GtkListBoxRow *row)
{
  const WsFunctionInfo *function = g_object_get_data (G_OBJECT (row), "function");

  return gettext (ws_category_get_name (ws_catalog_get_category (function)));
}

/* Whether each word of the search is in the function's name, summary or category. */
static gboolean
is_wanted (GtkListBoxRow *row, gpointer search)
{
  const WsFunctionInfo *function = g_object_get_data (G_OBJECT (row), "function");
  g_autofree char *text =
      g_strjoin (" ", function->name, gettext (function->summary), name_category (row), NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_autofree char *folded_search = g_utf8_casefold (gtk_editable_get_text (search), -1);
  g_auto (GStrv) words = g_strsplit_set (folded_search, " =(", -1);

  for (guint i = 0; words[i] != NULL; i++) {
    if (strstr (folded, words[i]) == NULL)
      return FALSE;
  }
  return TRUE;
}

static void
update_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
  GtkWidget *heading = NULL;

  if (before == NULL || !g_str_equal (name_category (before), name_category (row))) {
    heading = g_object_new (GTK_TYPE_LABEL, "label", name_category (row), "xalign", 0.0, NULL);
    gtk_widget_add_css_class (heading, "title-4");
  }
  gtk_list_box_row_set_header (row, heading);
}

static void
on_search_changed (GtkWindow *window)
{
  gtk_list_box_invalidate_filter (ws_widget_get_part (window, "list"));
  gtk_adjustment_set_value (
      gtk_scrolled_window_get_vadjustment (ws_widget_get_part (window, "scroller")), 0);
}

static GtkWindow *
create_window (void)
{
  GtkWindow *window = ws_widget_load (APP_PATH "/help/functions-window.ui", "functions_window");
  GtkSearchEntry *search = ws_widget_get_part (window, "search");
  GtkListBox *list = ws_widget_get_part (window, "list");

  for (WsCategory category = 0; category < WS_N_CATEGORIES; category++) {
    for (guint i = 0; ws_catalog_get (i) != NULL; i++) {
      if (ws_catalog_get_category (ws_catalog_get (i)) == category)
        gtk_list_box_append (list, create_row (ws_catalog_get (i)));
    }
  }
  gtk_list_box_set_filter_func (list, is_wanted, search, NULL);
  gtk_list_box_set_header_func (list, update_heading, NULL, NULL);
  gtk_search_entry_set_key_capture_widget (search, GTK_WIDGET (window));
  g_signal_connect_swapped (search, "search-changed", G_CALLBACK (on_search_changed), window);
  g_signal_connect_swapped (search, "stop-search", G_CALLBACK (gtk_window_close), window);
  ws_dialog_close_on (window, "Escape|<Control>w");
  return window;
}

void
ws_functions_window_present (GtkWindow *parent)
{
  GtkWindow *window = g_object_get_data (G_OBJECT (parent), PARENT_KEY);

  if (window == NULL) {
    window = create_window ();
    gtk_window_set_transient_for (window, parent);
    g_object_set_data (G_OBJECT (parent), PARENT_KEY, window);
  }
  gtk_widget_grab_focus (ws_widget_get_part (window, "search"));
  gtk_editable_select_region (ws_widget_get_part (window, "search"), 0, -1);
  gtk_window_present (window);
}
