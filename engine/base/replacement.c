/* GLib's own ways do not serve: g_file_replace() writes in place when the file has several links or
 * its folder is read-only, and commits whenever its stream is closed. g_file_set_contents_full()
 * wants everything in memory, and replaces a link instead of following it. */

#include "config.h"

#include "base/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/eager-stream.h"

#define MAX_LINKS 40
#define NEW_FILE_MODE 0666

struct WsReplacement {
  int fd;
  GOutputStream *stream;
  char *path;      /* with no link left in its last part; NULL when writing directly */
  char *temporary; /* the new file's name, while it has one of its own */
};

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* Which of our own descriptors `path` stands for, as /dev/fd/1 does; or -1. */
static int
descriptor_named (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  struct stat in_folder, ours;
  guint64 number;

  if (!g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &number, NULL) ||
      stat (folder, &in_folder) != 0 || stat ("/proc/self/fd", &ours) != 0)
    return -1;
  return in_folder.st_dev == ours.st_dev && in_folder.st_ino == ours.st_ino ? (int) number : -1;
}

/* Unlike realpath(), it also follows a link to a file that is yet to be. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (int i = 0; i < MAX_LINKS && descriptor_named (path) < 0; i++) {
    g_autofree char *target = g_file_read_link (path, NULL);
    g_autofree char *folder = g_path_get_dirname (path);

    if (target == NULL)
      break;
    g_free (path);
    path = g_build_filename (g_path_is_absolute (target) ? "/" : folder, target, NULL);
  }
  return path;
}

static char *
make_temporary_name (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *unique = g_uuid_string_random ();

  return g_strconcat (folder, "/.warpsheet-", unique, NULL);
}

/* A file without a name vanishes with its process, but not every file system has them. */
static gboolean
open_temporary (WsReplacement *self, mode_t mode, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *name = make_temporary_name (self->path);
  g_autofree char *shown = g_filename_display_name (folder);
  int code;

  if (access ("/proc/self/fd", F_OK) == 0)
    self->fd = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (self->fd >= 0)
    return TRUE;
  self->fd = open (name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
  if (self->fd >= 0) {
    self->temporary = g_steal_pointer (&name);
    return TRUE;
  }
  code = errno;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               _ ("The folder “%s” cannot be written: %s"), shown, g_strerror (code));
  return FALSE;
}

/* Access control lists are among them. */
static void
copy_extended_attributes (const char *path, int fd)
{
  enum {
    LARGEST = 1 << 16
  };
  g_autofree char *names = g_malloc (LARGEST);
  g_autofree char *value = g_malloc (LARGEST);
  gssize length = listxattr (path, names, LARGEST);

  for (const char *name = names; name < names + MAX (length, 0); name += strlen (name) + 1) {
    gssize size = getxattr (path, name, value, LARGEST);

    if (size >= 0)
      fsetxattr (fd, name, value, size, 0);
  }
}

/* As far as the user and the file system may. */
static void
copy_permissions (WsReplacement *self, const struct stat *old)
{
  if (fchown (self->fd, old->st_uid, old->st_gid) != 0 && fchown (self->fd, -1, old->st_gid) != 0)
    g_debug ("%s changes its group: %s", self->path, g_strerror (errno));
  copy_extended_attributes (self->path, self->fd);
  fchmod (self->fd, old->st_mode & ACCESSPERMS);
}

static gboolean
open_target (WsReplacement *self, const char *path, GError **error)
{
  int descriptor = descriptor_named (path);
  struct stat old;
  gboolean exists = stat (path, &old) == 0;

  if (!exists && errno != ENOENT)
    return fail_with_errno (error);
  if (descriptor >= 0 || (exists && !S_ISREG (old.st_mode))) {
    self->fd = descriptor >= 0 ? fcntl (descriptor, F_DUPFD_CLOEXEC, 0)
                               : open (path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return self->fd >= 0 || fail_with_errno (error);
  }

  self->path = g_strdup (path);
  if (!open_temporary (self, exists ? S_IRUSR | S_IWUSR : NEW_FILE_MODE, error))
    return FALSE;

  /* Renaming would get past the file's write protection. */
  if (exists && access (path, W_OK) != 0) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY, _ ("The file is read-only"));
    return FALSE;
  }
  if (exists)
    copy_permissions (self, &old);
  return TRUE;
}

