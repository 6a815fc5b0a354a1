/* Finds the schema, also for a program that is not installed in the system's folders. */

#include "config.h"

#include "app/settings/settings.h"

/* GLib looks only in the desktop's data folders. A program that is installed elsewhere, or not at
 * all, has its schema at one of these places from its own folder. */
static const char *const schema_folders[] = { "../share/glib-2.0/schemas", "../data" };

static GSettingsSchema *
find_own_schema (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : ".");
  GSettingsSchema *schema = NULL;

  for (gsize i = 0; schema == NULL && i < G_N_ELEMENTS (schema_folders); i++) {
    g_autofree char *path = g_build_filename (folder, schema_folders[i], NULL);
    g_autoptr (GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory (path, NULL, FALSE, NULL);

    if (source != NULL)
      schema = g_settings_schema_source_lookup (source, APP_ID, FALSE);
  }
  return schema;
}

GSettings *
ws_settings_new (void)
{
  g_autoptr (GSettingsSchema) schema = find_own_schema ();

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APP_ID);
}
