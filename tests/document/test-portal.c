/* Saving a file that only the document portal grants. The linker makes every mount look like the
 * portal's; flatpak/try uses the real one. */

#include <gio/gunixmounts.h>

#include "documents.h"

#define PLAIN "item,qty\nnut,2\nbolt,3\n"

const char *__wrap_g_unix_mount_get_fs_type (GUnixMountEntry *mount);

const char *
__wrap_g_unix_mount_get_fs_type (GUnixMountEntry *mount)
{
  return "fuse.portal";
}

static void
test_formulas_go_in_fields (void)
{
  g_autoptr (WsDocument) document = open_text (PLAIN);

  g_assert_true (try_save (document, "a.csv", WS_SAVE_DEFAULT, NULL));
  set (document, "B3", "=B2");
  assert_saves_only_in_fields (document, PLAIN, "item,qty\nnut,2\nbolt,=B2\n");
  assert_text (list_files (), "a.csv");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/portal/formulas-go-in-fields", test_formulas_go_in_fields);
  return g_test_run ();
}
