/* Replaces a file atomically and durably: until the commit the old file is whole, and after it the
 * new one is. It follows symbolic links, and keeps permissions and, where allowed, the owner.
 *
 * What cannot be replaced is written directly: a device, a pipe, /dev/stdout and the like.
 *
 * Errors give the cause, but do not name the file. */

#pragma once

#include <gio/gio.h>

typedef struct WsReplacement WsReplacement;

WsReplacement *ws_replacement_new (GFile *file, GError **error);

/* Without a commit, it leaves no trace. */
void ws_replacement_free (WsReplacement *self);

GOutputStream *ws_replacement_get_stream (WsReplacement *self);

/* Withdraws the permissions that `other` does not give. */
void ws_replacement_restrict_to (WsReplacement *self, const WsReplacement *other);

/* Waits for the disk, which is where a full one may first show. Committing includes it. */
gboolean ws_replacement_sync (WsReplacement *self, GError **error);
gboolean ws_replacement_commit (WsReplacement *self, GError **error);

/* A replacement that holds `contents`, and only waits for its commit. */
WsReplacement *ws_replacement_new_with_contents (GFile *file, gconstpointer contents, gsize length,
                                                 GCancellable *cancellable, GError **error);

/* All of it in one call. */
gboolean ws_replace_contents (GFile *file, gconstpointer contents, gsize length,
                              GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsReplacement, ws_replacement_free)
