/* Chooses round steps for numbers, and steps of the calendar for dates and times. */

#include "chart/axis.h"

#include <math.h>

#include "text/figure.h"

/* Ticks any closer would have the same 15 digits. */
#define NARROWEST_SHARE 1e-12
#define NARROWEST 1e-300

/* What rounding may take from a quotient that should be whole. */
#define SLACK 1e-9

#define SECONDS_A_DAY 86400.0
#define DAYS_A_MONTH 30.4375

/* From 1 March 1900, past the false leap day, to the end of 9999. */
#define FIRST_DATE 61
#define END_OF_DATES 2958466
#define JULIAN_OF_SERIAL_0 693594
#define A_MONDAY 2

void
ws_range_widen (double *low, double *high)
{
  double size = MAX (fabs (*low), fabs (*high));
  double margin = size == 0 ? 1 : MAX (size / 10, NARROWEST);

  if (*high - *low > MAX (size * NARROWEST_SHARE, NARROWEST))
    return;
  *low = MAX (*low - margin, -G_MAXDOUBLE);
  *high = MIN (*high + margin, G_MAXDOUBLE);
}

double
ws_range_get_step (double low, double high, int n_steps)
{
  double least = MIN ((high / 2 - low / 2) / MAX (n_steps, 2) * 2, 1e308) * (1 - SLACK);
  double power = pow (10, floor (log10 (least)));

  if (least <= power)
    return power;
  if (least <= 2 * power)
    return 2 * power;
  return least <= 5 * power ? 5 * power : 10 * power;
}

static void
add_tick (WsAxis *axis, double value, char *label)
{
  WsTick tick = { .value = value };

  tick.label = label;
  g_array_append_val (axis->ticks, tick);
}

/* At `origin` plus each multiple of `step`. */
static void
add_even_ticks (WsAxis *axis, double origin, double step, const WsColumnFormat *format)
{
  gint64 first = (gint64) ceil ((axis->low - origin) / step - SLACK);
  gint64 last = (gint64) floor ((axis->high - origin) / step + SLACK);

  for (gint64 i = first; i <= last; i++) {
    double value = origin + (double) i * step;

    add_tick (axis, value, ws_figure_print_as (format, value, WS_FIGURE_DIGITS));
  }
}

static void
add_month_ticks (WsAxis *axis, int step)
{
  GDate date = { 0 };
  int month;

  g_date_set_julian (&date, (guint32) axis->low + JULIAN_OF_SERIAL_0);
  month = (g_date_get_year (&date) * 12 + (int) g_date_get_month (&date) - 1) / step * step;
  for (month = MAX (month, step);; month += step) {
    char label[64] = "";
    double serial;

    g_date_set_dmy (&date, 1, month % 12 + 1, month / 12);
    serial = (double) g_date_get_julian (&date) - JULIAN_OF_SERIAL_0;
    if (serial > axis->high)
      return;
    g_date_strftime (label, sizeof label, step % 12 == 0 ? "%Y" : "%b %Y", &date);
    if (serial >= axis->low)
      add_tick (axis, serial, g_strdup (label));
  }
}

/* The first of `steps`, which end in 0, that is at least `least`; or 0. */
static int
choose_step (const int *steps, double least)
{
  while (*steps != 0 && *steps < least)
    steps++;
  return *steps;
}

static gboolean
add_calendar_ticks (WsAxis *axis, WsColumnFormat format, int n_steps)
{
  static const int seconds[] = { 1,   2,    5,    15,   30,    60,    120,   300,
                                 900, 1800, 3600, 7200, 10800, 21600, 43200, 0 };
  static const int days[] = { 1, 2, 7, 14, 0 };
  static const int months[] = { 1, 2, 3, 6, 12, 0 };
  double least = (axis->high - axis->low) / n_steps;
  int step = choose_step (seconds, least * SECONDS_A_DAY * (1 - SLACK));

  if (step != 0 && (format.style != WS_STYLE_DATE || axis->high - axis->low < 1)) {
    format.dates.no_seconds = step >= 60;
    format.dates.second_decimals = 0;
    add_even_ticks (axis, 0, step / SECONDS_A_DAY, &format);
  } else if (format.style == WS_STYLE_TIME) {
    add_even_ticks (axis, 0, MAX (ws_range_get_step (axis->low, axis->high, n_steps), 1), &format);
  } else if ((step = choose_step (days, least)) != 0) {
    format.style = WS_STYLE_DATE;
    add_even_ticks (axis, A_MONDAY, step, &format);
  } else if ((step = choose_step (months, least / DAYS_A_MONTH)) != 0) {
    add_month_ticks (axis, step);
  } else {
    add_month_ticks (axis, 12 * (int) ws_range_get_step (0, least / DAYS_A_MONTH / 12 * 2, 2));
  }
  return axis->ticks->len > 0;
}

static gboolean
is_on_calendar (const WsColumnFormat *format, double low, double high)
{
  return format->style != WS_STYLE_GENERAL && high < END_OF_DATES &&
         low >= (format->style == WS_STYLE_TIME ? 0 : FIRST_DATE);
}

static void
tick_clear (gpointer tick)
{
  g_free (((WsTick *) tick)->label);
}

WsAxis *
ws_axis_new (double low, double high, const WsColumnFormat *format, int n_steps, WsAxisFlags flags)
{
  WsAxis *axis = g_new (WsAxis, 1);
  double step;

  *axis = (WsAxis){ low, high, g_array_new (FALSE, FALSE, sizeof (WsTick)) };
  g_array_set_clear_func (axis->ticks, tick_clear);
  n_steps = MAX (n_steps, WS_AXIS_FEWEST_STEPS);
  if (is_on_calendar (format, low, high)) {
    double margin = format->style == WS_STYLE_DATE ? 1 : 1 / SECONDS_A_DAY;

    if (high - low < 1 / SECONDS_A_DAY) {
      axis->low = MAX (low - margin, 0);
      axis->high = high + margin;
    }
    if (add_calendar_ticks (axis, *format, n_steps))
      return axis;
  }

  ws_range_widen (&axis->low, &axis->high);
  step = ws_range_get_step (axis->low, axis->high, n_steps);
  if (flags & WS_AXIS_WHOLE)
    step = MAX (step, 1);
  if (flags & WS_AXIS_ROUND_ENDS) {
    axis->low = CLAMP (floor (axis->low / step + SLACK) * step, -G_MAXDOUBLE, axis->low);
    axis->high = CLAMP (ceil (axis->high / step - SLACK) * step, axis->high, G_MAXDOUBLE);
  }
  add_even_ticks (axis, 0, step, &(WsColumnFormat){ 0 });
  return axis;
}

void
ws_axis_free (WsAxis *axis)
{
  g_array_unref (axis->ticks);
  g_free (axis);
}
