/* Which computed cells are shown and saved as dates or times. It works that out as it is asked, and
 * remembers it. One thread at a time. */

#pragma once

#include "functions/cells.h"
#include "workbook/sheet.h"

typedef struct WsStyles WsStyles;

/* It borrows both; `cells` have their spilled runs. A question follows references through at most
 * `max_runs` runs that it has not seen. */
WsStyles *ws_styles_new (const WsSheet *sheet, const WsCells *cells, guint max_runs);
void ws_styles_free (WsStyles *self);

/* By formulas alone, so it holds for all of the cell's run. Fails if that depends on values, or on
 * too many runs. */
gboolean ws_styles_foresee (WsStyles *self, int column, WsRow row, WsNumberStyle *style);

/* With the values of all cells. It may take as long as calculating the cell's run. */
WsNumberStyle ws_styles_find (WsStyles *self, int column, WsRow row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsStyles, ws_styles_free)
