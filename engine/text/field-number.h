/* ws_field_write_number(), for a loop that has made room for many. */

#pragma once

#include <math.h>
#include <string.h>

#include "text/number-text.h"

#define WS_SMALLEST_OF_16_DIGITS 1e15

/* Returns its length. */
static inline gsize
ws_field_print_number (double number, gboolean decimal_comma, char text[WS_NUMBER_TEXT_SIZE])
{
  /* Sixteen digits in a row would make a column of codes. */
  gsize length = fabs (number) >= WS_SMALLEST_OF_16_DIGITS - 0.5
                     ? ws_number_print_scientific (number, text)
                     : ws_number_print_general (number, text);
  char *point = decimal_comma ? strchr (text, '.') : NULL;

  if (point != NULL)
    *point = ',';
  return length;
}
