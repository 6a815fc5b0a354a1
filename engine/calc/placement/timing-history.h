/* How long a sheet's plans have really taken, each way, and which way to go next. Estimates only
 * stand in for ways that have not been timed. It reads no clock itself. */

#pragma once

#include "calc/placement/cost-model.h"

#define WS_KEPT_TIMES 3
#define WS_KEPT_PLANS 32

typedef struct {
  double times[WS_KEPT_TIMES]; /* the latest, in a ring */
  guint n_times;
  guint n_stays;       /* how often it was given a fair try */
  guint rounds_unused; /* since it last ran */
} WsWayHistory;

typedef struct {
  guint64 signature, last_round;
  WsWayHistory ways[WS_N_WAYS];
  gboolean has_run;
  WsWay way; /* the latest */
  guint rounds_to_stay;
  double kernels_ms; /* what getting its kernels would take, when that was last looked into */
} WsPlanHistory;

/* Zeroed, it has none. */
typedef struct {
  WsPlanHistory plans[WS_KEPT_PLANS];
  guint64 n_rounds;
  double host_scale, device_scale; /* real time over estimated; 0 if unknown */
  double regret_ms;                /* what a better way would have saved, but for its setup */

  /* The round under way. */
  WsWayHistory *timed;
  gboolean has_time;
} WsTimingHistory;

typedef struct {
  const WsCostModel *costs;
  gboolean shares_cores; /* the device is a processor's driver */
  guint n_to_follow;     /* like rounds that are sure to come */
} WsQuestion;

typedef struct {
  WsWay way;
  gboolean is_new; /* it needs some rounds to show its speed */
  double gain_ms;  /* expected, against the host */
} WsPick;

/* Starts a round. It returns the history of that plan, which lasts until the next. */
WsPlanHistory *ws_timing_history_begin (WsTimingHistory *timings, const WsQuestion *question);

/* It changes nothing. `entry_ms` is what it takes before a device can do anything. */
WsPick ws_timing_history_choose (const WsTimingHistory *timings, const WsPlanHistory *history,
                                 const WsQuestion *question, double entry_ms);

/* The way that is taken, which need not be the chosen one. */
void ws_timing_history_commit (WsTimingHistory *timings, WsPlanHistory *history,
                               const WsQuestion *question, WsPick choice);

/* Counts for the round that was committed last, if it has not been ended. */
void ws_timing_history_add_time (WsTimingHistory *timings, double ms);
void ws_timing_history_end (WsTimingHistory *timings);
