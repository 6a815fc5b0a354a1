/* A stream into a new file that sends its bytes on to the disk as they come, so that a final
 * fsync() has little left to wait for. */

#pragma once

#include <gio/gio.h>

/* It takes `fd`, which stands at the start of a regular file. */
GOutputStream *ws_eager_stream_new (int fd);
