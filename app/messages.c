/* Finds the message catalogues, and binds gettext to them. */

#include "config.h"

#include "app/messages.h"

#include <glib/gi18n.h>
#include <locale.h>

/* From the program's own folder: in an installation that was moved or staged; and in a build, for
 * the window and for the command line, which lies a folder deeper. Else LOCALEDIR is right. */
static const char *const catalogue_folders[] = { "../share/locale", "../po", "../../po" };

static gboolean
has_catalogue (const char *folder)
{
  for (const char *const *language = g_get_language_names (); *language != NULL; language++) {
    g_autofree char *path =
        g_build_filename (folder, *language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);

    if (g_file_test (path, G_FILE_TEST_EXISTS))
      return TRUE;
  }
  return FALSE;
}

static char *
find_catalogues (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *own_folder = g_path_get_dirname (program != NULL ? program : "/");

  for (gsize i = 0; i < G_N_ELEMENTS (catalogue_folders); i++) {
    g_autofree char *folder = g_build_filename (own_folder, catalogue_folders[i], NULL);

    if (has_catalogue (folder))
      return g_steal_pointer (&folder);
  }
  return g_strdup (LOCALEDIR);
}

void
ws_messages_translate (void)
{
  g_autofree char *folder = find_catalogues ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
ws_messages_stop_translating (void)
{
  bindtextdomain (GETTEXT_PACKAGE, "/dev/null");
}
