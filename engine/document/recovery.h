/* Unsaved edits that a program left behind. ws_document_restore_async() brings them back. */

#pragma once

#include <gio/gio.h>

/* While it is held, no other program or listing sees it. Dropped, it is offered again. */
typedef struct WsRecovery WsRecovery;

WsRecovery *ws_recovery_ref (WsRecovery *recovery);
void ws_recovery_unref (WsRecovery *recovery);

/* An array of WsRecovery, the latest first, without documents that are still open anywhere. */
void ws_recovery_list_async (GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
GPtrArray *ws_recovery_list_finish (GAsyncResult *result, GError **error);

/* NULL for an untitled document, and for data of a newer format. */
GFile *ws_recovery_get_file (WsRecovery *recovery);

/* Of the last edit. */
GDateTime *ws_recovery_get_time (WsRecovery *recovery);

/* Deletes the edits for good, unless their format is newer: the user cannot have seen those here.
 */
void ws_recovery_discard (WsRecovery *recovery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsRecovery, ws_recovery_unref)
