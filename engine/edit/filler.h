/* Writes rows of one column after another, each from the top down, at a cost that stays linear
 * however scattered they are. Private to edit/. */

#pragma once

#include "edit/command.h"
#include "workbook/sheet-private.h"

typedef struct {
  WsSheet *sheet;
  const WsRowMask *hidden;
  guint spare_runs;

  int column;
  WsSheetColumn *target; /* NULL until the column is written to */
  GArray *runs;          /* the new ones above `end`; NULL while they are the old ones */
  guint n_kept;          /* the old ones above those */
  WsRow end;
  WsRowSet written;
  guint n_writes;
} WsFiller;

#define WS_FILLER_INIT(sheet_, hidden_)                                                            \
  {                                                                                                \
    .sheet = (sheet_), .hidden = (hidden_), .spare_runs = WS_MAX_FILL_RUNS                         \
  }

void ws_filler_clear (WsFiller *filler);

/* Takes the first stretch of visible rows off `rest`. FALSE when there is none. */
gboolean ws_filler_take_visible (const WsFiller *filler, WsRows *rest, WsRows *visible);

/* Gives `rows` of `column` a formula, or none. The caller then writes their inputs and any
 * spellings, through `target`; those under a formula must be blank. */
gboolean ws_filler_write (WsFiller *filler, int column, WsRows rows, WsFormula *formula,
                          GError **error);

/* After a column's last write. */
void ws_filler_end_column (WsFiller *filler);

/* All three for the visible ones of `rows`, with a formula, or else a value and perhaps its
 * spelling. Blanks never make the sheet larger. */
gboolean ws_filler_set (WsFiller *filler, int column, WsRows rows, WsFormula *formula,
                        WsValue value, WsText spelling, GError **error);

/* Writes one input, in a row that ws_filler_write() has had. */
void ws_filler_put (WsFiller *filler, WsSheetColumn *target, WsRow row, WsValue value,
                    WsText spelling);

/* The memory that takes. */
guint64 ws_filler_count_bytes (const WsFiller *filler, WsRows rows, gboolean with_formula);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsFiller, ws_filler_clear)
