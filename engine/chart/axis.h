/* An axis of a chart: its ends, and round places between them to label. */

#pragma once

#include "text/column-format.h"

/* With fewer, a round step could be longer than the axis. */
#define WS_AXIS_FEWEST_STEPS 3

typedef struct {
  double value;
  char *label;
} WsTick;

typedef struct {
  double low, high; /* finite, and never equal */
  GArray *ticks;    /* of WsTick, rising */
} WsAxis;

typedef enum {
  WS_AXIS_TIGHT = 0,
  WS_AXIS_ROUND_ENDS = 1 << 0, /* numbers reach out to the next tick */
  WS_AXIS_WHOLE = 1 << 1,      /* no ticks between whole numbers */
} WsAxisFlags;

/* An axis that holds any finite `low` to `high`, in about `n_steps` steps or fewer. If `format` is
 * a date's or time's, its ticks are round on the calendar or clock. */
WsAxis *ws_axis_new (double low, double high, const WsColumnFormat *format, int n_steps,
                     WsAxisFlags flags);
void ws_axis_free (WsAxis *axis);

/* From 0 at the low end to 1 at the high one. It works on halves, which cannot overflow. */
static inline double
ws_axis_place (const WsAxis *axis, double value)
{
  return (value / 2 - axis->low / 2) / (axis->high / 2 - axis->low / 2);
}

/* Moves apart ends that are equal, or too close to be told apart. */
void ws_range_widen (double *low, double *high);

/* The least of 1, 2 and 5 times a power of ten that crosses a widened range in `n_steps`. */
double ws_range_get_step (double low, double high, int n_steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsAxis, ws_axis_free)
