/* A large regular file is read in pieces on all cores; anything else, into a growing buffer. */

#include "base/file-bytes.h"

#include <gio/gfiledescriptorbased.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/workers.h"

#define SMALLEST_GROWTH ((gsize) 64 << 10)
#define BYTES_PER_READ ((gsize) 4 << 20)

typedef struct {
  char *data;
  gsize length, capacity;
} Buffer;

typedef struct {
  int fd;
  char *data;
  gsize size;
  GCancellable *cancellable;
  gboolean has_gap;
} Pieces;

static void
read_piece (gpointer data, guint task, guint worker)
{
  Pieces *pieces = data;
  gsize start = task * BYTES_PER_READ, length = MIN (pieces->size - start, BYTES_PER_READ);

  if (g_atomic_int_get (&pieces->has_gap) || g_cancellable_is_cancelled (pieces->cancellable) ||
      pread (pieces->fd, pieces->data + start, length, (off_t) start) != (gssize) length)
    g_atomic_int_set (&pieces->has_gap, TRUE);
}

/* Most of the time goes to the kernel's clearing and copying, which all cores can share. Returns
 * how far the stream has come: `size`, or 0 if it is left to read it all, or to tell why not. */
static gsize
read_in_pieces (GFileInputStream *stream, char *data, gsize size, GCancellable *cancellable)
{
  Pieces pieces = { .size = size, .cancellable = cancellable };

  if (size <= BYTES_PER_READ || !G_IS_FILE_DESCRIPTOR_BASED (stream))
    return 0;
  pieces.fd = g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (stream));
  pieces.data = data;
  ws_workers_run ((size + BYTES_PER_READ - 1) / BYTES_PER_READ, read_piece, &pieces);
  if (pieces.has_gap ||
      !g_seekable_seek (G_SEEKABLE (stream), (goffset) size, G_SEEK_SET, NULL, NULL))
    return 0;
  return size;
}

static gboolean
grow (Buffer *buffer, GError **error)
{
  gsize growth = MAX (buffer->length / 2, SMALLEST_GROWTH);

  if (!ws_memory_check (growth, error))
    return FALSE;
  buffer->capacity += growth;
  buffer->data = g_realloc (buffer->data, buffer->capacity);
  return TRUE;
}

/* Takes the buffer. */
static GBytes *
read_rest (GInputStream *stream, Buffer buffer, GCancellable *cancellable, GError **error)
{
  while (buffer.length < buffer.capacity || grow (&buffer, error)) {
    gssize n_read = g_input_stream_read (stream, buffer.data + buffer.length,
                                         MIN (buffer.capacity - buffer.length, BYTES_PER_READ),
                                         cancellable, error);

    if (n_read < 0)
      break;
    if (n_read == 0) {
      buffer.data[buffer.length] = '\0';
      return g_bytes_new_take (g_realloc (buffer.data, buffer.length + 1), buffer.length);
    }
    buffer.length += n_read;
  }
  g_free (buffer.data);
  return NULL;
}

GBytes *
ws_read_stream (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  return read_rest (stream, (Buffer){ 0 }, cancellable, error);
}

GBytes *
ws_read_file (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autoptr (GFileInfo) info = NULL;
  guint64 size = 0;
  Buffer buffer;

  if (stream == NULL)
    return NULL;
  info = g_file_input_stream_query_info (stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
  if (info != NULL)
    size = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);

  /* One byte more, to see the end without growing. */
  buffer.capacity = size + 1;
  if (!ws_memory_check (buffer.capacity, error))
    return NULL;
  buffer.data = ws_memory_new_large (buffer.capacity);
  buffer.length = read_in_pieces (stream, buffer.data, size, cancellable);
  return read_rest (G_INPUT_STREAM (stream), buffer, cancellable, error);
}
