/* Numerals as short and plain as -1234.56, which fill most files. Their bytes are read as one word
 * or two, with no branch that depends on how many digits there are. */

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

/* The plainest of all: up to 8 digits, with no zero before the others. */
static inline gboolean
ws_numeral_scan_count (const char *text, gsize length, double *value)
{
  const guint64 each = 0x0101010101010101;
  guint64 word;

  if (length - 1 >= sizeof word)
    return FALSE;
  memcpy (&word, text, sizeof word);
  word = (GUINT64_FROM_LE (word) ^ each * '0') << 8 * (sizeof word - length);
  *value = (double) ws_join_digits (word);
  return ((((word + each * (0x80 - 10)) | word) & each * 0x80) |
          ((text[0] == '0') & (length > 1))) == 0;
}

/* Some digits, and at most one mark among them. */
typedef struct {
  gint64 integer; /* without the mark */
  gsize n_decimals;
  bool has_mark;
} WsDigitWord;

/* `size` is from 1 to 8. */
static inline gboolean
ws_digit_word_scan (const char *text, gsize size, gboolean decimal_comma, WsDigitWord *digits)
{
  const guint64 each = 0x0101010101010101, mark = (decimal_comma ? ',' : '.') ^ '0';
  guint64 word, others, before;

  /* The text ends with the word, and `others` has a 1 in each byte that is no digit. */
  memcpy (&word, text, sizeof word);
  word = (GUINT64_FROM_LE (word) ^ each * '0') << 8 * (sizeof word - size);
  others = ((word + each * (0x80 - 10)) | word) >> 7 & each;
  if (((others & (others - 1)) | ((word & others * 0xFF) ^ others * mark)) != 0)
    return FALSE;
  digits->has_mark = others != 0;
  before = others - digits->has_mark;
  digits->n_decimals = 7 - (guint) __builtin_ctzll (others | (guint64) 1 << 56) / 8;
  digits->integer = ws_join_digits ((word & before) << 8 | (word & ~(before | others * 0xFF)));
  return TRUE;
}

/* The same for a `size` up to 16. */
static inline gboolean
ws_digit_words_scan (const char *text, gsize size, gboolean decimal_comma, WsDigitWord *digits)
{
  const gsize word = sizeof (guint64);
  WsDigitWord head;

  if (size <= word)
    return ws_digit_word_scan (text, size, decimal_comma, digits);
  if (!ws_digit_word_scan (text, size - word, decimal_comma, &head) ||
      !ws_digit_word_scan (text + size - word, word, decimal_comma, digits) ||
      (head.has_mark & digits->has_mark))
    return FALSE;
  digits->integer += head.integer * (100000000 - 90000000 * digits->has_mark);
  digits->n_decimals += head.n_decimals + word * head.has_mark;
  digits->has_mark |= head.has_mark;
  return TRUE;
}

/* Where it succeeds, it gives what ws_numeral_scan() does. */
static inline gboolean
ws_numeral_scan_short (const char *text, gsize length, gboolean decimal_comma, WsNumeral *numeral)
{
  static const double scales[] = { 1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14 };
  gsize negative = text[0] == '-', size = length - negative;
  WsDigitWord digits;
  bool has_zero;

  if (size - 1 >= G_N_ELEMENTS (scales) || !ws_is_digit (text[negative]) ||
      !ws_is_digit (text[length - 1]) ||
      !ws_digit_words_scan (text + negative, size, decimal_comma, &digits))
    return FALSE;
  has_zero = text[negative] == '0';
  *numeral = (WsNumeral){
    .value = (double) (digits.integer * (1 - 2 * (gint64) negative)) / scales[digits.n_decimals],
    .marks = digits.has_mark ? WS_MARKS_PROOF : WS_MARKS_NONE,
    .digits_only = !negative & !digits.has_mark,
    .padded_or_long = !negative & !digits.has_mark & has_zero & (size > 1),
  };
  if ((digits.n_decimals == 3) & (size <= 7) & !has_zero)
    numeral->marks = WS_MARKS_MAYBE_DECIMAL;
  return TRUE;
}
