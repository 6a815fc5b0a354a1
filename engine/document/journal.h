/* Keeps a draft on disk from its first unsaved change on. It is used on one main context, and
 * writes on another thread. */

#pragma once

#include "document/recovery-private.h"

typedef struct WsJournal WsJournal;

/* Called on the journal's context. A later change tries again. */
typedef void (*WsJournalFailedFunc) (const GError *error, gpointer user_data);

/* `recovery`, if not NULL, is a folder to go on in, which has the draft's bytes. */
WsJournal *ws_journal_new (WsRecovery *recovery);
void ws_journal_set_failed_func (WsJournal *self, WsJournalFailedFunc func, gpointer user_data);

/* It waits for the disk. What was written is deleted, unless `keep` is set. */
void ws_journal_close (WsJournal *self, gboolean keep);

/* The same without `keep`, on another thread. `task` returns TRUE once all is deleted. */
void ws_journal_discard_in_thread (WsJournal *self, GTask *task);

/* What has changed in the draft. */
typedef enum {
  WS_RECORD_ALL,       /* anything but its bytes */
  WS_RECORD_FILE,      /* its file, or whether it is modified */
  WS_RECORD_EDIT,      /* its edits, with `command` as for ws_draft_write_edit() */
  WS_RECORD_AMENDMENT, /* its last edit: written up to a second later, unless amended again */
} WsRecordKind;

/* It does nothing if `self` is NULL. */
void ws_journal_record (WsJournal *self, WsRecordKind kind, const WsDraft *draft,
                        GVariant *command);
