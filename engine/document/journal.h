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

/* Each follows a change to the draft: anything but its bytes; an edit, as for
 * ws_draft_write_edit(); its file or whether it is modified. */
void ws_journal_record_all (WsJournal *self, const WsDraft *draft);
void ws_journal_record_edit (WsJournal *self, const WsDraft *draft, GVariant *command);
void ws_journal_record_file (WsJournal *self, const WsDraft *draft);

/* An edit that takes the place of the last. It is written up to a second later, unless another
 * takes its place first. */
void ws_journal_record_amendment (WsJournal *self, const WsDraft *draft, GVariant *command);
