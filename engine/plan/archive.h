/* The code of many formulas, kept in little memory. To lower a lone formula takes ten times as long
 * as to run it, and its code as it stands would take kilobytes. */

#pragma once

#include "plan/code.h"

typedef struct WsArchive WsArchive;

WsArchive *ws_archive_new (void);
void ws_archive_free (WsArchive *archive);

/* Returns its place. That is 0, and the code is not kept, if the archive is full or if another
 * recalculation might lower the formula differently. Its elements may be replaced by equal ones. */
guint ws_archive_add (WsArchive *archive, WsCode *code, WsTexts *texts);

/* Replaces all that `code` holds. `texts` may be another pool than it was lowered with. */
void ws_archive_restore (const WsArchive *archive, guint place, WsTexts *texts, WsCode *code);
