/* Numerals as short and plain as -1234.56, which fill most files. Their bytes are read as one word,
 * with no branch that depends on how many digits there are. */

#pragma once

#include "text/numeral.h"

/* How many bytes past a text's end it reads. They may hold anything. */
#define WS_SHORT_NUMERAL_SLACK 8

/* `digits` has one from 0 to 9 in each byte, with the first in the lowest. */
static inline gint64
ws_join_digits (guint64 digits)
{
  guint64 twos = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  guint64 fours = (twos * 100 + (twos >> 16)) & 0x0000FFFF0000FFFF;

  return (guint32) (fours * 10000 + (fours >> 32));
}

/* Where it succeeds, it gives what ws_numeral_scan() does. */
static inline gboolean
ws_numeral_scan_short (const char *text, gsize length, gboolean decimal_comma, WsNumeral *numeral)
{
  static const double scales[] = { 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7 };
  const guint64 each = 0x0101010101010101, mark = (decimal_comma ? ',' : '.') ^ '0';
  gsize negative = text[0] == '-', size = length - negative, n_decimals;
  bool has_mark, has_zero;
  guint64 word, others, before;

  if (size - 1 >= sizeof word)
    return FALSE;
  memcpy (&word, text + negative, sizeof word);
  word = GUINT64_FROM_LE (word) ^ each * '0';
  if ((guint8) word > 9)
    return FALSE;
  has_zero = (guint8) word == 0;

  /* The text ends with the word, and `others` has a 1 in each byte that is no digit. */
  word <<= 8 * (sizeof word - size);
  others = ((word + each * (0x80 - 10)) | word) >> 7 & each;
  if (((others & (others - 1)) | others >> 56 | ((word & others * 0xFF) ^ others * mark)) != 0)
    return FALSE;
  has_mark = others != 0;
  before = others - has_mark;
  n_decimals = 7 - (guint) __builtin_ctzll (others | (guint64) 1 << 56) / 8;
  word = (word & before) << 8 | (word & ~(before | others * 0xFF));

  *numeral = (WsNumeral){
    .value = (double) (ws_join_digits (word) * (1 - 2 * (gint64) negative)) / scales[n_decimals],
    .marks = has_mark ? WS_MARKS_PROOF : WS_MARKS_NONE,
    .digits_only = !negative & !has_mark,
    .padded_or_long = !negative & !has_mark & has_zero & (size > 1),
  };
  if ((n_decimals == 3) & (size <= 7) & !has_zero)
    numeral->marks = WS_MARKS_MAYBE_DECIMAL;
  return TRUE;
}
