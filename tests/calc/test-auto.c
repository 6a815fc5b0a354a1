/* Auto's decisions, from given speeds and given times. Nothing here is timed or calls OpenCL. */

#include "calc/placement/timing-history.h"
#include "fixture.h"
#include "../lone-sheet.h"

#define HEAVY "=EXP(LN(A1+1)*SIN(A1))+NORM.S.DIST(A1,TRUE)*EXP(A1)+COS(A1)*LN(A1+2)"

/* A fast card on a slow bus, with nothing to compile. */
static const WsSpeeds card = {
  .host = { 1e-6, 1e-6, 0.01 },
  .device = { 1e-8, 1e-8, 0.1 },
  .upload_ms = 1e-5,
  .download_ms = 1e-5,
};

/* "device" or "host" for each run, by column. */
static void
assert_places (WsSheet *sheet, WsSpeeds speeds, WsRequest request, const char *expected)
{
  g_autoptr (WsDevice) device = ws_device_copy (&(WsDevice){ .name = "Card",
                                                             .vendor = "",
                                                             .platform = "",
                                                             .driver = "",
                                                             .version = "",
                                                             .identity = "Card",
                                                             .has_doubles = TRUE,
                                                             .memory = G_MAXINT64,
                                                             .max_buffer = G_MAXINT64,
                                                             .speeds = speeds });
  g_autoptr (GString) places = g_string_new (NULL);
  g_autoptr (WsReport) report = NULL;

  request.device = device;
  request.wanted = (WsRows){ 0, 100 };
  report = explain_sheet (sheet, &request, NULL);
  for (guint i = 0; i < report->runs->len; i++) {
    WsPlacement placement = g_array_index (report->runs, WsRunReport, i).placement;

    g_string_append (places, placement == WS_ON_DEVICE ? " device" : " host");
  }
  g_assert_cmpstr (places->str + 1, ==, expected);
}

static WsSheet *
sheet_new (const char *range, const char *formula)
{
  WsSheet *sheet = sheet_from_csv ("1\n");

  sheet_set (&sheet, "A1:A200000", "0.5");
  sheet_set (&sheet, range, formula);
  return sheet;
}

static void
test_speeds (void)
{
  g_autoptr (WsSheet) large = sheet_new ("B1:B200000", HEAVY);
  g_autoptr (WsSheet) small = sheet_new ("B1:B50", HEAVY);
  WsSpeeds slow = card;

  slow.device.addition_ms = 2 * card.host.addition_ms;
  assert_places (large, card, (WsRequest){ 0 }, "device");
  assert_places (large, slow, (WsRequest){ .n_to_follow = 1000 }, "host");
  assert_places (small, card, (WsRequest){ .n_to_follow = 1000 }, "host");
}

/* A step of under 2 ms on the host, whose column takes 2 ms each way. */
static void
test_transfers (void)
{
  g_autoptr (WsSheet) sheet = sheet_new ("B1:B200000", "=A1*2");

  assert_places (sheet, card, (WsRequest){ 0 }, "host");
  assert_places (sheet, card, (WsRequest){ .n_to_follow = 10 }, "device");
  assert_places (sheet, card, (WsRequest){ .n_to_follow = 10, .fetch_follows = TRUE }, "host");
}

static void
test_compile_time (void)
{
  g_autoptr (WsSheet) sheet = sheet_new ("B1:B200000", HEAVY);
  WsSpeeds speeds = card;

  speeds.build_ms = 5000;
  assert_places (sheet, speeds, (WsRequest){ 0 }, "host");
  assert_places (sheet, speeds, (WsRequest){ .n_to_follow = 10000 }, "device");
}

/* The light step lies between two that only the host can run. */
static void
test_mixed (void)
{
  g_autoptr (WsSheet) sheet = sheet_new ("B1:B200000", HEAVY);
  WsSpeeds speeds = card;

  speeds.upload_ms = speeds.download_ms = 1e-4;
  sheet_set (&sheet, "C2:C199999", "=C1+1");
  sheet_set (&sheet, "D2:D199998", "=C2*2");
  sheet_set (&sheet, "E2:E199997", "=E1+D2");
  assert_places (sheet, speeds, (WsRequest){ .n_to_follow = 100 }, "device host host host");
}

/* Rounds of one plan, whose ways really take `real_ms`. */
typedef struct {
  WsTimingHistory timings;
  WsCostModel costs;
  double real_ms[WS_N_WAYS], noise;
  guint n_rounds[WS_N_WAYS], n_switches;
  WsWay way;
  double total_ms;
} Play;

