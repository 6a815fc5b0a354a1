/* Giving cells a number format. */

#pragma once

#include "workbook/sheet.h"

/* "set-number-formats", (iasa(iiu)): a column, formats as ws_number_format_print() spells them, and
 * spans in row order: the first row, the one after the last, and an index into the formats. Other
 * rows keep theirs. */
GVariant *ws_command_set_number_formats (int column, const GArray *spans);

/* The command that gives `number_format` to the visible cells of `area`; in whole columns, to all.
 * Whole rows end with the sheet's columns. NULL if there is nothing to do.
 *
 * A whole column that has no numbers from the file is also saved as dates or times from then on, if
 * that is the format, and as numbers again after "general". */
GVariant *ws_formatting_make_command (WsSheet *sheet, WsArea area,
                                      const WsNumberFormat *number_format);
