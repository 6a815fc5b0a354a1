/* Between values and the text of a field, as one column spells its numbers and dates. */

#pragma once

#include "store/strings.h"

typedef enum {
  WS_COLUMN_GENERAL,
  WS_COLUMN_TEXT, /* codes: digits stay text */
} WsColumnType;

typedef enum {
  WS_DATES_YMD,
  WS_DATES_DMY,
  WS_DATES_MDY,
} WsDateOrder;

typedef enum {
  WS_STYLE_GENERAL,
  WS_STYLE_DATE,
  WS_STYLE_TIME,
  WS_STYLE_DATE_TIME,
} WsNumberStyle;

typedef enum {
  WS_MONTHS_NUMBER,
  WS_MONTHS_SHORT, /* Jan */
  WS_MONTHS_LONG,  /* January */
} WsMonthSpelling;

/* Zeroed, with WS_DATES_YMD: 2024-01-31 08:05:00. */
typedef struct {
  char separator; /* 0 for the usual one of the order and months */
  WsMonthSpelling months;
  gboolean year_first; /* written so, whatever order other dates are read in */
  gboolean short_year;
  gboolean unpadded_date;
  gboolean unpadded_hour;
  gboolean t_before_time;
  gboolean no_seconds;
  gboolean twelve_hours;
  gboolean z_after_time;
  int second_decimals;
} WsDateSpelling;

/* Plain data. Zeroed, it means general numbers with a decimal point, and ISO dates. Thousands
 * separators, currencies and percent signs need no place here: they are always read, and never
 * written. */
typedef struct {
  WsColumnType type;
  gboolean decimal_comma;
  WsDateOrder date_order;
  WsNumberStyle style;           /* what the column's numbers are */
  WsDateSpelling dates;          /* in a column without dates, those of its file */
  gboolean rounds_long_integers; /* else one of over 15 significant digits is text */
} WsColumnFormat;

/* The value of a field, or of typed input, that is not a formula. */
WsValue ws_field_read (const WsColumnFormat *format, const char *text, gsize length,
                       WsStrings *strings);

/* Whether that input is a date, a time, both, or anything else. */
WsNumberStyle ws_field_get_style (const WsColumnFormat *format, const char *text, gsize length);

/* Appends `value` as a person reads it. `text` is its text, if it has one. */
void ws_field_show (GString *out, const WsColumnFormat *format, WsValue value, WsText text);

/* Appends `value` so that ws_field_read() gives it back, numbers to 15 digits, and no spreadsheet
 * runs it. */
void ws_field_write (GString *out, const WsColumnFormat *format, WsValue value, WsText text);

/* The same for a number, in the general style whatever the format's. */
void ws_field_write_number (GString *out, const WsColumnFormat *format, double number);

/* What arithmetic makes of a text, whatever its column: a number, or #VALUE!. */
WsValue ws_text_to_number (const char *text, gsize length);

/* The format for numbers of `style` that are new to a column, or to a sheet, of `format`: dates are
 * spelled as the file spells them. */
WsColumnFormat ws_column_format_with_style (const WsColumnFormat *format, WsNumberStyle style);

/* A format as a GVariant of type a{sv}. Keys that are absent or unknown do no harm. */
GVariant *ws_column_format_serialize (const WsColumnFormat *format);
WsColumnFormat ws_column_format_deserialize (GVariant *variant);
