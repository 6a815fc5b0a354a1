/* A filter stream that asks the kernel to write out each full batch. */

#include "base/eager-stream.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>

/* Whole pages, so that none is written to while the disk has it. */
#define BATCH_BYTES ((goffset) 2 << 20)

#define WS_TYPE_EAGER_STREAM ws_eager_stream_get_type ()
G_DECLARE_FINAL_TYPE (WsEagerStream, ws_eager_stream, WS, EAGER_STREAM, GFilterOutputStream)

struct _WsEagerStream {
  GFilterOutputStream parent_instance;

  int fd;
  goffset n_written, n_sent;
};

G_DEFINE_FINAL_TYPE (WsEagerStream, ws_eager_stream, G_TYPE_FILTER_OUTPUT_STREAM)

static gssize
ws_eager_stream_write (GOutputStream *stream, const void *bytes, gsize length,
                       GCancellable *cancellable, GError **error)
{
  WsEagerStream *self = WS_EAGER_STREAM (stream);
  gssize written = G_OUTPUT_STREAM_CLASS (ws_eager_stream_parent_class)
                       ->write_fn (stream, bytes, length, cancellable, error);

  self->n_written += MAX (written, 0);

  /* It does not wait, and so leaves any error of the disk's for fsync() to report. */
  for (; self->n_written - self->n_sent >= BATCH_BYTES; self->n_sent += BATCH_BYTES)
    sync_file_range (self->fd, self->n_sent, BATCH_BYTES, SYNC_FILE_RANGE_WRITE);
  return written;
}

static void
ws_eager_stream_class_init (WsEagerStreamClass *klass)
{
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = ws_eager_stream_write;
}

static void
ws_eager_stream_init (WsEagerStream *self)
{
}

GOutputStream *
ws_eager_stream_new (int fd)
{
  g_autoptr (GOutputStream) base = g_unix_output_stream_new (fd, TRUE);
  WsEagerStream *self = g_object_new (WS_TYPE_EAGER_STREAM, "base-stream", base, NULL);

  self->fd = fd;
  return G_OUTPUT_STREAM (self);
}
