/* For loops on the host that round a whole column to its 15 significant digits. */

#pragma once

#include "store/value.h"

#include "kernels/exponential.cl"
#include "kernels/decimal.cl"

/* Gives what ws_round_to_15() does, several times sooner for numbers of an everyday size. Their
 * power of ten is exact, so one product rounds to the right side of a half unless it lands on it.
 */
static inline double
ws_round_to_15_quickly (double number)
{
  static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  double size = fabs (number), power, scaled, digits;
  int exponent = (int) (WS_BITS_OF (size) >> 52) - 1023;
  int places = 14 - ((exponent * 78913) >> 18); /* log10 (2) is 78913 / 2^18 */

  if (places < 1 || places >= (int) G_N_ELEMENTS (powers) || ws_nearest_whole (size) == size)
    return ws_round_to_15 (number);
  power = powers[places - (size * powers[places] >= 1e15)];
  scaled = size * power;
  digits = ws_nearest_whole (scaled);
  return fabs (scaled - digits) == 0.5 ? ws_round_to_15 (number)
                                       : copysign (digits / power, number);
}

/* As unsigned integers, these are in the order of the numbers' 15 digits. */
static inline guint64
ws_number_rank (WsValue number)
{
  WsValue bits = ws_number (ws_round_to_15_quickly (ws_real_of (number)));

  return bits < 0 ? ~(guint64) bits : (guint64) bits | (guint64) G_MININT64;
}
