/* All that the scanner decides by the values of digits is whether a time is on the clock. */

#include "text/date-pattern.h"

#define MOST_DECIMALS 9

typedef guint8 Bytes __attribute__ ((vector_size (16)));
typedef guint64 Words __attribute__ ((vector_size (16)));

/* Lets the next run of digits vary. */
static WsDigitSpan
take_digits (WsDatePattern *pattern, gsize *offset)
{
  WsDigitSpan span;

  while (*offset < pattern->length && !ws_is_digit ((char) pattern->least[*offset]))
    ++*offset;
  span.start = *offset;
  for (; *offset < pattern->length && ws_is_digit ((char) pattern->least[*offset]); ++*offset) {
    pattern->least[*offset] = '0';
    pattern->leeway[*offset] = 9;
  }
  span.n_digits = *offset - span.start;
  return span;
}

static void
take_clock (WsDatePattern *pattern, gsize *offset)
{
  pattern->hours = take_digits (pattern, offset);
  pattern->minutes = take_digits (pattern, offset);
  if (!pattern->date.spelling.no_seconds)
    pattern->seconds = take_digits (pattern, offset);
  if (pattern->date.spelling.second_decimals > 0)
    pattern->decimals = take_digits (pattern, offset);
  for (int i = 0; i < pattern->decimals.n_digits; i++)
    pattern->decimals_scale *= 10;
}

gboolean
ws_date_pattern_learn (WsDatePattern *pattern, WsText text, const WsDateText *date)
{
  WsDatePattern learnt = { .length = text.length, .decimals_scale = 1, .date = *date };
  gsize offset = 0;

  if (text.length > WS_DATE_PATTERN_BYTES || !ws_is_digit (text.bytes[0]) || date->is_regional ||
      date->spelling.months != WS_MONTHS_NUMBER || date->spelling.twelve_hours)
    return FALSE;
  memcpy (learnt.least, text.bytes, text.length);
  memset (learnt.leeway + text.length, G_MAXUINT8, WS_DATE_PATTERN_BYTES - text.length);
  for (int i = 0; i < 3 && date->style != WS_STYLE_TIME; i++)
    learnt.numbers[i] = take_digits (&learnt, &offset);
  if (date->style != WS_STYLE_DATE)
    take_clock (&learnt, &offset);
  if (learnt.decimals.n_digits > MOST_DECIMALS)
    return FALSE;
  *pattern = learnt;
  return TRUE;
}

static inline gboolean
fits (const WsDatePattern *pattern, WsText text)
{
  Words misfits = { 0 };

  if (text.length != pattern->length)
    return FALSE;
  for (gsize i = 0; i < WS_DATE_PATTERN_BYTES; i += sizeof (Bytes)) {
    Bytes some, least, leeway;

    memcpy (&some, text.bytes + i, sizeof some);
    memcpy (&least, pattern->least + i, sizeof some);
    memcpy (&leeway, pattern->leeway + i, sizeof some);
    misfits |= (Words) (some - least > leeway);
  }
  return (misfits[0] | misfits[1]) == 0;
}

static inline int
read_digits (const char *text, WsDigitSpan span)
{
  const char *digits = text + span.start;
  int number = 0;

  if (span.n_digits == 2)
    return 10 * digits[0] + digits[1] - 11 * '0';
  if (span.n_digits == 4)
    return 1000 * digits[0] + 100 * digits[1] + 10 * digits[2] + digits[3] - 1111 * '0';
  for (int i = 0; i < span.n_digits; i++)
    number = 10 * number + (digits[i] - '0');
  return number;
}

gboolean
ws_date_pattern_scan (WsDatePattern *pattern, WsText text)
{
  int hours, minutes, seconds;

  if (!fits (pattern, text))
    return FALSE;
  for (int i = 0; i < 3; i++)
    pattern->date.numbers[i] = read_digits (text.bytes, pattern->numbers[i]);
  if (pattern->date.style == WS_STYLE_DATE)
    return TRUE;
  hours = read_digits (text.bytes, pattern->hours);
  minutes = read_digits (text.bytes, pattern->minutes);
  seconds = read_digits (text.bytes, pattern->seconds);
  pattern->date.seconds = (hours * 60 + minutes) * 60 + seconds;
  if (pattern->decimals.n_digits > 0)
    pattern->date.seconds += read_digits (text.bytes, pattern->decimals) / pattern->decimals_scale;
  return hours < 24 && minutes < 60 && seconds < 60;
}
