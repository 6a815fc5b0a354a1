/* What a field looks like, for a reader that has yet to settle its column's format. */

#pragma once

#include "text/date-text.h"
#include "text/numeral.h"

typedef enum {
  WS_SHAPE_OTHER,
  WS_SHAPE_NUMERAL,
  WS_SHAPE_DATE,
} WsFieldShape;

/* The shape does not depend on the format, though the value does. */
typedef struct {
  WsFieldShape shape;
  gboolean decimal_comma; /* the mark that `numeral` was read with */
  WsNumeral numeral;
  WsDateText date;
  WsText text; /* if it is text: the field without its mark */
} WsFieldScan;

/* ws_field_read(), which also tells the field's shape, but gives WS_TEXT for any text. */
WsValue ws_field_scan (const WsColumnFormat *format, const char *text, gsize length,
                       WsFieldScan *scan);

/* The value of a field with that shape. It fails if the field is text in this format. */
gboolean ws_field_read_date (const WsColumnFormat *format, const WsDateText *date, double *serial);

/* Whether it has one of the forms that formulas do not convert, and that the journal's "set" takes
 * for text. */
static inline gboolean
ws_field_scan_is_regional (const WsFieldScan *scan)
{
  return (scan->shape == WS_SHAPE_NUMERAL && scan->numeral.is_regional) ||
         (scan->shape == WS_SHAPE_DATE && scan->date.is_regional);
}

/* Whether some format reads the field as a number, a date, a boolean or an error. */
gboolean ws_field_may_be_value (const char *text, gsize length);

/* Whether a spreadsheet may take the text for a formula. Simply a signed number is none. */
gboolean ws_text_may_be_run (WsText text);
