/* Giving a selection a number format. */

#pragma once

#include "workbook/format-spans.h"

/* The command that gives `number_format` to the visible cells of `area`; in whole columns, to all.
 * Whole rows end with the sheet's columns. NULL if there is nothing to do.
 *
 * A whole column that has no numbers from the file is also saved as dates or times from then on, if
 * that is the format, and as numbers again after "general". */
GVariant *ws_formatting_make_command (WsSheet *sheet, WsArea area,
                                      const WsNumberFormat *number_format);
