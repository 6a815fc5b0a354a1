/* How one column spells its numbers and dates. */

#pragma once

#include "store/value.h"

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
