#include "workbook/number-format.h"

#include <langinfo.h>
#include <math.h>
#include <string.h>

#include "text/format-code.h"

#define USUAL_DECIMALS 2

/* These words are in users' files for good. */
static const char *const kind_words[] = {
  [WS_DISPLAY_GENERAL] = "general",   [WS_DISPLAY_FIXED] = "fixed",
  [WS_DISPLAY_NUMBER] = "number",     [WS_DISPLAY_PERCENT] = "percent",
  [WS_DISPLAY_CURRENCY] = "currency", [WS_DISPLAY_DATE] = "date",
  [WS_DISPLAY_TIME] = "time",         [WS_DISPLAY_DATE_TIME] = "date-time",
};

static const WsDisplayKind kinds_of_styles[] = {
  [WS_STYLE_GENERAL] = WS_DISPLAY_GENERAL,
  [WS_STYLE_DATE] = WS_DISPLAY_DATE,
  [WS_STYLE_TIME] = WS_DISPLAY_TIME,
  [WS_STYLE_DATE_TIME] = WS_DISPLAY_DATE_TIME,
};

static gboolean
has_decimals (const WsDisplay *display)
{
  return display->kind >= WS_DISPLAY_FIXED && display->kind <= WS_DISPLAY_CURRENCY;
}

static gboolean
set_sign (WsDisplay *display, const char *sign)
{
  if (*sign == '\0' || strchr (sign, ';') != NULL || strlen (sign) >= sizeof display->sign ||
      !g_utf8_validate (sign, -1, NULL))
    return FALSE;
  g_strlcpy (display->sign, sign, sizeof display->sign);
  return TRUE;
}

WsDisplay
ws_display_new (WsDisplayKind kind)
{
  WsDisplay display = { .kind = kind };

  if (has_decimals (&display) && kind != WS_DISPLAY_PERCENT)
    display.decimals = USUAL_DECIMALS;
  if (kind == WS_DISPLAY_CURRENCY) {
    /* A "-" or a "+" for before or after the amount, and then the sign. */
    g_autofree char *currency = g_locale_to_utf8 (nl_langinfo (CRNCYSTR), -1, NULL, NULL, NULL);

    if (currency != NULL && currency[0] != '\0' && set_sign (&display, currency + 1))
      display.sign_follows = currency[0] == '+';
    else
      set_sign (&display, "$");
  }
  return display;
}

WsDisplay
ws_display_for_style (WsNumberStyle style)
{
  return (WsDisplay){ .kind = kinds_of_styles[style] };
}

WsNumberStyle
ws_display_get_style (const WsDisplay *display)
{
  for (guint style = 0; style < G_N_ELEMENTS (kinds_of_styles); style++) {
    if (kinds_of_styles[style] == display->kind)
      return style;
  }
  return WS_STYLE_GENERAL;
}

gboolean
ws_display_equal (const WsDisplay *a, const WsDisplay *b)
{
  return memcmp (a, b, sizeof *a) == 0;
}

WsDisplay
ws_display_add_decimals (const WsDisplay *display, const WsColumnFormat *format, const char *shown,
                         int change)
{
  WsDisplay changed = *display;
  int decimals = display->decimals;

  if (display->kind == WS_DISPLAY_GENERAL && format->style == WS_STYLE_GENERAL) {
    const char *mark = strrchr (shown, format->decimal_comma ? ',' : '.');

    changed.kind = strchr (shown, '%') != NULL ? WS_DISPLAY_PERCENT : WS_DISPLAY_FIXED;
    decimals = mark != NULL ? (int) strspn (mark + 1, "0123456789") : 0;
  }
  if (has_decimals (&changed))
    changed.decimals = CLAMP (decimals + change, 0, WS_MAX_DECIMALS);
  return changed;
}

static void
append_digits (const WsDisplay *display, gboolean decimal_comma, double number, GString *out)
{
  gboolean groups = display->kind == WS_DISPLAY_NUMBER || display->kind == WS_DISPLAY_CURRENCY;
  g_autoptr (GString) code = g_string_new (groups ? "#,##0" : "0");
  g_autoptr (WsNumberFormat) digits = NULL;
  gsize start = out->len;

  for (int i = 0; i < display->decimals; i++)
    g_string_append (code, i == 0 ? ".0" : "0");
  if (display->kind == WS_DISPLAY_PERCENT)
    g_string_append_c (code, '%');
  digits = ws_number_format_new ((WsText){ code->str, code->len });
  ws_number_format_append (digits, number, out);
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
ws_display_append (const WsDisplay *display, const WsColumnFormat *format, double number,
                   GString *out)
{
  gsize start = out->len;

  if (display->kind == WS_DISPLAY_GENERAL)
    ws_field_show (out, format, ws_number (number), (WsText){ "", 0 });
  else if (has_decimals (display))
    append_digits (display, format->decimal_comma, number, out);
  else
    append_date (ws_display_get_style (display), format, number, out);

  if (display->sign_follows)
    g_string_append_printf (out, "\u00A0%s", display->sign);
  else
    g_string_insert (out, (gssize) start + (out->str[start] == '-'), display->sign);
}

gboolean
ws_display_kind_parse (const char *word, WsDisplayKind *kind)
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
ws_display_parse (const char *text, WsDisplay *display)
{
  g_auto (GStrv) words = g_strsplit (text, " ", 4);
  guint n_words = g_strv_length (words);
  guint64 decimals;

  *display = (WsDisplay){ 0 };
  if (n_words == 0 || !ws_display_kind_parse (words[0], &display->kind))
    return FALSE;
  if (!has_decimals (display))
    return n_words == 1;
  if (n_words != (display->kind == WS_DISPLAY_CURRENCY ? 4 : 2) ||
      !g_ascii_string_to_unsigned (words[1], 10, 0, WS_MAX_DECIMALS, &decimals, NULL))
    return FALSE;
  display->decimals = decimals;
  if (display->kind != WS_DISPLAY_CURRENCY)
    return TRUE;
  display->sign_follows = g_str_equal (words[2], "after");
  return (display->sign_follows || g_str_equal (words[2], "before")) &&
         set_sign (display, words[3]);
}

void
ws_display_print (const WsDisplay *display, GString *out)
{
  g_string_append (out, kind_words[display->kind]);
  if (has_decimals (display))
    g_string_append_printf (out, " %d", display->decimals);
  if (display->kind == WS_DISPLAY_CURRENCY)
    g_string_append_printf (out, " %s %s", display->sign_follows ? "after" : "before",
                            display->sign);
}
