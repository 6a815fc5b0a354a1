/* The controller of a window's files: it opens, reads again, saves and exports them, offers edits
 * that were never saved, and asks before closing. It does one job at a time, under a progress bar.
 *
 * Signals:
 *   state-changed ()
 *   preview (WsDocument *rows)  the first rows of the file that is being opened; NULL at the end
 *   example-opened () */

#pragma once

#include "app/shell.h"
#include "app/widgets/banner.h"

typedef enum {
  WS_FILES_IDLE,
  WS_FILES_READING, /* it ends in another document, so this one is not to be edited */
  WS_FILES_WRITING,
} WsFilesState;

#define WS_TYPE_FILES (ws_files_get_type ())
G_DECLARE_FINAL_TYPE (WsFiles, ws_files, WS, FILES, GObject)

WsFiles *ws_files_new (WsShell *shell, WsJobBar *bar, WsBanner *recovery_banner);
WsFilesState ws_files_get_state (WsFiles *self);

/* Whether the window shows this file, or is opening it. */
gboolean ws_files_has_file (WsFiles *self, GFile *file);

/* Whether nothing would be lost from view if the window showed another document. */
gboolean ws_files_is_vacant (WsFiles *self);

/* In a vacant window. A NULL encoding is UTF-8, or the one chosen before. */
void ws_files_open (WsFiles *self, GFile *file, const char *encoding);
void ws_files_open_example (WsFiles *self, WsExampleKind kind, WsRow n_rows);

/* In the window that has the file; else in this one if it is vacant, or in a new one. */
void ws_files_present (WsFiles *self, GFile *file);

/* These read the document's file again, unless another job is under way. */
void ws_files_reopen (WsFiles *self, const WsReadOptions *options);
void ws_files_retype_column (WsFiles *self, int column, const WsColumnFormat *format);
void ws_files_apply_sidecar (WsFiles *self);

/* Offers an array of WsRecovery, one after another. */
void ws_files_offer_recoveries (WsFiles *self, GPtrArray *recoveries);

/* Destroys the window, once that loses nothing or the user has agreed. */
void ws_files_close (WsFiles *self);

/* A NULL file is "Untitled". */
char *ws_file_get_display_name (GFile *file);
