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

/* With `sheet` as its main one, whose string pool becomes the workbook's. */
WsWorkbook *ws_workbook_new (WsSheet *sheet);

/* A workbook that differs only in that sheet and its view. */
WsWorkbook *ws_workbook_replace (const WsWorkbook *self, WsSheetId id, WsSheet *sheet,
                                 const WsSheetView *view);

WsWorkbook *ws_workbook_ref (WsWorkbook *self);
void ws_workbook_unref (WsWorkbook *self);

WsStrings *ws_workbook_get_strings (const WsWorkbook *self);

WsSheet *ws_workbook_get_sheet (const WsWorkbook *self, WsSheetId id);
const WsSheetView *ws_workbook_get_view (const WsWorkbook *self, WsSheetId id);

/* Whether they differ at most in their views, so that the results of one hold for the other.
 * `b` may be NULL. */
gboolean ws_workbook_has_same_sheets (const WsWorkbook *a, const WsWorkbook *b);

/* Whether they differ at most in what nobody is asked to save: filters, widths, charts and
 * sliders. `b` may be NULL. */
gboolean ws_workbook_has_same_contents (const WsWorkbook *a, const WsWorkbook *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsWorkbook, ws_workbook_unref)