static Play
play_new (double host_estimate, double device_estimate, double host_ms, double device_ms)
{
  return (Play){
    .costs = { .signature = 1,
               .n_ways = 2,
               .ways = { { .host_ms = host_estimate }, { .device_ms = device_estimate } } },
    .real_ms = { host_ms, device_ms },
  };
}

static void
play_rounds (Play *play, int n_rounds)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  WsQuestion question = { .costs = &play->costs };

  for (int round = 0; round < n_rounds; round++) {
    WsPlanHistory *history = ws_timing_history_begin (&play->timings, &question);
    WsPick choice = ws_timing_history_choose (&play->timings, history, &question, 0);
    WsEstimate *estimate = &play->costs.ways[choice.way];
    double ms =
        play->real_ms[choice.way] * (1 + play->noise * g_rand_double (random)) + estimate->setup_ms;

    ws_timing_history_commit (&play->timings, history, &question, choice);
    ws_timing_history_add_time (&play->timings, ms);
    estimate->setup_ms = 0;
    play->n_switches += choice.way != play->way;
    play->n_rounds[choice.way]++;
    play->total_ms += ms;
    play->way = choice.way;
  }
}

/* However wrong the estimates, within a factor of 3, it ends within 20% of the better side. */
static void
test_corrects_estimates (void)
{
  const double factors[] = { 0.35, 0.6, 1, 1.7, 2.9 }, ratios[] = { 0.1, 0.5, 0.8, 1, 1.3, 2, 10 };

  for (gsize i = 0; i < G_N_ELEMENTS (factors); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS (ratios); j++) {
      for (int power = -1; power <= 1; power++) {
        double both = pow (5, power);
        Play play = play_new (10 * both, 10 * ratios[j] * factors[i] * both, 10, 10 * ratios[j]);

        play_rounds (&play, 60);
        play.total_ms = 0;
        play_rounds (&play, 200);
        g_assert_cmpfloat (play.total_ms / 200, <, 1.2 * MIN (play.real_ms[0], play.real_ms[1]));
      }
    }
  }
}

static void
test_no_flapping (void)
{
  Play play = play_new (10, 10, 10, 10);

  play.noise = 0.2;
  play_rounds (&play, 1000);
  g_assert_cmpuint (play.n_rounds[WS_WAY_DEVICE], >, 0);
  g_assert_cmpuint (play.n_switches, <=, 16);
}

static void
test_no_hopeless_trial (void)
{
  Play slow = play_new (10, 100, 10, 100), costly = play_new (10, 12, 10, 12);

  costly.costs.ways[WS_WAY_DEVICE].setup_ms = 5000;
  play_rounds (&slow, 1000);
  play_rounds (&costly, 1000);
  g_assert_cmpuint (slow.n_rounds[WS_WAY_DEVICE] + costly.n_rounds[WS_WAY_DEVICE], ==, 0);
}

/* 9 ms are lost in each round, and the upload takes 100. */
static void
test_setup_is_earned (void)
{
  Play play = play_new (10, 1, 10, 1);

  play.costs.ways[WS_WAY_DEVICE].setup_ms = 100;
  play_rounds (&play, 100);
  g_assert_cmpuint (play.n_rounds[WS_WAY_HOST], ==, 11);
  g_assert_cmpuint (play.n_switches, ==, 1);
}

static void
test_follows_change (void)
{
  Play play = play_new (10, 5, 10, 5);

  play_rounds (&play, 20);
  g_assert_cmpint (play.way, ==, WS_WAY_DEVICE);
  play.real_ms[WS_WAY_DEVICE] = 25;
  play_rounds (&play, 10);
  g_assert_cmpint (play.way, ==, WS_WAY_HOST);
  play.real_ms[WS_WAY_DEVICE] = 5;
  play_rounds (&play, 200);
  g_assert_cmpint (play.way, ==, WS_WAY_DEVICE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/auto/speeds", test_speeds);
  g_test_add_func ("/auto/transfers", test_transfers);
  g_test_add_func ("/auto/compile-time", test_compile_time);
  g_test_add_func ("/auto/mixed", test_mixed);
  g_test_add_func ("/auto/corrects-estimates", test_corrects_estimates);
  g_test_add_func ("/auto/no-flapping", test_no_flapping);
  g_test_add_func ("/auto/no-hopeless-trial", test_no_hopeless_trial);
  g_test_add_func ("/auto/setup-is-earned", test_setup_is_earned);
  g_test_add_func ("/auto/follows-change", test_follows_change);
  return g_test_run ();
}
