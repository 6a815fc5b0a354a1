/* The files that were last opened or saved here, from the desktop's list. Those that are missing
 * are left out, and all of them if the user keeps no history.
 *
 * Signals:
 *   listed (guint n_files)
 *   chosen (GFile *file) */

#pragma once

#include <adwaita.h>

#define WS_TYPE_RECENT_FILES (ws_recent_files_get_type ())
G_DECLARE_FINAL_TYPE (WsRecentFiles, ws_recent_files, WS, RECENT_FILES, AdwBin)

/* `file` may be NULL. */
void ws_recent_files_add (GFile *file);
