/* Appending to a GString in inner loops, where a call into GLib costs more than the bytes do. */

#pragma once

#include "store/bytes.h"

/* Where to write up to `size` more bytes. The string is whole again after ws_append_finish(). */
static inline char *
ws_append_start (GString *out, gsize size)
{
  gsize length = out->len;

  if (G_UNLIKELY (length + size >= out->allocated_len))
    g_string_truncate (g_string_set_size (out, length + size), length);
  return out->str + length;
}

static inline void
ws_append_finish (GString *out, gsize n_written)
{
  out->len += n_written;
  out->str[out->len] = '\0';
}

/* `bytes` are no part of `out`. */
static inline void
ws_append (GString *out, const char *bytes, gsize length)
{
  ws_bytes_copy (ws_append_start (out, length), bytes, length);
  ws_append_finish (out, length);
}
