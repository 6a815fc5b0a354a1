#include "config.h"

#include "app/bars/toolbar.h"

struct _WsToolbar {
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (WsToolbar, ws_toolbar, ADW_TYPE_BIN)

static void
ws_toolbar_class_init (WsToolbarClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               APP_PATH "/bars/toolbar.ui");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void
ws_toolbar_init (WsToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
