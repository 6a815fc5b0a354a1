/* Entries are checked against their names when read; the least recently used make room. */

#include "opencl/program-cache.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The keys, the build log and the binary. Another format needs another folder. */
#define ENTRY_TYPE "(assay)"
#define FOLDER "programs"
#define SUFFIX ".bin"

typedef struct {
  char *path;
  gint64 last_use;
  guint64 size;
} File;

static char *
build_path (const char *name)
{
  return g_build_filename (g_get_user_cache_dir (), "warpsheet", FOLDER, name, NULL);
}

static char *
name_entry (GBytes *contents)
{
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);

  return g_strconcat (hash, SUFFIX, NULL);
}

/* The name of the key's entry, or NULL. It is always in the cache's own folder. */
static char *
follow_key (const char *key)
{
  g_autofree char *link = build_path (key);
  g_autofree char *target = g_file_read_link (link, NULL);

  return target != NULL ? g_path_get_basename (target) : NULL;
}

char *
ws_program_cache_make_key (const char *const *facts)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (; *facts != NULL; facts++)
    g_checksum_update (checksum, (const guchar *) *facts, (gssize) strlen (*facts) + 1);
  return g_strdup (g_checksum_get_string (checksum));
}

gboolean
ws_program_cache_has (const char *key)
{
  g_autofree char *link = build_path (key);

  return g_file_test (link, G_FILE_TEST_IS_REGULAR);
}

void
ws_program_cache_remove (const char *key)
{
  g_autofree char *name = follow_key (key);
  g_autofree char *path = name != NULL ? build_path (name) : NULL;

  if (path != NULL)
    g_unlink (path);
}

static GBytes *
read_entry (const char *name)
{
  g_autofree char *path = build_path (name);
  g_autofree char *true_name = NULL;
  g_autoptr (GBytes) contents = NULL;
  char *data;
  gsize size;

  if (!g_file_get_contents (path, &data, &size, NULL))
    return NULL;
  contents = g_bytes_new_take (data, size);
  true_name = name_entry (contents);
  if (!g_str_equal (name, true_name)) {
    g_unlink (path);
    return NULL;
  }
  utimensat (AT_FDCWD, path, NULL, 0);
  return g_steal_pointer (&contents);
}

gboolean
ws_program_cache_load (const char *key, WsCachedProgram *program)
{
  g_autofree char *name = follow_key (key);
  g_autoptr (GBytes) contents = name != NULL ? read_entry (name) : NULL;
  g_autoptr (GVariant) entry = NULL;
  g_autoptr (GVariant) binary = NULL;

  if (contents == NULL)
    return FALSE;
  entry =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (ENTRY_TYPE), contents, FALSE));
  g_variant_get (entry, "(^ass@ay)", &program->keys, &program->log, &binary);

  /* A copy, as a driver may expect it to be aligned. */
  program->binary = g_bytes_new (g_variant_get_data (binary), g_variant_get_size (binary));
  return g_strv_contains ((const char *const *) program->keys, key);
}

static int
compare_last_uses (gconstpointer a, gconstpointer b)
{
  gint64 in_a = ((const File *) a)->last_use, in_b = ((const File *) b)->last_use;

  return (in_a < in_b) - (in_a > in_b);
}

static void
file_clear (gpointer data)
{
  g_free (((File *) data)->path);
}

/* Files of one type, the last used first. Those that a crash left half written age like others. */
static GArray *
list_files (mode_t type)
{
  g_autofree char *folder = build_path (NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GArray *files = g_array_new (FALSE, FALSE, sizeof (File));
  const char *name;

  g_array_set_clear_func (files, file_clear);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = build_path (name);
    struct stat facts;

    if (lstat (path, &facts) == 0 && (facts.st_mode & S_IFMT) == type) {
      File file = { g_steal_pointer (&path),
                    facts.st_mtim.tv_sec * G_USEC_PER_SEC + facts.st_mtim.tv_nsec / 1000,
                    facts.st_size };

      g_array_append_val (files, file);
    }
  }
  g_array_sort (files, compare_last_uses);
  return files;
}

static void
trim (guint64 max_bytes)
{
  g_autoptr (GArray) entries = list_files (S_IFREG);
  g_autoptr (GArray) links = list_files (S_IFLNK);
  guint64 total = 0;

  for (guint i = 0; i < entries->len; i++) {
    total += g_array_index (entries, File, i).size;
    if (total > max_bytes)
      g_unlink (g_array_index (entries, File, i).path);
  }
  for (guint i = 0; i < links->len; i++) {
    if (!g_file_test (g_array_index (links, File, i).path, G_FILE_TEST_EXISTS))
      g_unlink (g_array_index (links, File, i).path);
  }
}

/* Of two instances that store the same kernel, either may win. */
static void
add_key (const char *key, const char *name)
{
  g_autofree char *link = build_path (key);

  g_unlink (link);
  if (symlink (name, link) != 0)
    g_debug ("Cannot make %s", link);
}

void
ws_program_cache_store (const WsCachedProgram *program, guint64 max_bytes)
{
  g_autoptr (GVariant) entry = g_variant_ref_sink (
      g_variant_new ("(^ass@ay)", program->keys, program->log,
                     g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, program->binary, TRUE)));
  g_autoptr (GBytes) contents = g_variant_get_data_as_bytes (entry);
  g_autofree char *name = name_entry (contents);
  g_autofree char *folder = build_path (NULL);
  g_autofree char *path = build_path (name);
  g_autoptr (GError) error = NULL;

  if (g_bytes_get_size (contents) > max_bytes)
    return;

  /* No fsync: the hash tells what a power cut has damaged. */
  g_mkdir_with_parents (folder, 0700);
  if (!g_file_set_contents_full (
          path, g_bytes_get_data (contents, NULL), (gssize) g_bytes_get_size (contents),
          G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, &error)) {
    g_debug ("%s", error->message);
    return;
  }
  for (GStrv key = program->keys; *key != NULL; key++)
    add_key (*key, name);
  trim (max_bytes);
}

void
ws_cached_program_clear (WsCachedProgram *program)
{
  g_strfreev (program->keys);
  g_free (program->log);
  g_clear_pointer (&program->binary, g_bytes_unref);
}
