/* Takes a text apart into its number, or its place in a round of names, and spells the next. */

#include "edit/series-label.h"

#include <math.h>
#include <string.h>

#define MAX_DIGITS 15

/* In English, like the months of the dates that are read. */
static const char *const rounds[][13] = {
  { "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December" },
  { "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" },
  { "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday" },
  { "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun" },
  { "Q1", "Q2", "Q3", "Q4" },
};

static gboolean
scan_name (WsText text, WsSeriesLabel *label, double *number)
{
  for (gsize round = 0; round < G_N_ELEMENTS (rounds); round++) {
    for (int i = 0; rounds[round][i] != NULL; i++) {
      if (text.length != strlen (rounds[round][i]) ||
          g_ascii_strcasecmp (text.bytes, rounds[round][i]) != 0)
        continue;
      *label = (WsSeriesLabel){ .names = rounds[round],
                                .n_names = (int) g_strv_length ((char **) rounds[round]),
                                .capitals = g_ascii_isupper (text.bytes[1]),
                                .lower_case = g_ascii_islower (text.bytes[0]) };
      *number = i;
      return TRUE;
    }
  }
  return FALSE;
}

/* The last number counts; of a very long one, its last digits. */
static gboolean
scan_digits (WsText text, WsSeriesLabel *label, double *number)
{
  gsize end = text.length, start;

  while (end > 0 && !g_ascii_isdigit (text.bytes[end - 1]))
    end--;
  for (start = end;
       start > 0 && end - start < MAX_DIGITS && g_ascii_isdigit (text.bytes[start - 1]);)
    start--;
  *label = (WsSeriesLabel){ .before = { text.bytes, start },
                            .after = { text.bytes + end, text.length - end },
                            .n_digits = text.bytes[start] == '0' ? (int) (end - start) : 0 };
  *number = (double) g_ascii_strtoull (text.bytes + start, NULL, 10);
  return end > 0;
}

gboolean
ws_series_label_scan (WsText text, WsSeriesLabel *label, double *number)
{
  return scan_name (text, label, number) || scan_digits (text, label, number);
}

static gboolean
texts_equal (WsText a, WsText b)
{
  return a.length == b.length && memcmp (a.bytes, b.bytes, a.length) == 0;
}

/* Rounds of one length are the same names: May is in two. */
gboolean
ws_series_label_matches (const WsSeriesLabel *a, const WsSeriesLabel *b)
{
  return a->n_names == b->n_names && (a->names != NULL || (texts_equal (a->before, b->before) &&
                                                           texts_equal (a->after, b->after)));
}

void
ws_series_label_print (const WsSeriesLabel *label, double number, GString *out)
{
  char digits[32];

  g_string_truncate (out, 0);
  if (label->names != NULL) {
    g_string_append (
        out, label->names[((int) fmod (number, label->n_names) + label->n_names) % label->n_names]);
    if (label->capitals || label->lower_case)
      (label->lower_case ? g_string_ascii_down : g_string_ascii_up) (out);
    return;
  }
  g_snprintf (digits, sizeof digits, "%0*" G_GUINT64_FORMAT, label->n_digits,
              (guint64) MIN (fabs (number), 1e19));
  g_string_append_len (out, label->before.bytes, (gssize) label->before.length);
  g_string_append (out, digits);
  g_string_append_len (out, label->after.bytes, (gssize) label->after.length);
}
