/* Takes the spellings of fields along from one column to another. Private to edit/, clipboard/ and
 * tools/. */

#pragma once

#include "workbook/sheet-spelling.h"

typedef struct {
  WsColumnFormat from, to; /* they differ at most in their ways with dates and times */
  gboolean conforms;       /* days are spelled as the target spells them */
  gboolean has_same_ways;
  GString *own, *adapted;
} WsCarrier;

void ws_carrier_init (WsCarrier *self, const WsColumnFormat *from, const WsColumnFormat *to,
                      gboolean conforms);
void ws_carrier_copy (WsCarrier *self, const WsCarrier *model);
void ws_carrier_clear (WsCarrier *self);

/* The spelling that a value needs in the target; empty if the target gives it that by itself.
 * `spelling` is empty if the source does. It lasts until the next call.
 *
 * A column of codes is read as text, so there `*value` becomes WS_TEXT, and this is its text. */
WsText ws_carrier_spell (WsCarrier *self, WsValue *value, WsNumberStyle style, WsText spelling);

/* If not, the text is written as it is, wherever it comes from. */
gboolean ws_text_may_have_spelling (WsText text);

/* As ws_sheet_get_spelling(), but empty for text that is written as it is anyway. */
WsText ws_sheet_find_spelling_to_carry (const WsSheet *sheet, int column, WsRow row,
                                        WsFieldCache *cache);

/* What to store among the spellings of `target`, for an input with that one: it may be adapted, or
 * blank. Call ws_strings_check() after a batch. */
WsValue ws_sheet_column_admit_spelling (WsSheetColumn *target, WsStrings *strings, WsValue value,
                                        WsText spelling);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsCarrier, ws_carrier_clear)
