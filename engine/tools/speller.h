/* The text of many cells, as the grid shows them. Each thread needs a speller of its own. */

#pragma once

#include "calc/results.h"
#include "formats/csv/reader.h"
#include "workbook/number-format.h"

typedef struct {
  const WsResults *results;
  const WsSheet *sheet;
  const WsSource *source;
  GString *text;
  GArray *fields;
  WsRow split_record;
} WsSpeller;

/* Rows of a column whose numbers are spelled alike. */
typedef struct {
  int column;
  WsRows rows;
  const WsSheetColumn *cells;
  const WsColumn *values;
  gboolean computed;
  WsColumnFormat format;
  WsNumberFormat number_format;
} WsStretch;

/* It borrows both. */
void ws_speller_init (WsSpeller *self, const WsResults *results, const WsSource *source);
void ws_speller_clear (WsSpeller *self);

/* The one that `rows` start with. */
WsStretch ws_speller_find_stretch (const WsSpeller *self, int column, WsRows rows);

/* For a cell that is not text, the record whose field it is shown as; or -1. */
WsRow ws_speller_find_record (const WsSpeller *self, const WsStretch *stretch, WsRow row);

/* These last until the next call. The first is of a value with no field, and the last is what the
 * editor would start with, but for the apostrophe that marks text. */
WsText ws_speller_show_value (WsSpeller *self, const WsStretch *stretch, WsValue value);
WsText ws_speller_show (WsSpeller *self, const WsStretch *stretch, WsRow row);
WsText ws_speller_spell_input (WsSpeller *self, const WsStretch *stretch, WsRow row);

/* Digits that would lose a zero as a number: 007. */
gboolean ws_text_is_zero_padded (WsText text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsSpeller, ws_speller_clear)
