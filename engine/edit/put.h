/* The command that writes any cells into any rows of one column. It names no string id and no other
 * cell, so it means the same whenever it is replayed. */

#pragma once

#include "workbook/sheet.h"
#include "formula/formula.h"

/* Collects the cells. Add them from the top down, each row once; rows that are left out stay as
 * they are. A cell takes a few bytes, and one that repeats the cell above it takes none. */
typedef struct WsPut WsPut;

WsPut *ws_put_new (int column);
void ws_put_free (WsPut *put);

/* Any value, a blank too. `text` is its text, if it has one; its id is not looked at. */
void ws_put_add_value (WsPut *put, WsRows rows, WsValue value, WsText text);

/* The same with a spelling, which may be empty. One that does not suit the column is adapted. */
void ws_put_add_spelled (WsPut *put, WsRows rows, WsValue value, WsText text, WsText spelling);

/* A value that is not text, which was read from `field` in that format. */
void ws_put_add_field (WsPut *put, WsRow row, const WsColumnFormat *format, WsValue value,
                       WsText field);

/* Text that stays text, whatever it looks like. The second adds it again, by the index that the
 * first returned, which holds until a part is joined. */
guint32 ws_put_add_text (WsPut *put, WsRows rows, WsText text);
void ws_put_add_known_text (WsPut *put, WsRows rows, guint32 index);

/* The formula that stands in the cell at `column` and `row`, as if filled from there. */
void ws_put_add_formula (WsPut *put, WsRows rows, WsFormula *formula, int column, WsRow row);

/* Threads collect the parts of many rows at once, and those are then joined in their order. A part
 * has no formulas, and no rows before `first_row`. Joining frees it. */
guint ws_put_count_parts (WsRows rows);
WsRows ws_put_get_part_rows (WsRows rows, guint n_parts, guint index);
WsPut *ws_put_new_part (WsRow first_row);
void ws_put_join (WsPut *put, WsPut *part);

gboolean ws_put_is_empty (const WsPut *put);

/* The bytes that it has taken so far. */
gsize ws_put_get_size (const WsPut *put);

/* "put-values", (iay): the column, and the steps that edit/put-steps.h describes. It replaces
 * values and formulas, in hidden rows too. Blanks never make the sheet larger. Frees `put`. */
GVariant *ws_command_put_values (WsPut *put);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsPut, ws_put_free)
