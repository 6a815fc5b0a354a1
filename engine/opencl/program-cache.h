/* Program binaries on disk. Each is one file, named by the hash of its contents, and each of its
 * kernels has a key that links to it. So a kernel is found whatever it was built with. Nothing here
 * fails: what cannot be read is a miss, and what cannot be written is dropped. */

#pragma once

#include <glib.h>

/* Stands for all that a binary depends on: a SHA-256 in hexadecimal. */
char *ws_program_cache_make_key (const char *const *facts);

/* Whether the key leads to a file, which may yet turn out to be damaged. */
gboolean ws_program_cache_has (const char *key);

typedef struct {
  GStrv keys;
  char *log;
  GBytes *binary;
} WsCachedProgram;

/* Fills `program`, and counts as a use. A damaged entry is removed. */
gboolean ws_program_cache_load (const char *key, WsCachedProgram *program);

/* Then the least recently used entries go, until all fit in `max_bytes`. */
void ws_program_cache_store (const WsCachedProgram *program, guint64 max_bytes);

/* The whole entry, also for its other keys. */
void ws_program_cache_remove (const char *key);

void ws_cached_program_clear (WsCachedProgram *program);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsCachedProgram, ws_cached_program_clear)
