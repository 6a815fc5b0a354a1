/* The rows are bound to the settings, most through the application's actions. */

#include "config.h"

#include "app/settings/preferences.h"

#include "app/widgets/helpers.h"

static char *
format_percent (GtkScale *scale, double value, gpointer user_data)
{
  return g_strdup_printf ("%.0f%%", value * 100);
}

void
ws_preferences_present (GtkWindow *parent, GSettings *settings)
{
  GtkWindow *window = ws_widget_load (APP_PATH "/settings/preferences.ui", "preferences");
  GtkScale *zoom = ws_widget_get_part (window, "zoom");

  gtk_scale_set_format_value_func (zoom, format_percent, NULL, NULL);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "app",
                                  G_ACTION_GROUP (gtk_window_get_application (parent)));
  g_settings_bind (settings, "zoom", gtk_range_get_adjustment (GTK_RANGE (zoom)), "value",
                   G_SETTINGS_BIND_DEFAULT);
  ws_dialog_present (window, parent);
}
