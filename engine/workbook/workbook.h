/* One state of all that can be undone or saved: the unit of undo, saving, recovery and calculation.
 * It never changes, so any thread may hold it. edit/command.h makes the next, which shares all that
 * it can. */

#pragma once

#include "workbook/table.h"
#include "workbook/view.h"

typedef struct WsWorkbook WsWorkbook;

/* A sheet keeps its id through every edit. */
typedef guint32 WsSheetId;

/* The sheet of the file that was opened, which every workbook has. */
#define WS_MAIN_SHEET 0

WsWorkbook *ws_workbook_ref (WsWorkbook *self);
void ws_workbook_unref (WsWorkbook *self);

WsSheet *ws_workbook_get_sheet (const WsWorkbook *self, WsSheetId id);
const WsSheetView *ws_workbook_get_view (const WsWorkbook *self, WsSheetId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsWorkbook, ws_workbook_unref)
