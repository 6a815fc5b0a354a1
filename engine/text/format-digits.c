/* Numbers in a section's places. Rounding works on the 15 decimal digits, so 1.005 goes up. */

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "text/format-section.h"
#include "text/number-text.h"

#define GENERAL_WIDTH 11
#define GENERAL_MANTISSA_DIGITS 6
#define MAX_DENOMINATOR_DIGITS 7

/* Its digits have no zeros at either end, and `point` of them come before the decimal point. */
typedef struct {
  char digits[WS_NUMBER_TEXT_SIZE];
  int n_digits, point;
} Decimal;

typedef struct {
  Decimal parts[WS_N_PARTS]; /* the whole part's has the decimals too */
  gboolean negative_exponent;
  gboolean hides_fraction;
} Layout;

/* Of one that has at most 15 digits, and is not 0. */
static Decimal
decimal_of_whole (guint64 whole, int scale)
{
  Decimal decimal = { .point = scale };

  for (; whole % 10 == 0; whole /= 10)
    decimal.point++;
  for (guint64 power = 1; power <= whole; power *= 10)
    decimal.n_digits++;
  for (int i = decimal.n_digits; i-- > 0; whole /= 10)
    decimal.digits[i] = (char) ('0' + whole % 10);
  decimal.point += decimal.n_digits;
  return decimal;
}

static Decimal
decimal_of (double magnitude, int scale)
{
  char text[WS_NUMBER_TEXT_SIZE];
  const char *next = text;
  Decimal decimal = { 0 };

  if (magnitude == 0)
    return decimal;
  if (magnitude < 1e15 && magnitude == (double) (gint64) magnitude)
    return decimal_of_whole ((gint64) magnitude, scale);
  ws_number_print_scientific (magnitude, text);
  for (; *next != 'E'; next++) {
    if (*next != '.')
      decimal.digits[decimal.n_digits++] = *next;
  }
  while (decimal.digits[decimal.n_digits - 1] == '0')
    decimal.n_digits--;
  decimal.point = (int) strtol (next + 1, NULL, 10) + 1 + scale;
  return decimal;
}

static Decimal
round_decimal (Decimal decimal, int n_decimals)
{
  int n = decimal.point + n_decimals;
  gboolean up;

  if (n >= decimal.n_digits)
    return decimal;
  up = n >= 0 && decimal.digits[n] >= '5';
  while (n > 0 && decimal.digits[n - 1] == (up ? '9' : '0'))
    n--;
  if (n <= 0)
    return up ? (Decimal){ "1", 1, decimal.point + 1 } : (Decimal){ 0 };
  if (up)
    decimal.digits[n - 1]++;
  decimal.n_digits = n;
  return decimal;
}

static char
digit_at (const Decimal *decimal, int index)
{
  return (char) (index >= 0 && index < decimal->n_digits ? decimal->digits[index] : '0');
}

static void
append_plain (const Decimal *decimal, GString *out)
{
  for (int i = MIN (decimal->point - 1, 0); i < MAX (decimal->n_digits, decimal->point); i++) {
    if (i == decimal->point)
      g_string_append_c (out, '.');
    g_string_append_c (out, digit_at (decimal, i));
  }
}

void
ws_format_append_general (double magnitude, GString *out)
{
  Decimal exact = decimal_of (magnitude, 0);
  Decimal shown = round_decimal (exact, MAX (GENERAL_WIDTH - 1 - MAX (exact.point, 1), 0));
  int exponent;

  if (shown.point <= GENERAL_WIDTH &&
      (exact.point > -4 || exact.n_digits - exact.point + 2 <= GENERAL_WIDTH)) {
    append_plain (&shown, out);
    return;
  }
  shown = round_decimal (exact, GENERAL_MANTISSA_DIGITS - exact.point);
  exponent = shown.point - 1;
  shown.point = 1;
  append_plain (&shown, out);
  g_string_append_printf (out, "E%+03d", exponent);
}

/* With several places before the point, the exponent is a multiple of their number. */
static int
choose_exponent (const Decimal *number, int n_places)
{
  if (number->n_digits == 0 || n_places == 0)
    return number->point;
  return (int) floor ((number->point - 1.0) / n_places) * n_places;
}

static void
lay_out_scientific (const WsSection *section, Decimal number, Layout *layout)
{
  int n_places = section->n_places[WS_PART_WHOLE], exponent;

  number = round_decimal (number, section->n_places[WS_PART_DECIMALS] -
                                      choose_exponent (&number, n_places));
  exponent = choose_exponent (&number, n_places);
  number.point -= exponent;
  layout->parts[WS_PART_WHOLE] = number;
  layout->parts[WS_PART_EXPONENT] = decimal_of (abs (exponent), 0);
  layout->negative_exponent = exponent < 0;
}

/* Of the last convergent of the continued fraction that fits. */
static double
find_denominator (double fraction, int n_places)
{
  double limit = pow (10, MIN (n_places, MAX_DENOMINATOR_DIGITS)), previous = 0, denominator = 1;

  while (fraction * limit > 1) {
    double term = floor (1 / fraction + 1e-9), next = term * denominator + previous;

    if (next >= limit)
      break;
    fraction = 1 / fraction - term;
    previous = denominator;
    denominator = next;
  }
  return denominator;
}

