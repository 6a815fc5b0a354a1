/* All the bytes of a file or stream, with a NUL after them. Unlike GLib's calls, these refuse what
 * memory cannot hold, and go past 4 GB. They block. */

#pragma once

#include <gio/gio.h>

GBytes *ws_read_stream (GInputStream *stream, GCancellable *cancellable, GError **error);
GBytes *ws_read_file (GFile *file, GCancellable *cancellable, GError **error);
