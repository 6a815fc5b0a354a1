/* The digits are a cell's; the locale's marks are put into them afterwards. */

#include "text/figure.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "text/date-text.h"
#include "text/number-text.h"

#define SMALLEST_PLAIN 1e-9
#define LARGEST_PLAIN 1e15

typedef struct {
  const char *decimal, *thousands;
} Marks;

/* The C locale groups nothing, and some English ones use a decimal comma. */
static Marks
get_marks (void)
{
  Marks marks = { nl_langinfo (RADIXCHAR), nl_langinfo (THOUSEP) };

  if (g_str_has_prefix (setlocale (LC_NUMERIC, NULL), "en") || !g_get_charset (NULL) ||
      (marks.thousands[0] == '\0' && marks.decimal[0] == '.'))
    return (Marks){ ".", "," };
  return marks;
}

static double
round_decimals (double number, int n_digits)
{
  char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];
  double size = fabs (number);

  if (n_digits >= WS_FIGURE_DIGITS || size > G_MAXDOUBLE / 2)
    return number;
  if (size >= 1 && size < LARGEST_PLAIN)
    n_digits = MAX (n_digits, (int) log10 (size) + 1);
  g_snprintf (format, sizeof format, "%%.%de", n_digits - 1);
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, number), NULL);
}

char *
ws_figure_print (double number, int n_digits)
{
  Marks marks = get_marks ();
  char digits[WS_NUMBER_TEXT_SIZE];
  GString *out;
  gsize n_whole;

  if (!isfinite (number))
    return g_strdup (ws_error_name (WS_ERROR_NUM));
  number = round_decimals (number, n_digits);
  if (number != 0 && (fabs (number) < SMALLEST_PLAIN || fabs (number) >= LARGEST_PLAIN))
    ws_number_print_scientific (fabs (number), digits);
  else
    ws_number_print_general (fabs (number), digits);

  out = g_string_new (digits);
  g_string_replace (out, ".", marks.decimal, 1);
  for (n_whole = strspn (digits, "0123456789"); n_whole > 3; n_whole -= 3)
    g_string_insert (out, (gssize) n_whole - 3, marks.thousands);
  if (number < 0)
    g_string_prepend_c (out, '-');
  return g_string_free (out, FALSE);
}

char *
ws_figure_print_as (const WsColumnFormat *format, double number, int n_digits)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (format->style != WS_STYLE_GENERAL && isfinite (number) &&
      ws_date_text_print (out, format, number, FALSE))
    return g_strdup (out->str);
  return ws_figure_print (number, n_digits);
}

char *
ws_figure_print_for_copy (const WsColumnFormat *format, double number)
{
  GString *out = g_string_new (NULL);

  ws_field_show (out, format, ws_number (number), (WsText){ "", 0 });
  return g_string_free (out, FALSE);
}

char *
ws_figure_print_count (gint64 count)
{
  return ws_figure_print ((double) count, WS_FIGURE_DIGITS);
}
