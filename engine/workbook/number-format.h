/* Number formats. They change how the grid shows a number, and neither its value nor its field. */

#pragma once

#include "text/field.h"

#define WS_MAX_DECIMALS 30

typedef enum {
  WS_DISPLAY_GENERAL, /* as its field is written, or as its column would write it */
  WS_DISPLAY_FIXED,
  WS_DISPLAY_NUMBER, /* with thousands grouped */
  WS_DISPLAY_PERCENT,
  WS_DISPLAY_CURRENCY,
  WS_DISPLAY_DATE,
  WS_DISPLAY_TIME,
  WS_DISPLAY_DATE_TIME,
} WsDisplayKind;

/* Plain data, in which what is not used is zero. */
typedef struct {
  WsDisplayKind kind;
  guint8 decimals;
  bool sign_follows;
  char sign[14]; /* of a currency */
} WsDisplay;

/* With the usual decimals, and the locale's currency or else dollars. */
WsDisplay ws_display_new (WsDisplayKind kind);
WsDisplay ws_display_for_style (WsNumberStyle style);
WsNumberStyle ws_display_get_style (const WsDisplay *display);
gboolean ws_display_equal (const WsDisplay *a, const WsDisplay *b);

/* With `change` more decimals than a number that it shows as `shown`. Dates stay as they are. */
WsDisplay ws_display_add_decimals (const WsDisplay *display, const WsColumnFormat *format,
                                   const char *shown, int change);

/* Appends `number` with the decimal mark and the date spelling of `format`. */
void ws_display_append (const WsDisplay *display, const WsColumnFormat *format, double number,
                        GString *out);

/* As files hold it: "date", "percent 1", "currency 2 after €". */
gboolean ws_display_kind_parse (const char *word, WsDisplayKind *kind);
gboolean ws_display_parse (const char *text, WsDisplay *display);
void ws_display_print (const WsDisplay *display, GString *out);
