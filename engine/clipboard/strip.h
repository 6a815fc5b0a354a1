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
  WsValue *values; /* blank under formulas */
  GArray *runs;
  GArray *number_formats; /* NULL to keep the target's */
  GArray *styles;         /* spans of the numbers that are dates or times */
  guint seen_styles;      /* a bit for the style of each number */
  WsNumberStyle last_style;
  gboolean holds_codes;

  /* Where it comes from. Text is that of the results, or else of the pool. */
  int column;
  const WsRowMask *hidden;
  WsRow first_place;
  const WsResults *results;
  WsStrings *strings;
} WsStrip;

/* All blank, with as many cells as `hidden` leaves of `rows`. */
void ws_strip_init (WsStrip *strip, int column, WsRows rows, const WsRowMask *hidden);
void ws_strip_clear (WsStrip *strip);

/* From the top down. */
void ws_strip_set_value (WsStrip *strip, WsRow index, WsValue value, WsNumberStyle style);

/* These take what lies within the strip, of a column where it comes from. */
void ws_strip_add_runs (WsStrip *strip, const GArray *runs);
void ws_strip_add_number_formats (WsStrip *strip, const GArray *spans);

/* Add the commands that repeat its cells, and their formats, down the visible `rows`. */
void ws_strip_paste_cells (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                           GPtrArray *commands);
void ws_strip_paste_formats (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                             GPtrArray *commands);

/* For cells that were moved there: in a column of codes, it makes text of their other values. */
void ws_strip_paste_codes (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                           GPtrArray *commands);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsStrip, ws_strip_clear)