static void
lay_out_fraction (const WsSection *section, double magnitude, Layout *layout)
{
  double number = fmin (magnitude * pow (10, MIN (section->scale, DBL_MAX_10_EXP)), DBL_MAX);
  double whole = floor (number), denominator = section->denominator, numerator;

  if (denominator == 0)
    denominator = find_denominator (number - whole, section->n_places[WS_PART_DENOMINATOR]);
  numerator = round ((number - whole) * denominator);
  if (section->n_places[WS_PART_WHOLE] == 0) {
    numerator = fmin (numerator + whole * denominator, DBL_MAX);
    whole = 0;
  } else if (numerator == 0 || numerator == denominator) {
    whole += numerator / denominator;
    numerator = 0;
    layout->hides_fraction = TRUE;
  }
  layout->parts[WS_PART_WHOLE] = decimal_of (whole, 0);
  layout->parts[WS_PART_NUMERATOR] = decimal_of (numerator, 0);
  layout->parts[WS_PART_DENOMINATOR] = decimal_of (denominator, 0);

  /* Something has to show of a zero. */
  if (numerator == 0 && whole == 0)
    layout->parts[layout->hides_fraction ? WS_PART_WHOLE : WS_PART_NUMERATOR].point = 1;
}

static void
append_unused_place (char place, GString *out)
{
  if (place != '#')
    g_string_append_c (out, place == '0' ? '0' : ' ');
}

/* The digits worth 10^highest down to 10^lowest. */
static void
append_whole_digits (const Decimal *number, int highest, int lowest, char place, gboolean groups,
                     GString *out)
{
  for (int power = highest; power >= lowest; power--) {
    gboolean shows = power < number->point || place == '0';

    if (shows)
      g_string_append_c (out, digit_at (number, number->point - 1 - power));
    else
      append_unused_place (place, out);
    if (groups && power > 0 && power % 3 == 0 && (shows || place == '?'))
      g_string_append_c (out, shows ? ',' : ' ');
  }
}

/* The first place of a whole number takes the digits that have none. */
static void
append_place (const WsSection *section, const WsPiece *piece, const Layout *layout, GString *out)
{
  const Decimal *number =
      &layout->parts[piece->part == WS_PART_DECIMALS ? WS_PART_WHOLE : piece->part];
  int power = section->n_places[piece->part] - 1 - piece->place;
  char place = *piece->text.bytes;
  gboolean is_decimal = piece->part == WS_PART_DECIMALS;
  gboolean from_left = is_decimal || (piece->part == WS_PART_DENOMINATOR && place != '0');
  int index = piece->place + (is_decimal ? number->point : 0);

  if (from_left && index < (is_decimal ? number->n_digits : number->point))
    g_string_append_c (out, digit_at (number, index));
  else if (from_left)
    append_unused_place (place, out);
  else
    append_whole_digits (number, piece->place == 0 ? MAX (power, number->point - 1) : power, power,
                         place, section->groups_thousands && piece->part == WS_PART_WHOLE, out);
}

static void
append_piece (const WsSection *section, const WsPiece *piece, const Layout *layout, GString *out)
{
  const Decimal *whole = &layout->parts[WS_PART_WHOLE];
  gboolean in_fraction = piece->kind == WS_PIECE_SLASH ||
                         (piece->kind == WS_PIECE_DIGIT && piece->part >= WS_PART_NUMERATOR);

  if (in_fraction && layout->hides_fraction) {
    for (gsize i = 0; i < piece->text.length; i++)
      append_unused_place (piece->text.bytes[i] == '#' ? '#' : '?', out);
  } else if (piece->kind == WS_PIECE_DIGIT) {
    append_place (section, piece, layout, out);
  } else if (piece->kind == WS_PIECE_EXPONENT) {
    g_string_append_c (out, piece->text.bytes[0]);
    if (layout->negative_exponent || piece->text.bytes[1] == '+')
      g_string_append_c (out, layout->negative_exponent ? '-' : '+');
  } else {
    if (piece->kind == WS_PIECE_POINT && section->n_places[WS_PART_WHOLE] == 0 &&
        section->n_places[WS_PART_DECIMALS] > 0)
      append_whole_digits (whole, whole->point - 1, 0, '#', FALSE, out);
    ws_piece_append (piece, out);
  }
}

gboolean
ws_section_append_number (const WsSection *section, double magnitude, GString *out)
{
  Layout layout = { 0 };

  if (ws_section_has (section, WS_PIECE_SLASH))
    lay_out_fraction (section, magnitude, &layout);
  else if (ws_section_has (section, WS_PIECE_EXPONENT))
    lay_out_scientific (section, decimal_of (magnitude, section->scale), &layout);
  else
    layout.parts[WS_PART_WHOLE] =
        round_decimal (decimal_of (magnitude, section->scale), section->n_places[WS_PART_DECIMALS]);

  for (guint i = 0; i < section->pieces->len; i++) {
    const WsPiece *piece = ws_section_at (section, i);

    if (piece->kind == WS_PIECE_GENERAL || piece->kind == WS_PIECE_TEXT)
      ws_format_append_general (magnitude, out);
    else
      append_piece (section, piece, &layout, out);
  }
  return !ws_section_has (section, WS_PIECE_DIGIT) || layout.parts[WS_PART_WHOLE].n_digits > 0 ||
         layout.parts[WS_PART_NUMERATOR].n_digits > 0;
}
