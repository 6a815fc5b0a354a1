/* A way's time is the least of its last few. Another is tried once that would pay for its setup. */

#include "calc/placement/timing-history.h"

#include <math.h>

/* Another way must be this much faster, or noise would switch between equals. */
#define MARGIN 0.9

/* A way that looks slower is tried all the same if the estimate might be that far off, and trying
 * costs a small share of the time that the plan takes anyway. */
#define PLAUSIBLE_RATIO 4
#define TRIAL_SHARE 0.2
#define MIN_TRIAL_MS 0.5

/* One that lost is tried again after this many rounds, then after twice as many, and so on. */
#define FIRST_PATIENCE 32U
#define MAX_DOUBLINGS 10

/* The second round shows a way that is this much slower. The first also uploads and allocates. */
#define HOPELESS_RATIO 2

/* Shorter times are mostly overhead, and say nothing of other plans. */
#define MIN_TELLING_MS 0.2

/* Disturbances only ever add time. */
static double
get_time (const WsWayHistory *way)
{
  double least = INFINITY;

  for (guint i = 0; i < MIN (way->n_times, WS_KEPT_TIMES); i++)
    least = MIN (least, way->times[i]);
  return least;
}

static double
get_host_scale (const WsTimingHistory *timings)
{
  return timings->host_scale > 0 ? timings->host_scale : 1;
}

static double
get_device_scale (const WsTimingHistory *timings, const WsQuestion *question)
{
  if (timings->device_scale > 0)
    return timings->device_scale;
  return question->shares_cores ? get_host_scale (timings) : 1;
}

static double
expect (const WsTimingHistory *timings, const WsPlanHistory *history, const WsQuestion *question,
        WsWay way)
{
  const WsEstimate *estimate = &question->costs->ways[way];

  if (history->ways[way].n_times > 0)
    return get_time (&history->ways[way]);
  return estimate->host_ms * get_host_scale (timings) +
         estimate->device_ms * get_device_scale (timings, question);
}

static void
correct_scales (WsTimingHistory *timings, const WsPlanHistory *history, const WsCostModel *costs)
{
  const WsWayHistory *host = &history->ways[WS_WAY_HOST];

  if (host->n_times > 0 && get_time (host) >= MIN_TELLING_MS)
    timings->host_scale = get_time (host) / costs->ways[WS_WAY_HOST].host_ms;
  for (WsWay way = WS_WAY_DEVICE; way < costs->n_ways; way++) {
    double ms = get_time (&history->ways[way]);
    double device_ms = ms - costs->ways[way].host_ms * get_host_scale (timings);

    /* Beside much work on the host, the device's share is lost in the noise. */
    if (history->ways[way].n_times > 1 && ms >= MIN_TELLING_MS && device_ms > ms / 2)
      timings->device_scale = device_ms / costs->ways[way].device_ms;
  }
}

static WsPlanHistory *
find_history (WsTimingHistory *timings, guint64 signature)
{
  WsPlanHistory *oldest = timings->plans;

  for (WsPlanHistory *plan = timings->plans; plan < timings->plans + WS_KEPT_PLANS; plan++) {
    if (plan->signature == signature)
      return plan;
    if (plan->last_round < oldest->last_round)
      oldest = plan;
  }
  *oldest = (WsPlanHistory){ .signature = signature };
  return oldest;
}

static gboolean
is_hopeless (const WsPlanHistory *history)
{
  for (WsWay way = 0; way < WS_N_WAYS; way++) {
    if (get_time (&history->ways[history->way]) > HOPELESS_RATIO * get_time (&history->ways[way]))
      return TRUE;
  }
  return FALSE;
}

WsPlanHistory *
ws_timing_history_begin (WsTimingHistory *timings, const WsQuestion *question)
{
  WsPlanHistory *history = find_history (timings, question->costs->signature);

  ws_timing_history_end (timings);
  history->last_round = ++timings->n_rounds;
  if (history->way >= question->costs->n_ways)
    history->has_run = FALSE;
  if (history->has_run && history->rounds_to_stay == 1 && is_hopeless (history)) {
    history->rounds_to_stay = 0;
    history->ways[history->way].n_stays++;
  }
  correct_scales (timings, history, question->costs);
  return history;
}

/* The ways side by side. */
typedef struct {
  guint n_ways, n_to_follow;
  double ms[WS_N_WAYS], estimated_ms[WS_N_WAYS], setup_ms[WS_N_WAYS];
} Prospects;

static WsWay
find_cheapest (const Prospects *prospects)
{
  WsWay best = WS_WAY_HOST;

  for (WsWay way = WS_WAY_DEVICE; way < prospects->n_ways; way++) {
    if (prospects->ms[way] + prospects->setup_ms[way] <
        MARGIN * prospects->ms[best] + prospects->setup_ms[best])
      best = way;
  }
  return best;
}

