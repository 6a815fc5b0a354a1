/* Dates and times in a section's letters. */

#include <string.h>

#include "base/append.h"
#include "text/date-text.h"
#include "text/format-section.h"

#include "kernels/calendar.cl"

#define WEEKDAY_OF_ZERO 5 /* serial number 0 is a Saturday */

typedef struct {
  ws_date date;
  gint64 seconds; /* since serial number 0 */
  int milliseconds;
} Moment;

static void
append_name (const char *name, gsize n_letters, GString *out)
{
  g_string_append_len (out, name, n_letters == 3 ? 3 : -1);
}

static gint64
count_units (const Moment *moment, char letter)
{
  if (letter == 'h')
    return moment->seconds / 3600;
  return letter == 'n' ? moment->seconds / 60 : moment->seconds;
}

static void
append_field (const WsSection *section, const WsPiece *piece, const Moment *moment, GString *out)
{
  gsize n_letters = piece->text.length, width = MIN (n_letters, 2);
  gint64 units = count_units (moment, piece->letter);

  if (piece->letter == 'y' && n_letters <= 2)
    ws_append_integer (out, moment->date.year % 100, 2);
  else if (piece->letter == 'y' || piece->letter == 'e')
    ws_append_integer (out, moment->date.year, 4);
  else if (piece->letter == 'm' && n_letters == 5)
    g_string_append_c (out, *ws_month_names[moment->date.month - 1]);
  else if (piece->letter == 'm' && n_letters > 2)
    append_name (ws_month_names[moment->date.month - 1], n_letters, out);
  else if (piece->letter == 'm')
    ws_append_integer (out, moment->date.month, width);
  else if (piece->letter == 'd' && n_letters > 2)
    append_name (ws_weekday_names[(moment->seconds / WS_SECONDS_A_DAY + WEEKDAY_OF_ZERO) % 7],
                 n_letters, out);
  else if (piece->letter == 'd')
    ws_append_integer (out, moment->date.day, width);
  else if (piece->letter == 'h' && ws_section_has (section, WS_PIECE_HALF_DAY))
    ws_append_integer (out, (units + 11) % 12 + 1, width);
  else
    ws_append_integer (out, units % (piece->letter == 'h' ? 24 : 60), width);
}

/* A/P keeps the case that it is written in, but AM/PM does not. */
static void
append_half_day (const WsPiece *piece, const Moment *moment, GString *out)
{
  gboolean afternoon = count_units (moment, 'h') % 24 >= 12;

  if (piece->text.length == strlen ("a/p"))
    g_string_append_c (out, piece->text.bytes[afternoon ? 2 : 0]);
  else
    g_string_append (out, afternoon ? "PM" : "AM");
}

gboolean
ws_section_append_date (const WsSection *section, double serial, GString *out)
{
  static const int per_second[] = { 1, 10, 100, 1000 };
  int n_ticks = per_second[section->n_places[WS_PART_DECIMALS]];
  double ticks = round (serial * WS_SECONDS_A_DAY * n_ticks);
  double day = floor (ticks / n_ticks / WS_SECONDS_A_DAY);
  Moment moment;

  if (serial < 0 || !ws_is_date (day))
    return FALSE;
  moment = (Moment){ ws_date_of (day), (gint64) ticks / n_ticks,
                     (int) ((gint64) ticks % n_ticks) * (1000 / n_ticks) };

  for (guint i = 0; i < section->pieces->len; i++) {
    const WsPiece *piece = ws_section_at (section, i);

    if (piece->kind == WS_PIECE_DATE)
      append_field (section, piece, &moment, out);
    else if (piece->kind == WS_PIECE_ELAPSED)
      ws_append_integer (out, count_units (&moment, piece->letter), piece->text.length);
    else if (piece->kind == WS_PIECE_HALF_DAY)
      append_half_day (piece, &moment, out);
    else if (piece->kind == WS_PIECE_DIGIT)
      ws_append_integer (out, moment.milliseconds / per_second[2 - piece->place] % 10, 1);
    else
      ws_piece_append (piece, out);
  }
  return TRUE;
}
