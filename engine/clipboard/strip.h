/* One column of a block that is being pasted, and the commands that write it. Private to
 * clipboard/.
 *
 * Its cells are counted from 0, without the rows that were hidden where it comes from. */

#pragma once

#include "calc/results.h"
#include "edit/batch.h"
#include "workbook/format-spans.h"
#include "store/strings.h"

typedef struct {
  WsRow height;
  WsValue *values;    /* blank under formulas */
  WsValue *spellings; /* text of `strings`, or 0 where `format` gives that by itself */
  guint8 *styles;     /* of its numbers */
  guint seen_styles;  /* a bit for each of those */
  GArray *runs;
  GArray *number_formats; /* NULL to keep the target's */

  /* Where it comes from. Text is that of the results, or else of its own pool. */
  int column;
  WsColumnFormat format;
  gboolean is_typed; /* it is text from elsewhere, which was read in the target's format */
  const WsRowMask *hidden;
  WsRow first_place;
  const WsResults *results;
  WsStrings *strings;
} WsStrip;

/* All blank, with as many cells as `hidden` leaves of `rows`. */
void ws_strip_init (WsStrip *strip, int column, WsRows rows, const WsRowMask *hidden);
void ws_strip_clear (WsStrip *strip);

/* `spelling` may be empty. Threads may set different cells at once, each with its own `scratch`. */
void ws_strip_set_value (WsStrip *strip, WsRow index, WsValue value, WsNumberStyle style,
                         WsText spelling, GString *scratch);

/* These take what lies within the strip, of a column where it comes from. */
void ws_strip_add_runs (WsStrip *strip, const GArray *runs);
void ws_strip_add_number_formats (WsStrip *strip, const GArray *spans);

/* Add the commands that repeat its cells, and their number formats, down the visible `rows`. Cells
 * that were `moved` there only need their spellings, or among codes to become text. */
void ws_strip_paste_cells (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                           gboolean moved, GPtrArray *commands);
void ws_strip_paste_number_formats (const WsStrip *strip, const WsSheet *sheet, int column,
                                    WsRows rows, GPtrArray *commands);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsStrip, ws_strip_clear)