/* A setup is paid for once the time lost without it, and sure to be lost, would cover it. */
static WsWay
find_faster (const Prospects *prospects, WsWay present, double regret_ms)
{
  WsWay best = present;
  double best_profit = 0;

  for (WsWay way = 0; way < prospects->n_ways; way++) {
    double gain = prospects->ms[present] - prospects->ms[way];
    double profit = regret_ms + gain * (1.0 + prospects->n_to_follow) - prospects->setup_ms[way] +
                    prospects->setup_ms[present];

    if (prospects->ms[way] < MARGIN * prospects->ms[present] && profit > best_profit) {
      best = way;
      best_profit = profit;
    }
  }
  return best;
}

static gboolean
is_worth_trying (const Prospects *prospects, const WsWayHistory *history, WsWay way, WsWay present)
{
  double ratio = prospects->ms[way] / prospects->ms[present];
  double n_rounds = (double) history->rounds_unused + prospects->n_to_follow;

  if (history->n_stays == 0)
    ratio = MIN (ratio, prospects->estimated_ms[way] / prospects->estimated_ms[present]);
  else if (history->rounds_unused < FIRST_PATIENCE << MIN (history->n_stays - 1, MAX_DOUBLINGS))
    return FALSE;
  return ratio < PLAUSIBLE_RATIO &&
         prospects->setup_ms[way] + WS_KEPT_TIMES * MAX (ratio - 1, 0) * prospects->ms[present] <
             TRIAL_SHARE * n_rounds * prospects->ms[present];
}

/* Not before the present way has shown its own speed. */
static WsWay
find_trial (const Prospects *prospects, const WsPlanHistory *history, WsWay present)
{
  if (history->ways[present].n_times < 2 || prospects->ms[present] < MIN_TRIAL_MS)
    return present;
  for (WsWay way = 0; way < prospects->n_ways; way++) {
    if (way != present && is_worth_trying (prospects, &history->ways[way], way, present))
      return way;
  }
  return present;
}

WsPick
ws_timing_history_choose (const WsTimingHistory *timings, const WsPlanHistory *history,
                          const WsQuestion *question, double entry_ms)
{
  Prospects prospects = { .n_ways = question->costs->n_ways, .n_to_follow = question->n_to_follow };
  gboolean can_go_on = history->has_run && (history->way == WS_WAY_HOST || entry_ms == 0);
  WsWay present, way;

  for (way = 0; way < prospects.n_ways; way++) {
    const WsEstimate *estimate = &question->costs->ways[way];

    prospects.ms[way] = expect (timings, history, question, way);
    prospects.estimated_ms[way] = estimate->host_ms + estimate->device_ms;
    prospects.setup_ms[way] = estimate->setup_ms + (way != WS_WAY_HOST ? entry_ms : 0);
  }
  way = present = can_go_on ? history->way : find_cheapest (&prospects);
  if (!can_go_on || history->rounds_to_stay == 0) {
    way = find_faster (&prospects, present, timings->regret_ms);
    if (way == present)
      way = find_trial (&prospects, history, present);
  }
  return (WsPick){
    .way = way,
    .is_new = way != (history->has_run ? history->way : WS_WAY_HOST),
    .gain_ms = prospects.ms[WS_WAY_HOST] - prospects.ms[way],
  };
}

static double
find_regret (const WsTimingHistory *timings, const WsPlanHistory *history,
             const WsQuestion *question, WsWay taken)
{
  double taken_ms = expect (timings, history, question, taken), least = taken_ms;

  for (WsWay way = 0; way < question->costs->n_ways; way++)
    least = MIN (least, expect (timings, history, question, way));
  return least < MARGIN * taken_ms ? taken_ms - least : 0;
}

void
ws_timing_history_commit (WsTimingHistory *timings, WsPlanHistory *history,
                          const WsQuestion *question, WsPick choice)
{
  WsWayHistory *taken = &history->ways[choice.way];

  if (choice.is_new)
    timings->regret_ms = 0;
  else if (history->rounds_to_stay == 0)
    timings->regret_ms += find_regret (timings, history, question, choice.way);

  if (choice.is_new || choice.way != history->way)
    history->rounds_to_stay = choice.is_new ? WS_KEPT_TIMES : 0;
  if (history->rounds_to_stay > 0)
    taken->n_stays += --history->rounds_to_stay == 0;
  else if (taken->n_stays == 0 && taken->n_times + 1 >= WS_KEPT_TIMES)
    taken->n_stays = 1;

  for (WsWay way = 0; way < WS_N_WAYS; way++)
    history->ways[way].rounds_unused++;
  taken->rounds_unused = 0;
  history->way = choice.way;
  history->has_run = TRUE;
  timings->timed = taken;
}

void
ws_timing_history_add_time (WsTimingHistory *timings, double ms)
{
  WsWayHistory *way = timings->timed;

  if (way == NULL)
    return;
  if (!timings->has_time)
    way->times[way->n_times++ % WS_KEPT_TIMES] = 0;
  way->times[(way->n_times - 1) % WS_KEPT_TIMES] += ms;
  timings->has_time = TRUE;
}

void
ws_timing_history_end (WsTimingHistory *timings)
{
  timings->timed = NULL;
  timings->has_time = FALSE;
}
