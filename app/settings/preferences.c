/* The rows are bound to the settings, most through the application's actions. */

#include "config.h"

#include "app/settings/preferences.h"

#include "app/widgets/helpers.h"

struct _WsPreferences {
  AdwPreferencesWindow parent_instance;

  GtkScale *zoom;
};

G_DEFINE_FINAL_TYPE (WsPreferences, ws_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static char *
format_percent (GtkScale *scale, double value, gpointer user_data)
{
  return g_strdup_printf ("%.0f%%", value * 100);
}

static void
ws_preferences_class_init (WsPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/settings/preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, WsPreferences, zoom);
}

static void
ws_preferences_init (WsPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_scale_set_format_value_func (self->zoom, format_percent, NULL, NULL);
}

void
ws_preferences_present (GtkWindow *parent, GSettings *settings)
{
  WsPreferences *self = g_object_new (WS_TYPE_PREFERENCES, "transient-for", parent, NULL);

  gtk_widget_insert_action_group (GTK_WIDGET (self), "app",
                                  G_ACTION_GROUP (gtk_window_get_application (parent)));
  g_settings_bind (settings, "zoom", gtk_range_get_adjustment (GTK_RANGE (self->zoom)), "value",
                   G_SETTINGS_BIND_DEFAULT);
  ws_dialog_present (GTK_WINDOW (self));
}