WsReplacement *
ws_replacement_new (GFile *file, GError **error)
{
  g_autoptr (WsReplacement) self = g_new0 (WsReplacement, 1);
  g_autofree char *path = NULL;

  self->fd = -1;
  if (g_file_peek_path (file) == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("Only local and mounted files can be replaced safely"));
    return NULL;
  }
  path = follow_links (g_file_peek_path (file));
  if (!open_target (self, path, error))
    return NULL;
  self->stream = self->path != NULL ? ws_eager_stream_new (self->fd)
                                    : g_unix_output_stream_new (self->fd, TRUE);
  return g_steal_pointer (&self);
}

void
ws_replacement_free (WsReplacement *self)
{
  if (self->temporary != NULL)
    unlink (self->temporary);
  g_clear_object (&self->stream);
  g_free (self->path);
  g_free (self->temporary);
  g_free (self);
}

GOutputStream *
ws_replacement_get_stream (WsReplacement *self)
{
  return self->stream;
}

void
ws_replacement_restrict_to (WsReplacement *self, const WsReplacement *other)
{
  struct stat ours, theirs;

  if (self->path != NULL && fstat (self->fd, &ours) == 0 && fstat (other->fd, &theirs) == 0)
    fchmod (self->fd, ours.st_mode & theirs.st_mode & ACCESSPERMS);
}

gboolean
ws_replacement_sync (WsReplacement *self, GError **error)
{
  /* EINVAL: the file system has nothing to wait for. */
  return self->path == NULL || fsync (self->fd) == 0 || errno == EINVAL || fail_with_errno (error);
}

static gboolean
give_name (WsReplacement *self, GError **error)
{
  g_autofree char *descriptor = g_strdup_printf ("/proc/self/fd/%d", self->fd);
  g_autofree char *name = make_temporary_name (self->path);

  if (linkat (AT_FDCWD, descriptor, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
    return fail_with_errno (error);
  self->temporary = g_steal_pointer (&name);
  return TRUE;
}

/* The rename has happened, so there is no failure left to report. */
static void
sync_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd >= 0) {
    fsync (fd);
    close (fd);
  }
}

gboolean
ws_replacement_commit (WsReplacement *self, GError **error)
{
  if (self->path == NULL)
    return g_output_stream_close (self->stream, NULL, error);
  if (!ws_replacement_sync (self, error) || (self->temporary == NULL && !give_name (self, error)) ||
      !g_output_stream_close (self->stream, NULL, error))
    return FALSE;
  if (rename (self->temporary, self->path) != 0)
    return fail_with_errno (error);
  g_clear_pointer (&self->temporary, g_free);
  sync_folder_of (self->path);
  return TRUE;
}

WsReplacement *
ws_replacement_new_with_contents (GFile *file, gconstpointer contents, gsize length,
                                  GCancellable *cancellable, GError **error)
{
  const gsize between_cancellations = 16 << 20;
  g_autoptr (WsReplacement) self = ws_replacement_new (file, error);

  if (self == NULL)
    return NULL;
  for (gsize done = 0; done < length; done += between_cancellations) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !g_output_stream_write_all (self->stream, (const char *) contents + done,
                                    MIN (length - done, between_cancellations), NULL, NULL, error))
      return NULL;
  }
  return ws_replacement_sync (self, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
ws_replace_contents (GFile *file, gconstpointer contents, gsize length, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (WsReplacement) self =
      ws_replacement_new_with_contents (file, contents, length, cancellable, error);

  return self != NULL && ws_replacement_commit (self, error);
}
