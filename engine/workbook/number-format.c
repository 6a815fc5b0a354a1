/* Shows a number in each kind of format, and reads and prints the formats themselves. */

#include "workbook/number-format.h"

#include <langinfo.h>
#include <math.h>
#include <string.h>

#include "text/format-code.h"
#include "text/field.h"

#define USUAL_DECIMALS 2

/* These words are in users' files for good. */
static const char *const kind_words[] = {
  [WS_FORMAT_GENERAL] = "general",   [WS_FORMAT_FIXED] = "fixed",
  [WS_FORMAT_NUMBER] = "number",     [WS_FORMAT_PERCENT] = "percent",
  [WS_FORMAT_CURRENCY] = "currency", [WS_FORMAT_DATE] = "date",
  [WS_FORMAT_TIME] = "time",         [WS_FORMAT_DATE_TIME] = "date-time",
};

static const WsNumberFormatKind kinds_of_styles[] = {
  [WS_STYLE_GENERAL] = WS_FORMAT_GENERAL,
  [WS_STYLE_DATE] = WS_FORMAT_DATE,
  [WS_STYLE_TIME] = WS_FORMAT_TIME,
  [WS_STYLE_DATE_TIME] = WS_FORMAT_DATE_TIME,
};

static gboolean
has_decimals (const WsNumberFormat *number_format)
{
  return number_format->kind >= WS_FORMAT_FIXED && number_format->kind <= WS_FORMAT_CURRENCY;
}

static gboolean
set_sign (WsNumberFormat *number_format, const char *sign)
{
  if (*sign == '\0' || strchr (sign, ';') != NULL || strlen (sign) >= sizeof number_format->sign ||
      !g_utf8_validate (sign, -1, NULL))
    return FALSE;
  g_strlcpy (number_format->sign, sign, sizeof number_format->sign);
  return TRUE;
}

WsNumberFormat
ws_number_format_new (WsNumberFormatKind kind)
{
  WsNumberFormat number_format = { .kind = kind };

  if (has_decimals (&number_format) && kind != WS_FORMAT_PERCENT)
    number_format.decimals = USUAL_DECIMALS;
  if (kind == WS_FORMAT_CURRENCY) {
    /* A "-" or a "+" for before or after the amount, and then the sign. */
    g_autofree char *currency = g_locale_to_utf8 (nl_langinfo (CRNCYSTR), -1, NULL, NULL, NULL);

    if (currency != NULL && currency[0] != '\0' && set_sign (&number_format, currency + 1))
      number_format.sign_follows = currency[0] == '+';
    else
      set_sign (&number_format, "$");
  }
  return number_format;
}

WsNumberFormat
ws_number_format_for_style (WsNumberStyle style)
{
  return (WsNumberFormat){ .kind = kinds_of_styles[style] };
}

WsNumberStyle
ws_number_format_get_style (const WsNumberFormat *number_format)
{
  for (guint style = 0; style < G_N_ELEMENTS (kinds_of_styles); style++) {
    if (kinds_of_styles[style] == number_format->kind)
      return style;
  }
  return WS_STYLE_GENERAL;
}

gboolean
ws_number_format_equal (const WsNumberFormat *a, const WsNumberFormat *b)
{
  return memcmp (a, b, sizeof *a) == 0;
}

WsNumberFormat
ws_number_format_add_decimals (const WsNumberFormat *number_format, const WsColumnFormat *format,
                               const char *shown, int change)
{
  WsNumberFormat changed = *number_format;
  int decimals = number_format->decimals;

  if (number_format->kind == WS_FORMAT_GENERAL && format->style == WS_STYLE_GENERAL) {
    const char *mark = strrchr (shown, format->decimal_comma ? ',' : '.');

    changed.kind = strchr (shown, '%') != NULL ? WS_FORMAT_PERCENT : WS_FORMAT_FIXED;
    decimals = mark != NULL ? (int) strspn (mark + 1, "0123456789") : 0;
  }
  if (has_decimals (&changed))
    changed.decimals = CLAMP (decimals + change, 0, WS_MAX_DECIMALS);
  return changed;
}

