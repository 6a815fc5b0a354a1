/* A field is tried as a numeral, a date and a word; text that would pass for one gets a mark. */

#include "text/field.h"

#include "base/append.h"
#include "text/field-number.h"
#include "text/field-scan.h"

#define LONGEST_WIDE_FIELD 96

/* As in " euros", " p.m. AEST", "日 (木曜日)" and " (Central European Standard Time)". */
static inline gssize
get_longest_suffix (char last)
{
  if (last >= 'a' && last <= 'z')
    return 8;
  return last == ')' || last == ']' ? 48 : 16;
}

/* Every number and date has a digit near its end, which rules out most text at once. */
static gboolean
ends_near_digit (WsCursor text)
{
  gssize reach =
      text.end > text.at ? MIN (text.end - text.at, get_longest_suffix (text.end[-1])) : 0;

  for (gssize i = 1; i <= reach; i++) {
    if (ws_is_digit (text.end[-i]))
      return TRUE;
  }
  return FALSE;
}

/* East Asian keyboards type U+FF01 to U+FF3F for the ASCII digits and signs. */
static WsCursor
narrow (WsCursor text, char buffer[LONGEST_WIDE_FIELD])
{
  char *out = buffer;

  while (!ws_cursor_is_done (&text)) {
    gboolean is_wide = text.end - text.at >= 3 && ws_cursor_take_string (&text, "\xEF\xBC");

    *out++ = (char) (is_wide ? (*text.at & 0x3F) + ' ' : *text.at);
    text.at++;
  }
  return (WsCursor){ buffer, out };
}

static inline gboolean
has_mark (WsCursor text)
{
  return memchr (text.at, '.', text.end - text.at) != NULL ||
         memchr (text.at, ',', text.end - text.at) != NULL;
}

/* A day and a year, which most names and addresses lack. */
static inline gboolean
has_two_numbers (WsCursor text)
{
  for (int n = 0; n < 2; n++) {
    while (text.at < text.end && !ws_is_digit (*text.at))
      text.at++;
    if (ws_cursor_take_digits (&text) == 0)
      return FALSE;
  }
  return TRUE;
}

static void
find_narrow_shape (WsCursor text, gboolean decimal_comma, WsFieldScan *scan)
{
  scan->shape = WS_SHAPE_OTHER;
  scan->decimal_comma = decimal_comma;
  if (!ends_near_digit (text))
    return;
  if (!ws_numeral_scan (text, decimal_comma, &scan->numeral)) {
    gboolean may_be_date = !ws_is_letter (*text.at) || has_two_numbers (text);

    if (may_be_date && ws_date_text_scan (text, &scan->date)) {
      scan->shape = WS_SHAPE_DATE;
      return;
    }
    scan->decimal_comma = !decimal_comma;
    if (!has_mark (text) || !ws_numeral_scan (text, scan->decimal_comma, &scan->numeral)) {
      if (may_be_date && ws_date_text_scan_regional (text, &scan->date))
        scan->shape = WS_SHAPE_DATE;
      return;
    }
  }
  if (!scan->numeral.like_a_code)
    scan->shape = WS_SHAPE_NUMERAL;
}

/* Where a place in the narrowed text is in the text itself. */
static guint8
widen_place (WsCursor text, gsize place)
{
  gsize wide = 0;

  for (; place > 0; place--)
    wide += text.end - text.at - wide >= 3 && memcmp (text.at + wide, "\xEF\xBC", 2) == 0 ? 3 : 1;
  return (guint8) wide;
}

G_GNUC_NO_INLINE static void
find_wide_shape (WsCursor text, gboolean decimal_comma, WsFieldScan *scan)
{
  char buffer[LONGEST_WIDE_FIELD];
  WsCursor narrowed = narrow (text, buffer);
  WsDateText *date = &scan->date;

  find_narrow_shape (narrowed, decimal_comma, scan);
  if (scan->shape != WS_SHAPE_DATE)
    return;
  date->time_start = widen_place (text, date->time_start);
  date->zone_start = widen_place (text, date->zone_start);
  date->n_after_zone =
      text.end - text.at - widen_place (text, narrowed.end - narrowed.at - date->n_after_zone);
}

static inline void
find_shape (WsCursor text, gboolean decimal_comma, WsFieldScan *scan)
{
  if (G_UNLIKELY (ws_cursor_peek (&text) == '\xEF' && text.end - text.at <= LONGEST_WIDE_FIELD))
    find_wide_shape (text, decimal_comma, scan);
  else
    find_narrow_shape (text, decimal_comma, scan);
}

