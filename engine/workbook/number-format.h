/* Number formats. They change how the grid shows a number, and neither its value nor its field. */

#pragma once

#include "text/column-format.h"

#define WS_MAX_DECIMALS 30

typedef enum {
  WS_FORMAT_GENERAL, /* as its field is written, or as its column would write it */
  WS_FORMAT_FIXED,
  WS_FORMAT_NUMBER, /* with thousands grouped */
  WS_FORMAT_PERCENT,
  WS_FORMAT_CURRENCY,
  WS_FORMAT_DATE,
  WS_FORMAT_TIME,
  WS_FORMAT_DATE_TIME,
} WsNumberFormatKind;

/* Plain data, in which what is not used is zero. */
typedef struct {
  WsNumberFormatKind kind;
  guint8 decimals;
  bool sign_follows;
  char sign[14]; /* of a currency */
} WsNumberFormat;

/* With the usual decimals, and the locale's currency or else dollars. */
WsNumberFormat ws_number_format_new (WsNumberFormatKind kind);
WsNumberFormat ws_number_format_for_style (WsNumberStyle style);
WsNumberStyle ws_number_format_get_style (const WsNumberFormat *number_format);
gboolean ws_number_format_equal (const WsNumberFormat *a, const WsNumberFormat *b);

/* With `change` more decimals than a number that it shows as `shown`. Dates stay as they are. */
WsNumberFormat ws_number_format_add_decimals (const WsNumberFormat *number_format,
                                              const WsColumnFormat *format, const char *shown,
                                              int change);

/* Appends `number` with the decimal mark and the date spelling of `format`. */
void ws_number_format_append (const WsNumberFormat *number_format, const WsColumnFormat *format,
                              double number, GString *out);

/* As files hold it: "date", "percent 1", "currency 2 after €". */
gboolean ws_number_format_kind_parse (const char *word, WsNumberFormatKind *kind);
gboolean ws_number_format_parse (const char *text, WsNumberFormat *number_format);
void ws_number_format_print (const WsNumberFormat *number_format, GString *out);
