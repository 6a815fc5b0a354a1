/* The examples, against the formulas of the textbooks worked out with the C library. */

#include <math.h>
#include <sys/resource.h>

#include "documents.h"
#include "calc/result-cells.h"

#define N_ROWS 20000

static WsDocument *
try_example (WsExampleKind kind, WsRow n_rows, GCancellable *cancellable, GError **error)
{
  GAsyncResult *result = NULL;

  ws_document_open_example_async (kind, n_rows, NULL, cancellable, keep_result, &result);
  return wait_for_document (&result, error);
}

static WsDocument *
open_example (WsExampleKind kind, guint n_sliders)
{
  WsDocument *document = try_example (kind, N_ROWS, NULL, NULL);
  guint n_notices;

  g_assert_nonnull (document);
  g_assert_null (ws_document_get_file (document));
  g_assert_false (ws_document_get_modified (document));
  g_assert_false (ws_model_can_undo (ws_document_get_model (document)));
  g_assert_cmpint (ws_sheet_get_header_row (ws_model_get_sheet (ws_document_get_model (document))),
                   ==, 0);
  g_assert_cmpint (ws_model_find_table (ws_document_get_model (document), 0).body.rows.end, ==,
                   N_ROWS + 1);
  g_assert_cmpuint (get_view (document)->sliders->len, ==, n_sliders);
  ws_source_get_notices (ws_document_get_source (document), &n_notices);
  g_assert_cmpuint (n_notices, ==, 0);
  return document;
}

static WsValue
value_at (const WsResults *results, char column, int row)
{
  return ws_column_get (ws_results_get_column (results, column - 'A'), row - 1);
}

static double
at (const WsResults *results, char column, int row)
{
  g_assert_true (ws_is_number (value_at (results, column, row)));
  return ws_real_of (value_at (results, column, row));
}

static double
normal (double x)
{
  return erfc (-x / G_SQRT2) / 2;
}

static void
test_options (void)
{
  g_autoptr (WsDocument) document = open_example (WS_EXAMPLE_OPTIONS, 2);
  g_autoptr (WsResults) results = fetch_results (document);
  double total = 0;

  for (int row = 2; row <= N_ROWS + 1; row++) {
    double spot = at (results, 'A', row), years = at (results, 'C', row);
    double discounted = at (results, 'B', row) * exp (-0.03 * years);
    double spread = 0.3 * sqrt (years), d = log (spot / discounted) / spread;
    double call = spot * normal (d + spread / 2) - discounted * normal (d - spread / 2);

    g_assert_cmpfloat_with_epsilon (at (results, 'F', row), call, 1e-10);
    g_assert_cmpfloat_with_epsilon (at (results, 'G', row), call - spot + discounted, 1e-10);
    total += call;
  }
  g_assert_cmpfloat_with_epsilon (at (results, 'J', 4), total / N_ROWS, 1e-9);
  assert_text (shown_at (document, "J2"), "30.0%");
}

static void
test_monte_carlo (void)
{
  g_autoptr (WsDocument) document = open_example (WS_EXAMPLE_MONTE_CARLO, 3);
  g_autoptr (WsResults) results = fetch_results (document);
  /* The moments of a lognormal distribution. */
  double mean = 10000 * exp (0.6), error = mean * sqrt (expm1 (0.225) / N_ROWS);
  double chance = normal (-0.4875 / sqrt (0.225));

  g_assert_cmpfloat_with_epsilon (at (results, 'H', 6), mean, 4 * error);
  g_assert_cmpfloat_with_epsilon (at (results, 'H', 7), error, error / 10);
  g_assert_cmpfloat_with_epsilon (at (results, 'H', 8), mean, 1e-6);
  g_assert_cmpfloat_with_epsilon (at (results, 'H', 9), chance, 4 * sqrt (chance / N_ROWS));
  g_assert_cmpfloat_with_epsilon (at (results, 'H', 10), chance, 1e-12);
}

static void
test_sales (void)
{
  g_autoptr (WsDocument) document = open_example (WS_EXAMPLE_SALES, 3);
  g_autoptr (WsResults) results = fetch_results (document);
  gint64 total = 0;

  for (int item = 2; item <= 13; item++) {
    gint64 price = (llround (at (results, 'J', item) * 100) * 105 + 50) / 100, cents = 0;

    for (int row = 2; row <= N_ROWS + 1; row++) {
      gint64 quantity = llround (at (results, 'B', row));

      if (value_at (results, 'A', row) == value_at (results, 'I', item))
        cents += (quantity * price * (quantity >= 10 ? 9 : 10) + 5) / 10;
    }
    g_assert_cmpint (cents, >, 0);
    g_assert_cmpint (llround (at (results, 'K', item) * 100), ==, cents);
    total += cents;
  }
  g_assert_cmpint (llround (at (results, 'G', 5) * 100), ==, total);
}

static void
test_saved_and_same (void)
{
  for (WsExampleKind kind = 0; kind < WS_N_EXAMPLES; kind++) {
    g_autoptr (WsDocument) first = try_example (kind, 100, NULL, NULL);
    g_autoptr (WsDocument) second = try_example (kind, 100, NULL, NULL);
    g_autoptr (WsDocument) reopened = NULL;
    g_autoptr (WsResults) expected = fetch_results (second);
    g_autoptr (WsResults) results = NULL;

    g_assert_true (try_save (first, "a.csv", WS_SAVE_OVERWRITE, NULL));
    reopened = open_document ("a.csv");
    results = fetch_results (reopened);
    g_assert_cmpint (ws_results_get_report (results)->formula_cells, >, 200);
    g_assert_cmpint (ws_results_count_differences (expected, results), ==, 0);
  }
}

static void
assert_refused (WsRow n_rows, GCancellable *cancellable, GQuark domain, int code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_example (WS_EXAMPLE_OPTIONS, n_rows, cancellable, &error));
  g_assert_error (error, domain, code);
}

static void
test_refusals (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  assert_refused (0, NULL, WS_ERROR, WS_FAILED_LIMIT);
  assert_refused (WS_MAX_ROWS, NULL, WS_ERROR, WS_FAILED_LIMIT);
  g_cancellable_cancel (cancellable);
  assert_refused (N_ROWS, cancellable, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The address sanitizer cannot live within such a limit. */
static void
test_short_of_memory (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("It needs a limit on memory");
#else
  struct rlimit before, lowered;

  g_assert_no_errno (getrlimit (RLIMIT_DATA, &before));
  lowered = (struct rlimit){ MIN (before.rlim_cur, (rlim_t) 8 << 30), before.rlim_max };
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &lowered));
  assert_refused (100000000, NULL, WS_ERROR, WS_FAILED_LIMIT);
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &before));
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/examples/options", test_options);
  g_test_add_func ("/examples/monte-carlo", test_monte_carlo);
  g_test_add_func ("/examples/sales", test_sales);
  g_test_add_func ("/examples/saved-and-same", test_saved_and_same);
  g_test_add_func ("/examples/refusals", test_refusals);
  g_test_add_func ("/examples/short-of-memory", test_short_of_memory);
  return g_test_run ();
}
