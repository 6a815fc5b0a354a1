/* Order statistics, and SUBTOTAL and AGGREGATE, which choose a statistic by its number. */

#include <glib/gi18n.h>

#include "functions/array.h"
#include "functions/kernels.h"
#include "functions/order/sample.h"
#include "functions/order/totals.h"
#include "functions/running.h"

/* In the order of their numbers, from 1. AGGREGATE goes on with MEDIAN, MODE and `selections`. */
static const char *const totals[] = {
  "AVERAGE",    "COUNT",    "COUNTA",         "MAX",         "MIN",
  "PRODUCT",    "STDEV",    "STDEVP",         "SUM",         "VAR",
  "VARP",       "MEDIAN",   "MODE",           "LARGE",       "SMALL",
  "PERCENTILE", "QUARTILE", "PERCENTILE.EXC", "QUARTILE.EXC"
};

/* So many of them are aggregates, which SUBTOTAL has too. */
#define N_TOTALS 11

typedef struct {
  WsValue value;
  gint64 count, order; /* of first appearance */
} Tally;

typedef struct {
  WsSample sample;
  GArray
      *trimmed_means; /* of the sample's middle one or two numbers, then of two more, and so on */

  WsTotals *totals;

  WsWalked mode_walked;
  GHashTable *tallies;
  Tally mode; /* or the first error */
} Memo;

typedef WsValue (*SelectFunc) (const WsSample *sample, double parameter);

static void
memo_free (gpointer data)
{
  Memo *memo = data;

  ws_sample_clear (&memo->sample);
  g_clear_pointer (&memo->trimmed_means, g_array_unref);
  g_clear_pointer (&memo->totals, ws_totals_free);
  g_clear_pointer (&memo->tallies, g_hash_table_unref);
  g_free (memo);
}

static Memo *
get_memo (WsCall *call)
{
  return ws_call_get_memo (call, sizeof (Memo), memo_free);
}

/* Gives an error if it has one or is empty, or else 0. */
static WsValue
take_sample (WsInputs inputs, const WsSample **taken)
{
  WsSample *sample = &get_memo (inputs.call)->sample;

  ws_sample_take (sample, &inputs);
  *taken = sample;
  return sample->error == 0 && sample->count == 0 ? WS_ERROR_NUM : sample->error;
}

static WsValue
select_from (WsInputs inputs, SelectFunc select, double parameter)
{
  const WsSample *sample;
  WsValue error = take_sample (inputs, &sample);

  return error != 0 ? error : select (sample, parameter);
}

static WsValue
select_smallest (const WsSample *sample, double k)
{
  return k >= 1 && k <= (double) sample->count ? ws_number (ws_sample_get (sample, (gint64) k - 1))
                                               : WS_ERROR_NUM;
}

/* A fraction goes to the smaller number here too. */
static WsValue
select_largest (const WsSample *sample, double k)
{
  return k >= 1 ? select_smallest (sample, (double) sample->count + 1 - ceil (k)) : WS_ERROR_NUM;
}

/* `position` counts from 0, and may lie between two numbers. */
static WsValue
interpolate (const WsSample *sample, double position)
{
  double whole = floor (position), fraction = position - whole, below, above;

  if (position < 0 || position > (double) sample->count - 1)
    return WS_ERROR_NUM;
  below = ws_sample_get (sample, (gint64) whole);
  if (fraction == 0)
    return ws_number (below);
  above = ws_sample_get (sample, (gint64) whole + 1);
  return ws_number (isfinite (above - below) ? below + fraction * (above - below)
                                             : below * (1 - fraction) + above * fraction);
}

/* 0.29 * 100 is meant to be whole. */
static double
snap (double number)
{
  return ws_compare_reals (number, round (number)) == 0 ? round (number) : number;
}

static WsValue
select_median (const WsSample *sample, double unused)
{
  double above = ws_sample_get (sample, sample->count / 2);

  return ws_number (sample->count % 2 == 1
                        ? above
                        : ws_sample_get (sample, sample->count / 2 - 1) / 2 + above / 2);
}

static WsValue
select_percentile (const WsSample *sample, double fraction)
{
  return fraction >= 0 && fraction <= 1
             ? interpolate (sample, snap (fraction * (double) (sample->count - 1)))
             : WS_ERROR_NUM;
}

static WsValue
select_exclusive_percentile (const WsSample *sample, double fraction)
{
  return fraction > 0 && fraction < 1
             ? interpolate (sample, snap (fraction * (double) (sample->count + 1)) - 1)
             : WS_ERROR_NUM;
}

