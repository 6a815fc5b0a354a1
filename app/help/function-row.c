/* Fills a row from the function's entry in the engine's catalogue. */

#include "config.h"

#include "app/help/function-row.h"

#include <glib/gi18n.h>
#include <string.h>

struct _WsFunctionRow {
  GtkListBoxRow parent_instance;

  const WsFunctionInfo *function;

  GtkLabel *call;
  GtkWidget *host_only;
  GtkLabel *summary;
  GtkLabel *example;
};

G_DEFINE_FINAL_TYPE (WsFunctionRow, ws_function_row, GTK_TYPE_LIST_BOX_ROW)

static void
ws_function_row_class_init (WsFunctionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/help/function-row.ui");
  gtk_widget_class_bind_template_child (widget_class, WsFunctionRow, call);
  gtk_widget_class_bind_template_child (widget_class, WsFunctionRow, host_only);
  gtk_widget_class_bind_template_child (widget_class, WsFunctionRow, summary);
  gtk_widget_class_bind_template_child (widget_class, WsFunctionRow, example);
}

static void
ws_function_row_init (WsFunctionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ws_function_row_new (const WsFunctionInfo *function)
{
  WsFunctionRow *self = g_object_new (WS_TYPE_FUNCTION_ROW, NULL);
  g_autofree char *call =
      g_markup_printf_escaped ("<b>%s</b>(%s)", function->name, function->arguments);
  g_autofree char *example =
      g_strdup_printf ("%s → %s", function->example, function->example_result);

  self->function = function;
  gtk_label_set_markup (self->call, call);
  gtk_widget_set_visible (self->host_only, !function->in_kernels);
  gtk_label_set_text (self->summary, gettext (function->summary));
  gtk_label_set_text (self->example, example);
  return GTK_WIDGET (self);
}

WsCategory
ws_function_row_get_category (WsFunctionRow *self)
{
  return ws_catalog_get_category (self->function);
}

gboolean
ws_function_row_matches (WsFunctionRow *self, const char *search)
{
  g_autofree char *text =
      g_strjoin (" ", self->function->name, gettext (self->function->summary),
                 gettext (ws_category_get_name (ws_function_row_get_category (self))), NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_autofree char *folded_search = g_utf8_casefold (search, -1);
  g_auto (GStrv) words = g_strsplit_set (folded_search, " =(", -1);

  for (guint i = 0; words[i] != NULL; i++) {
    if (strstr (folded, words[i]) == NULL)
      return FALSE;
  }
  return TRUE;
}
