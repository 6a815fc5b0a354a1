/* Numbers that the program has worked out about a sheet, as text for people. */

#pragma once

#include "text/column-format.h"

#define WS_FIGURE_DIGITS 15

/* With thousands grouped, and the marks of the user's locale rather than the file's. Decimals past
 * `n_digits` significant digits are rounded away. A number that overflowed is #NUM!. */
char *ws_figure_print (double number, int n_digits);

/* The same, but a date or time if `format` is one's. */
char *ws_figure_print_as (const WsColumnFormat *format, double number, int n_digits);

/* With all its digits, and spelled as a column of `format` would read it. */
char *ws_figure_print_for_copy (const WsColumnFormat *format, double number);

/* In full, as a count. */
char *ws_figure_print_count (gint64 count);
