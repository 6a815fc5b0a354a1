/* Dates and times in a section's letters. */

#include <string.h>

#include "text/format-section.h"

#include "kernels/calendar.cl"

#define SECONDS_PER_DAY 86400

static const char *const months[] = { "January",   "February", "March",    "April",
                                      "May",       "June",     "July",     "August",
                                      "September", "October",  "November", "December" };

/* From serial number 0. */
static const char *const weekdays[] = { "Saturday",  "Sunday",   "Monday", "Tuesday",
                                        "Wednesday", "Thursday", "Friday" };

typedef struct {
  ws_date date;
  gint64 seconds; /* since serial number 0 */
  int milliseconds;
} Moment;

static void
append_padded (gint64 number, gsize width, GString *out)
{
  gssize start = (gssize) out->len;

  for (gsize n = 0; number > 0 || n < width; n++, number /= 10)
    g_string_insert_c (out, start, (char) ('0' + number % 10));
}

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
    append_padded (moment->date.year % 100, 2, out);
  else if (piece->letter == 'y' || piece->letter == 'e')
    append_padded (moment->date.year, 4, out);
  else if (piece->letter == 'm' && n_letters == 5)
    g_string_append_c (out, *months[moment->date.month - 1]);
  else if (piece->letter == 'm' && n_letters > 2)
    append_name (months[moment->date.month - 1], n_letters, out);
  else if (piece->letter == 'm')
    append_padded (moment->date.month, width, out);
  else if (piece->letter == 'd' && n_letters > 2)
    append_name (weekdays[moment->seconds / SECONDS_PER_DAY % 7], n_letters, out);
  else if (piece->letter == 'd')
    append_padded (moment->date.day, width, out);
  else if (piece->letter == 'h' && ws_section_has (section, WS_PIECE_HALF_DAY))
    append_padded ((units + 11) % 12 + 1, width, out);
  else
    append_padded (units % (piece->letter == 'h' ? 24 : 60), width, out);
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
  double ticks = round (serial * SECONDS_PER_DAY * n_ticks);
  double day = floor (ticks / n_ticks / SECONDS_PER_DAY);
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
      append_padded (count_units (&moment, piece->letter), piece->text.length, out);
    else if (piece->kind == WS_PIECE_HALF_DAY)
      append_half_day (piece, &moment, out);
    else if (piece->kind == WS_PIECE_DIGIT)
      append_padded (moment.milliseconds / per_second[2 - piece->place] % 10, 1, out);
    else
      ws_piece_append (piece, out);
  }
  return TRUE;
}