/* A boolean or an error; else WS_TEXT. */
static WsValue
read_word (WsCursor text)
{
  gsize length = text.end - text.at;
  char initial = (char) (ws_cursor_peek (&text) | ' ');
  WsValue error;

  if (length == 4 && initial == 't' && g_ascii_strncasecmp (text.at, "true", length) == 0)
    return WS_TRUE;
  if (length == 5 && initial == 'f' && g_ascii_strncasecmp (text.at, "false", length) == 0)
    return WS_FALSE;
  if (initial == '#' && ws_error_scan (text.at, length, &error) == length)
    return error;
  return WS_TEXT;
}

/* A format of ISO dates has no say on 03/04/2024, so it takes only what has one reading. */
static gboolean
find_only_order (const WsDateText *date, WsDateOrder *order)
{
  guint orders = ws_date_text_find_orders (date);

  *order = orders & 1 << WS_DATES_DMY ? WS_DATES_DMY : WS_DATES_MDY;
  return orders == 1U << *order || date->numbers[0] == date->numbers[1] ||
         date->spelling.separator == '.';
}

static gboolean
holds_dates (const WsColumnFormat *format)
{
  return format->style == WS_STYLE_DATE || format->style == WS_STYLE_DATE_TIME;
}

/* Whether a column would itself write a date that looks so much like a code. */
static gboolean
spells_so (const WsDateSpelling *column, const WsDateText *date)
{
  return ws_month_name_is_foreign (date->name) ? date->name->months[column->language] != 0
                                               : column->form == WS_FORM_JOINED;
}

gboolean
ws_field_read_date (const WsColumnFormat *format, const WsDateText *date, double *serial)
{
  WsDateOrder order = format->date_order;

  if (date->like_a_code && !holds_dates (format) && !spells_so (&format->dates, date))
    return FALSE;
  if (!date->has_order && date->spelling.short_year && !format->dates.short_year &&
      (!holds_dates (format) || order == WS_DATES_YMD))
    return FALSE;
  if (!date->has_order && !date->spelling.short_year && order == WS_DATES_YMD &&
      !find_only_order (date, &order))
    return FALSE;
  if (date->name != NULL || (date->has_zone && format->dates.applies_offsets))
    return ws_date_text_get_serial_in (date, &format->dates, order, serial);
  return ws_date_text_get_serial (date, order, serial);
}

/* The field's value, with WS_TEXT for any text. */
static WsValue
read_value (const WsColumnFormat *format, WsCursor text, WsFieldScan *scan)
{
  gboolean decimal_comma = format->decimal_comma != FALSE;
  double serial;

  find_shape (text, decimal_comma, scan);
  if (format->type == WS_COLUMN_TEXT)
    return WS_TEXT;
  switch (scan->shape) {
  case WS_SHAPE_NUMERAL:
    if (scan->decimal_comma != decimal_comma ||
        (scan->numeral.loses_digits && !format->rounds_long_integers) ||
        (scan->numeral.marks == WS_MARKS_MAYBE_GROUPING && format->mixes_marks))
      return WS_TEXT;
    return ws_number (scan->numeral.value);
  case WS_SHAPE_DATE:
    return ws_field_read_date (format, &scan->date, &serial) ? ws_number (serial) : WS_TEXT;
  default:
    return read_word (text);
  }
}

gboolean
ws_field_may_be_value (const char *text, gsize length)
{
  WsCursor trimmed = ws_cursor_trimmed (text, length);
  WsFieldScan scan;

  find_shape (trimmed, FALSE, &scan);
  switch (scan.shape) {
  case WS_SHAPE_NUMERAL:
    return TRUE;
  case WS_SHAPE_DATE:
    return ws_date_text_find_orders (&scan.date) != 0;
  default:
    return read_word (trimmed) != WS_TEXT;
  }
}

/* Whether a field starts with an apostrophe that is a mark of text, and no part of it. */
static gboolean
has_text_mark (const char *text, gsize length)
{
  gunichar next;

  if (length == 0 || text[0] != '\'')
    return FALSE;
  if (length == 1)
    return TRUE;
  next = g_utf8_get_char_validated (text + 1, (gssize) length - 1);
  return !g_unichar_validate (next) || !g_unichar_isalpha (next) ||
         ws_field_may_be_value (text + 1, length - 1);
}

WsValue
ws_field_scan (const WsColumnFormat *format, const char *text, gsize length, WsFieldScan *scan)
{
  scan->shape = WS_SHAPE_OTHER;
  scan->text = (WsText){ text, length };
  if (length == 0)
    return WS_BLANK;
  if (!has_text_mark (text, length))
    return read_value (format, ws_cursor_trimmed (text, length), scan);
  scan->text = (WsText){ text + 1, length - 1 };
  return WS_TEXT;
}

