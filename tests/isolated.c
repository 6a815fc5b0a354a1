/* Under G_TEST_OPTION_ISOLATE_DIRS, GLib gives each test new folders and never frees the old names.
 * Only the slow unwinder could tell that leak from ours, and it makes a test several times slower.
 * So the linker sends the adding of tests here, and each test excuses the names that it is given.
 */

#include <glib.h>

typedef struct {
  GTestFunc func;
  GTestDataFunc data_func;
  gconstpointer data;
} Test;

void __lsan_ignore_object (const void *object) __attribute__ ((weak));
void __wrap_g_test_add_func (const char *path, GTestFunc func);
void __wrap_g_test_add_data_func (const char *path, gconstpointer data, GTestDataFunc func);

static void
excuse_folders (void)
{
  gconstpointer names[] = {
    g_get_home_dir (),         g_get_user_cache_dir (),     g_get_user_config_dir (),
    g_get_user_data_dir (),    g_get_user_runtime_dir (),   g_get_user_state_dir (),
    g_get_system_data_dirs (), g_get_system_config_dirs (),
  };

  for (gsize i = 0; __lsan_ignore_object != NULL && i < G_N_ELEMENTS (names); i++)
    __lsan_ignore_object (names[i]);
}

static void
run_test (gconstpointer data)
{
  const Test *test = data;

  excuse_folders ();
  if (test->func != NULL)
    test->func ();
  else
    test->data_func (test->data);
}

static void
add_test (const char *path, Test test)
{
  excuse_folders (); /* those from g_test_init() */
  g_test_add_data_func_full (path, g_memdup2 (&test, sizeof test), run_test, g_free);
}

void
__wrap_g_test_add_func (const char *path, GTestFunc func)
{
  add_test (path, (Test){ .func = func });
}

void
__wrap_g_test_add_data_func (const char *path, gconstpointer data, GTestDataFunc func)
{
  add_test (path, (Test){ .data_func = func, .data = data });
}