static WsValue
select_quartile (const WsSample *sample, double quarters)
{
  return select_percentile (sample, floor (quarters) / 4);
}

static WsValue
select_exclusive_quartile (const WsSample *sample, double quarters)
{
  return select_exclusive_percentile (sample, floor (quarters) / 4);
}

static const SelectFunc selections[] = {
  select_largest,
  select_smallest,
  select_percentile,
  select_quartile,
  select_exclusive_percentile,
  select_exclusive_quartile,
};

static WsValue
select_by_second (WsCall *call, SelectFunc select)
{
  return select_from (ws_inputs_of (call, 0, 1, 0), select, ws_call_number (call, 1, 0));
}

static WsValue
large (WsCall *call)
{
  return select_by_second (call, select_largest);
}

static WsValue
small (WsCall *call)
{
  return select_by_second (call, select_smallest);
}

static WsValue
percentile (WsCall *call)
{
  return select_by_second (call, select_percentile);
}

static WsValue
percentile_exc (WsCall *call)
{
  return select_by_second (call, select_exclusive_percentile);
}

static WsValue
quartile (WsCall *call)
{
  return select_by_second (call, select_quartile);
}

static WsValue
quartile_exc (WsCall *call)
{
  return select_by_second (call, select_exclusive_quartile);
}

static WsValue
median (WsCall *call)
{
  return select_from (ws_inputs_of (call, 0, call->n_arguments, 0), select_median, 0);
}

static WsValue
select_rank (const WsSample *sample, double x)
{
  gint64 n_smaller = 0;
  double position, above, below;

  for (gint64 high = sample->count; n_smaller < high;) {
    gint64 middle = n_smaller + (high - n_smaller) / 2;

    if (ws_sample_get (sample, middle) < x)
      n_smaller = middle + 1;
    else
      high = middle;
  }
  if (n_smaller == sample->count || x < ws_sample_get (sample, 0))
    return WS_ERROR_NA;
  position = (double) n_smaller;
  above = ws_sample_get (sample, n_smaller);
  if (above > x) {
    below = ws_sample_get (sample, n_smaller - 1);
    position += (x / 2 - below / 2) / (above / 2 - below / 2) - 1;
  }
  return ws_number (sample->count > 1 ? position / (double) (sample->count - 1) : 1);
}

static WsValue
percentrank (WsCall *call)
{
  WsValue rank = select_by_second (call, select_rank);
  double digits = ws_call_has (call, 2) ? ws_call_number (call, 2, 3) : 3;

  if (ws_is_error (rank))
    return rank;
  return digits < 1 ? WS_ERROR_NUM
                    : ws_number (ws_round_decimal (ws_real_of (rank), digits, WS_ROUND_DOWN));
}

/* From the middle outwards, so that one pass serves every share and nothing is subtracted. */
static void
find_trimmed_means (const WsSample *sample, GArray *means)
{
  WsRunning running;

  ws_running_start (&running, ws_function_find ("AVERAGE"));
  g_array_set_size (means, (sample->count + 1) / 2);
  for (guint n_trimmed = means->len; n_trimmed-- > 0;) {
    gint64 last = sample->count - 1 - n_trimmed;

    ws_running_add (&running, ws_number (ws_sample_get (sample, n_trimmed)));
    if (last > n_trimmed)
      ws_running_add (&running, ws_number (ws_sample_get (sample, last)));
    g_array_index (means, WsValue, n_trimmed) = ws_running_get (&running);
  }
}

static WsValue
trimmean (WsCall *call)
{
  Memo *memo = get_memo (call);
  const WsSample *sample;
  WsValue error = take_sample (ws_inputs_of (call, 0, 1, 0), &sample);
  double share = ws_call_number (call, 1, 0);
  guint n_trimmed;

  if (error != 0)
    return error;
  if (memo->trimmed_means == NULL)
    memo->trimmed_means = g_array_new (FALSE, FALSE, sizeof (WsValue));
  if (!sample->is_unchanged)
    find_trimmed_means (sample, memo->trimmed_means);
  if (share < 0 || share >= 1)
    return WS_ERROR_NUM;
  n_trimmed = (guint) snap (share * (double) sample->count / 2);
  return g_array_index (memo->trimmed_means, WsValue,
                        MIN (n_trimmed, memo->trimmed_means->len - 1));
}