static void
append_digits (const WsNumberFormat *number_format, gboolean decimal_comma, double number,
               GString *out)
{
  gboolean groups =
      number_format->kind == WS_FORMAT_NUMBER || number_format->kind == WS_FORMAT_CURRENCY;
  g_autoptr (GString) code = g_string_new (groups ? "#,##0" : "0");
  g_autoptr (WsFormatCode) digits = NULL;
  gsize start = out->len;

  for (int i = 0; i < number_format->decimals; i++)
    g_string_append (code, i == 0 ? ".0" : "0");
  if (number_format->kind == WS_FORMAT_PERCENT)
    g_string_append_c (code, '%');
  digits = ws_format_code_new ((WsText){ code->str, code->len });
  ws_format_code_append (digits, number, out);
  for (char *at = out->str + start; decimal_comma && (at = strpbrk (at, ".,")) != NULL; at++)
    *at = *at == '.' ? ',' : '.';
}

static void
append_date (WsNumberStyle style, const WsColumnFormat *format, double number, GString *out)
{
  WsColumnFormat styled = ws_column_format_with_style (format, style);

  if (style == WS_STYLE_DATE && number >= 1)
    number = floor (number);
  else if (style == WS_STYLE_TIME && number >= 1)
    number -= floor (number);
  ws_field_show (out, &styled, ws_number (number), (WsText){ "", 0 });
}

void
ws_number_format_append (const WsNumberFormat *number_format, const WsColumnFormat *format,
                         double number, GString *out)
{
  gsize start = out->len;

  if (number_format->kind == WS_FORMAT_GENERAL)
    ws_field_show (out, format, ws_number (number), (WsText){ "", 0 });
  else if (has_decimals (number_format))
    append_digits (number_format, format->decimal_comma, number, out);
  else
    append_date (ws_number_format_get_style (number_format), format, number, out);

  if (number_format->sign_follows)
    g_string_append_printf (out, "\u00A0%s", number_format->sign);
  else
    g_string_insert (out, (gssize) start + (out->str[start] == '-'), number_format->sign);
}

gboolean
ws_number_format_kind_parse (const char *word, WsNumberFormatKind *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (kind_words); i++) {
    if (g_str_equal (word, kind_words[i])) {
      *kind = i;
      return TRUE;
    }
  }
  return FALSE;
}

gboolean
ws_number_format_parse (const char *text, WsNumberFormat *number_format)
{
  g_auto (GStrv) words = g_strsplit (text, " ", 4);
  guint n_words = g_strv_length (words);
  guint64 decimals;

  *number_format = (WsNumberFormat){ 0 };
  if (n_words == 0 || !ws_number_format_kind_parse (words[0], &number_format->kind))
    return FALSE;
  if (!has_decimals (number_format))
    return n_words == 1;
  if (n_words != (number_format->kind == WS_FORMAT_CURRENCY ? 4 : 2) ||
      !g_ascii_string_to_unsigned (words[1], 10, 0, WS_MAX_DECIMALS, &decimals, NULL))
    return FALSE;
  number_format->decimals = decimals;
  if (number_format->kind != WS_FORMAT_CURRENCY)
    return TRUE;
  number_format->sign_follows = g_str_equal (words[2], "after");
  return (number_format->sign_follows || g_str_equal (words[2], "before")) &&
         set_sign (number_format, words[3]);
}

void
ws_number_format_print (const WsNumberFormat *number_format, GString *out)
{
  g_string_append (out, kind_words[number_format->kind]);
  if (has_decimals (number_format))
    g_string_append_printf (out, " %d", number_format->decimals);
  if (number_format->kind == WS_FORMAT_CURRENCY)
    g_string_append_printf (out, " %s %s", number_format->sign_follows ? "after" : "before",
                            number_format->sign);
}
