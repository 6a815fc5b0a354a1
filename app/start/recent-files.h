/* The files that were last opened or saved here, from the desktop's list. Those that are missing
 * are left out, and all of them if the user keeps no history. */

#pragma once

#include <adwaita.h>

/* `file` may be NULL. */
void ws_recent_files_add (GFile *file);

/* Gives `list` a row for each. It owns the returned store of GFile, which follows the desktop. */
GListStore *ws_recent_files_show (GtkListBox *list);

/* Checks again which of them exist. */
void ws_recent_files_refresh (GListStore *store);