/* A tally's first member is its key. Round numbers differ only in their high bits. */
static guint
hash_tally (gconstpointer tally)
{
  guint64 bits = ((const Tally *) tally)->value;

  return (guint) (((bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15U) >> 32);
}

static void
add_to_mode (gpointer data, WsValue value)
{
  Memo *memo = data;
  Tally *tally;

  if (ws_is_error (value) && !ws_is_error (memo->mode.value))
    memo->mode.value = value;
  if (!ws_is_number (value) || ws_is_error (memo->mode.value))
    return;
  tally = g_hash_table_lookup (memo->tallies, &(Tally){ .value = value });
  if (tally == NULL) {
    tally = g_memdup2 (&(Tally){ value, 0, g_hash_table_size (memo->tallies) }, sizeof (Tally));
    g_hash_table_add (memo->tallies, tally);
  }
  tally->count++;
  if (tally->count > memo->mode.count ||
      (tally->count == memo->mode.count && tally->order < memo->mode.order))
    memo->mode = *tally;
}

/* Of equally frequent numbers, the one that appears first. */
static WsValue
find_mode (WsInputs inputs)
{
  Memo *memo = get_memo (inputs.call);

  if (memo->tallies == NULL)
    memo->tallies = g_hash_table_new_full (hash_tally, g_int64_equal, g_free, NULL);
  if (!ws_walk_can_resume (&memo->mode_walked, &inputs)) {
    g_hash_table_remove_all (memo->tallies);
    memo->mode = (Tally){ 0 };
  }
  ws_walk_rest (&memo->mode_walked, &inputs, add_to_mode, memo);
  return memo->mode.count > 1 || ws_is_error (memo->mode.value) ? memo->mode.value : WS_ERROR_NA;
}

static WsValue
mode (WsCall *call)
{
  return find_mode (ws_inputs_of (call, 0, call->n_arguments, 0));
}

static const WsFunction *
find_aggregate (WsTexts *texts, WsValue name)
{
  double number = trunc (ws_real_of (ws_coerce_argument (texts, 'n', name)));

  return number >= 1 && number < G_N_ELEMENTS (totals) + 1.0
             ? ws_function_find (totals[(int) number - 1])
             : NULL;
}

/* Only filters hide rows, so the numbers from 101 mean the same as those from 1. */
static const WsFunction *
find_subtotal (WsTexts *texts, WsValue name)
{
  double number = trunc (ws_real_of (ws_coerce_argument (texts, 'n', name)));

  number -= number > 100 ? 100 : 0;
  return number <= N_TOTALS ? find_aggregate (texts, ws_number (number)) : NULL;
}

static WsValue
find_total (WsInputs inputs, const WsFunction *total)
{
  Memo *memo = get_memo (inputs.call);

  if (memo->totals == NULL)
    memo->totals = ws_totals_new ();
  return ws_totals_get (memo->totals, &inputs, total);
}

static WsValue
subtotal (WsCall *call)
{
  const WsFunction *total = find_subtotal (call->cells->texts, call->arguments[0].value);

  if (total == NULL)
    return WS_ERROR_VALUE;
  return find_total (ws_inputs_of (call, 1, call->n_arguments, WS_SKIP_TOTALS | WS_SKIP_HIDDEN),
                     total);
}

static WsValue
aggregate_selection (WsCall *call, SelectFunc select, WsSkips skips)
{
  WsValue parameter;

  if (call->n_arguments != 4 || !ws_argument_is_single (&call->arguments[3]))
    return WS_ERROR_VALUE;
  parameter = ws_texts_coerce (call->cells->texts, WS_TO_NUMBER,
                               ws_argument_at (call, &call->arguments[3], 0, 0));
  return ws_is_error (parameter)
             ? parameter
             : select_from (ws_inputs_of (call, 2, 3, skips), select, ws_real_of (parameter));
}

static WsValue
aggregate (WsCall *call)
{
  double number = trunc (ws_call_number (call, 0, 0)),
         options = floor (ws_call_number (call, 1, 0));
  const int first_selection = N_TOTALS + 3;
  WsInputs inputs = ws_inputs_of (call, 2, call->n_arguments, 0);

  if (number < 1 || number >= first_selection + (int) G_N_ELEMENTS (selections) || options < 0 ||
      options > 7)
    return WS_ERROR_VALUE;
  inputs.skips = ws_skips_of_options ((int) options);
  if (number <= N_TOTALS)
    return find_total (inputs, find_aggregate (call->cells->texts, call->arguments[0].value));
  if (number >= first_selection)
    return aggregate_selection (call, selections[(int) number - first_selection], inputs.skips);
  return number == N_TOTALS + 1 ? select_from (inputs, select_median, 0) : find_mode (inputs);
}

#define STATISTIC(...) WS_HOST_FUNCTION (__VA_ARGS__, .work = WS_WORK_GROUP)

const WsFunction ws_order_functions[] = {
  STATISTIC ("LARGE", large, 2, 2, "n:rn", "range, k", N_ ("The k-th largest number"),
             "=LARGE(B1:B4,2)", "3", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("SMALL", small, 2, 2, "n:rn", "range, k", N_ ("The k-th smallest number"),
             "=SMALL(B1:B4,2)", "2", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("MEDIAN", median, 1, WS_MAX_ARGUMENTS, "n:*r", "number, …",
             N_ ("The middle one of the numbers"), "=MEDIAN(1,9,4)", "4", .kind = WS_KIND_PICKED,
             .fault = WS_FAULT_NO_NUMBERS),
  STATISTIC ("MODE", mode, 1, WS_MAX_ARGUMENTS, "n:*r", "number, …",
             N_ ("The most frequent of the numbers"), "=MODE(1,4,4)", "4", .kind = WS_KIND_PICKED),
  STATISTIC ("MODE.SNGL", mode, 1, WS_MAX_ARGUMENTS, "n:*r", "number, …",
             N_ ("The most frequent of the numbers"), "=MODE.SNGL(1,4,4)", "4",
             .kind = WS_KIND_PICKED),
  STATISTIC ("PERCENTILE", percentile, 2, 2, "n:rn", "range, fraction",
             N_ ("The value a fraction of the way from the smallest number to the largest"),
             "=PERCENTILE(B1:B4,0.5)", "2.5", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("PERCENTILE.INC", percentile, 2, 2, "n:rn", "range, fraction",
             N_ ("The value a fraction of the way from the smallest number to the largest"),
             "=PERCENTILE.INC(B1:B4,0.25)", "1.75", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("PERCENTILE.EXC", percentile_exc, 2, 2, "n:rn", "range, fraction",
             N_ ("A percentile, where 0 and 1 lie beyond the smallest and largest number"),
             "=PERCENTILE.EXC(B1:B4,0.25)", "1.25", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("QUARTILE", quartile, 2, 2, "n:rn", "range, quarters",
             N_ ("A quartile, from 0 for the smallest number to 4 for the largest"),
             "=QUARTILE(B1:B4,3)", "3.25", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("QUARTILE.INC", quartile, 2, 2, "n:rn", "range, quarters",
             N_ ("A quartile, from 0 for the smallest number to 4 for the largest"),
             "=QUARTILE.INC(B1:B4,1)", "1.75", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("QUARTILE.EXC", quartile_exc, 2, 2, "n:rn", "range, quarters",
             N_ ("A quartile from 1 to 3, as PERCENTILE.EXC finds it"), "=QUARTILE.EXC(B1:B4,3)",
             "3.75", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("PERCENTRANK", percentrank, 2, 3, "n:rnn", "range, number, [digits]",
             N_ ("Where a number ranks in a range, from 0 to 1"), "=PERCENTRANK(B1:B4,3)", "0.666"),
  STATISTIC ("TRIMMEAN", trimmean, 2, 2, "n:rn", "range, fraction",
             N_ ("The mean, without a fraction of the numbers at the two ends"),
             "=TRIMMEAN(B1:B4,0.5)", "2.5", .kind = WS_KIND_PICKED, .roles = "s*."),
  STATISTIC ("SUBTOTAL", subtotal, 2, WS_MAX_ARGUMENTS, "n:n*r", "function, range, …",
             N_ ("A total that leaves out filtered rows and other subtotals: 1 mean, 2 count, "
                 "4 largest, 5 smallest, 9 sum, and others"),
             "=SUBTOTAL(9,B1:B4)", "10", .reads_formulas = TRUE, .kind = WS_KIND_DELEGATED,
             .roles = "f", .find_delegate = find_subtotal),
  STATISTIC ("AGGREGATE", aggregate, 3, WS_MAX_ARGUMENTS, "n:nn*r", "function, options, range, …",
             N_ ("Like SUBTOTAL, with order statistics too; option 5 leaves out filtered rows, "
                 "6 errors, and 7 both"),
             "=AGGREGATE(14,6,B1:B4,2)", "3", .reads_formulas = TRUE, .kind = WS_KIND_DELEGATED,
             .roles = "f.", .find_delegate = find_aggregate),
  { .info.name = NULL },
};
