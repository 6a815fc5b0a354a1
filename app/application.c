/* Starts the program, gives each file a window, and has the "app" actions. */

#include "config.h"

#include "app/application.h"

#include <glib/gi18n.h>

#include "app/devices/devices-window.h"
#include "app/settings/preferences.h"
#include "app/settings/settings.h"

/* For programs on their way to the disk cache. */
#define MAX_QUIT_DELAY G_TIME_SPAN_SECOND

struct _WsApplication {
  AdwApplication parent_instance;

  GSettings *settings;
  WsDeviceList *devices;
};

G_DEFINE_FINAL_TYPE (WsApplication, ws_application, ADW_TYPE_APPLICATION)

static GList *
get_windows (WsApplication *self)
{
  return gtk_application_get_windows (GTK_APPLICATION (self));
}

static WsWindow *
get_active_window (WsApplication *self)
{
  return WS_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (self)));
}

WsWindow *
ws_application_add_window (WsApplication *self)
{
  WsWindow *window = g_object_new (WS_TYPE_WINDOW, "application", self, NULL);
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  /* So that its dialogs leave the other windows free. */
  gtk_window_group_add_window (group, GTK_WINDOW (window));
  ws_window_keep_state (window, self->settings);
  ws_window_set_devices (window, self->devices);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

void
ws_application_open_file (WsApplication *self, GFile *file, WsWindow *preferred)
{
  for (GList *link = get_windows (self); link != NULL; link = link->next) {
    if (ws_files_has_file (ws_window_get_files (link->data), file)) {
      gtk_window_present (link->data);
      return;
    }
  }

  if (preferred != NULL && ws_files_is_vacant (ws_window_get_files (preferred)))
    gtk_window_present (GTK_WINDOW (preferred));
  else
    preferred = ws_application_add_window (self);
  ws_files_open (ws_window_get_files (preferred), file, NULL);
}

static void
on_recoveries_listed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsApplication) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) recoveries = ws_recovery_list_finish (result, &error);

  if (recoveries == NULL)
    g_message (_ ("Cannot look for unsaved edits: %s"), error->message);
  else if (get_active_window (self) != NULL)
    ws_files_offer_recoveries (ws_window_get_files (get_active_window (self)), recoveries);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  adw_show_about_window (GTK_WINDOW (get_active_window (user_data)), "application-name",
                         _ ("Warpsheet"), "application-icon", APP_ID, "version", VERSION,
                         "developer-name", _ ("The Warpsheet developers"), "comments",
                         _ ("A spreadsheet for CSV files that calculates with OpenCL"),
                         "license-type", GTK_LICENSE_GPL_3_0,
                         /* Translators: who or what made this translation, for the About window. */
                         "translator-credits", _ ("translator-credits"), NULL);
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  WsApplication *self = user_data;

  if (get_active_window (self) != NULL)
    ws_preferences_present (GTK_WINDOW (get_active_window (self)), self->settings);
}

static void
show_devices (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  WsApplication *self = user_data;

  if (get_active_window (self) != NULL)
    ws_devices_window_present (GTK_WINDOW (get_active_window (self)), self->devices);
}

static void
test_devices (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  ws_device_list_test_again (WS_APPLICATION (user_data)->devices, NULL);
}

static void
start_devices (WsApplication *self)
{
  g_autoptr (GAction) use_opencl = g_settings_create_action (self->settings, "use-opencl");

  g_action_map_add_action (G_ACTION_MAP (self), use_opencl);
  self->devices = ws_device_list_new (self->settings);
  ws_device_list_start (self->devices);
}

static void
apply_style (WsApplication *self)
{
  adw_style_manager_set_color_scheme (adw_application_get_style_manager (ADW_APPLICATION (self)),
                                      g_settings_get_enum (self->settings, "style"));
}

static void
load_settings (WsApplication *self)
{
  g_autoptr (GAction) style = NULL;

  self->settings = ws_settings_new ();
  style = g_settings_create_action (self->settings, "style");
  g_action_map_add_action (G_ACTION_MAP (self), style);
  g_signal_connect_swapped (self->settings, "changed::style", G_CALLBACK (apply_style), self);
  apply_style (self);
}

/* Each window with unsaved edits asks, and the program ends with the last. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autoptr (GList) windows = g_list_copy (get_windows (user_data));

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
ws_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { .name = "about", .activate = show_about },
    { .name = "devices", .activate = show_devices },
    { .name = "test-devices", .activate = test_devices },
    { .name = "preferences", .activate = show_preferences },
    { .name = "quit", .activate = quit },
  };

  G_APPLICATION_CLASS (ws_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  gtk_application_set_accels_for_action (GTK_APPLICATION (application), "app.quit",
                                         (const char *[]){ "<Control>q", NULL });

  gtk_application_set_accels_for_action (GTK_APPLICATION (application), "app.preferences",
                                         (const char *[]){ "<Control>comma", NULL });

  load_settings (WS_APPLICATION (application));
  start_devices (WS_APPLICATION (application));
  ws_recovery_list_async (NULL, on_recoveries_listed, g_object_ref (application));
}

static void
ws_application_shutdown (GApplication *application)
{
  gint64 deadline = g_get_monotonic_time () + MAX_QUIT_DELAY;

  G_APPLICATION_CLASS (ws_application_parent_class)->shutdown (application);
  while (ws_calculators_are_saving () && g_get_monotonic_time () < deadline)
    g_usleep (10 * G_TIME_SPAN_MILLISECOND);
}

static int
ws_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1; /* go on */
  g_print ("warpsheet " VERSION "\n");
  return EXIT_SUCCESS;
}

static void
ws_application_activate (GApplication *application)
{
  ws_application_add_window (WS_APPLICATION (application));
}

static void
ws_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  WsApplication *self = WS_APPLICATION (application);

  for (int i = 0; i < n_files; i++)
    ws_application_open_file (self, files[i], get_active_window (self));
}

static void
ws_application_finalize (GObject *object)
{
  g_clear_object (&WS_APPLICATION (object)->devices);
  g_clear_object (&WS_APPLICATION (object)->settings);
  G_OBJECT_CLASS (ws_application_parent_class)->finalize (object);
}

static void
ws_application_class_init (WsApplicationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ws_application_finalize;
  G_APPLICATION_CLASS (klass)->startup = ws_application_startup;
  G_APPLICATION_CLASS (klass)->shutdown = ws_application_shutdown;
  G_APPLICATION_CLASS (klass)->handle_local_options = ws_application_handle_local_options;
  G_APPLICATION_CLASS (klass)->activate = ws_application_activate;
  G_APPLICATION_CLASS (klass)->open = ws_application_open;
}

static void
ws_application_init (WsApplication *self)
{
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("A spreadsheet for CSV files that calculates with OpenCL"));
  g_application_add_main_option (G_APPLICATION (self), "version", '\0', G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Print the version"), NULL);
}

WsApplication *
ws_application_new (void)
{
  return g_object_new (WS_TYPE_APPLICATION, "application-id", APP_ID, "resource-base-path",
                       APP_PATH, "flags", G_APPLICATION_HANDLES_OPEN, NULL);
}
