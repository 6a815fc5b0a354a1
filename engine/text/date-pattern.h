/* The dates of a column are mostly laid out alike. Once one has been scanned, another that differs
 * only in its digits needs just those read. */

#pragma once

#include "text/date-text.h"

/* The longest date that has a pattern. So many bytes are read of any text, and may hold anything.
 */
#define WS_DATE_PATTERN_BYTES 48

typedef struct {
  guint8 start, n_digits;
} WsDigitSpan;

/* Zeroed, nothing fits it. */
typedef struct {
  gsize length;

  /* Each byte of a date that fits lies from its `least` to so much above that. */
  guint8 least[WS_DATE_PATTERN_BYTES], leeway[WS_DATE_PATTERN_BYTES];
  WsDigitSpan numbers[3], hours, minutes, seconds, decimals;
  double decimals_scale;
  WsDateText date; /* the last that did */
} WsDatePattern;

/* Takes the pattern of a field that was scanned as `date`. It fails, and changes nothing, if that
 * has names or is not in a usual form. */
gboolean ws_date_pattern_learn (WsDatePattern *pattern, WsText text, const WsDateText *date);

/* Where it succeeds, the pattern's date is what ws_date_text_scan() gives. */
gboolean ws_date_pattern_scan (WsDatePattern *pattern, WsText text);
