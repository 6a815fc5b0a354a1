/* The bytes of a "put-values" command: steps down the column from its first row. Recovery files
 * hold them, so the numbers keep their meaning for good. Private to edit/.
 *
 * A step is one byte and its operands. Those are unsigned, 7 bits to a byte, the lowest first, with
 * the top bit set in all bytes but the last. A string is its length and its UTF-8. */

#pragma once

typedef enum {
  WS_PUT_SKIP = 0,   /* a number of rows that stay as they are */
  WS_PUT_REPEAT = 1, /* a number of rows that get what the last cell got */

  /* These write one cell. */
  WS_PUT_BLANK = 2,
  WS_PUT_FALSE = 3,
  WS_PUT_TRUE = 4,
  WS_PUT_ERROR = 5,          /* its ERROR.TYPE */
  WS_PUT_WHOLE = 6,          /* a whole number */
  WS_PUT_NUMBER = 7,         /* no operand, but the 8 bytes of a double, the lowest first */
  WS_PUT_TEXT = 8,           /* a string */
  WS_PUT_KNOWN_TEXT = 9,     /* the index of an earlier WS_PUT_TEXT */
  WS_PUT_FORMULA = 10,       /* a column, a row, and a string: the formula as that cell shows it */
  WS_PUT_KNOWN_FORMULA = 11, /* the index of an earlier WS_PUT_FORMULA */
  WS_PUT_SPELLED = 12,       /* two more steps: a value, and a text that is its spelling */
  WS_PUT_FOREIGN = 13,       /* WS_PUT_FORMULA, for a foreign one */

  WS_PUT_FORGET = 14, /* no operand and no cell: the indices of texts start from 0 again */
} WsPutStep;