WsValue
ws_field_read (const WsColumnFormat *format, const char *text, gsize length, WsStrings *strings)
{
  WsFieldScan scan;
  WsValue value = ws_field_scan (format, text, length, &scan);

  return value == WS_TEXT ? ws_strings_intern (strings, scan.text.bytes, scan.text.length) : value;
}

WsNumberStyle
ws_field_get_style (const WsColumnFormat *format, const char *text, gsize length)
{
  WsFieldScan scan;
  WsValue value = read_value (format, ws_cursor_trimmed (text, length), &scan);

  return ws_is_number (value) && scan.shape == WS_SHAPE_DATE ? scan.date.style : WS_STYLE_GENERAL;
}

WsValue
ws_text_to_number (const char *text, gsize length)
{
  WsCursor trimmed = ws_cursor_trimmed (text, length);
  WsNumeral numeral;
  WsDateText date;
  double serial;

  if (!ends_near_digit (trimmed))
    return WS_ERROR_VALUE;
  if (ws_numeral_scan (trimmed, FALSE, &numeral))
    return numeral.foreign ? WS_ERROR_VALUE : ws_number (numeral.value);
  /* Excel takes a space before a number, but not before a date. */
  if (text[0] == ' ' || !ws_date_text_scan (trimmed, &date) ||
      !ws_date_text_get_serial (&date, date.spelling.separator == '.' ? WS_DATES_DMY : WS_DATES_MDY,
                                &serial))
    return WS_ERROR_VALUE;
  return ws_number (serial);
}

void
ws_field_write_number (GString *out, const WsColumnFormat *format, double number)
{
  ws_append_finish (out, ws_field_print_number (number, format->decimal_comma,
                                                ws_append_start (out, WS_NUMBER_TEXT_SIZE)));
}

static void
append_value (GString *out, const WsColumnFormat *format, WsValue value, WsText text,
              gboolean exact)
{
  if (ws_is_number (value) && format->style != WS_STYLE_GENERAL &&
      ws_date_text_print (out, format, ws_real_of (value), exact))
    return;
  if (ws_is_number (value))
    ws_field_write_number (out, format, ws_real_of (value));
  else if (ws_is_text (value))
    ws_append (out, text.bytes, text.length);
  else if (ws_is_boolean (value))
    g_string_append (out, value == WS_TRUE ? "TRUE" : "FALSE");
  else if (ws_is_error (value))
    g_string_append (out, ws_error_name (value));
}

void
ws_field_show (GString *out, const WsColumnFormat *format, WsValue value, WsText text)
{
  append_value (out, format, value, text, FALSE);
}

static gboolean
is_signed_number (WsText text)
{
  WsCursor whole = { text.bytes, text.bytes + text.length };
  WsNumeral numeral;

  if (text.bytes[0] != '+' && text.bytes[0] != '-')
    return FALSE;
  for (gsize i = 1; i < text.length; i++) {
    char c = text.bytes[i];
    gboolean signs_exponent = (c == '+' || c == '-') && (text.bytes[i - 1] | ' ') == 'e';

    if (!ws_is_digit (c) && !signs_exponent && (c == '\0' || strchr (".,eE%", c) == NULL))
      return FALSE;
  }
  return ws_numeral_scan (whole, FALSE, &numeral) || ws_numeral_scan (whole, TRUE, &numeral);
}

gboolean
ws_text_may_be_run (WsText text)
{
  static const char formula_starts[] = { '=', '+', '-', '@', '\t', '\r' };

  return text.length > 0 && memchr (formula_starts, text.bytes[0], sizeof formula_starts) != NULL &&
         !is_signed_number (text);
}

/* The column's format is found anew when its file is read, so any format has to give text. */
static gboolean
needs_text_mark (const WsColumnFormat *format, WsText text)
{
  if (text.length == 0 || ws_text_may_be_run (text))
    return TRUE;
  return has_text_mark (text.bytes, text.length) ||
         (format->type != WS_COLUMN_TEXT && ws_field_may_be_value (text.bytes, text.length));
}

void
ws_field_write (GString *out, const WsColumnFormat *format, WsValue value, WsText text)
{
  if (ws_is_text (value) && needs_text_mark (format, text))
    g_string_append_c (out, '\'');
  append_value (out, format, value, text, TRUE);
}

void
ws_field_write_plain (GString *out, const WsColumnFormat *format, WsValue value, WsText text)
{
  if (ws_is_text (value) && ws_text_may_be_run (text))
    g_string_append_c (out, '\'');
  append_value (out, format, value, text, TRUE);
}
