/* The template has a wide and a narrow row of buttons, which share their menus. */

#include "config.h"

#include "app/bars/toolbar.h"

struct _WsToolbar {
  AdwBin parent_instance;

  GMenu *format_menu;
};

G_DEFINE_FINAL_TYPE (WsToolbar, ws_toolbar, ADW_TYPE_BIN)

static void
ws_toolbar_class_init (WsToolbarClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               APP_PATH "/bars/toolbar.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), WsToolbar, format_menu);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void
ws_toolbar_init (WsToolbar *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (APP_PATH "/grid/grid-menu.ui");
  GMenuModel *formats = G_MENU_MODEL (gtk_builder_get_object (builder, "formats"));

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < g_menu_model_get_n_items (formats); i++) {
    g_autoptr (GMenuItem) section = g_menu_item_new_from_model (formats, i);

    g_menu_insert_item (self->format_menu, i, section);
  }
}
