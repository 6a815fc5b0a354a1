/* A report's memory and passes, and the words for its steps and placements. */

#include "config.h"

#include "plan/report.h"

#include <glib/gi18n-lib.h>

#include "formula/formula.h"

typedef struct {
  const char *id, *description;
} Name;

static const Name step_names[] = {
  [WS_STEP_MAP] = { "map", NC_ ("step", "Row by row") },
  [WS_STEP_REDUCE] = { "reduce", NC_ ("step", "Total") },
  [WS_STEP_WINDOW] = { "window", NC_ ("step", "Sliding window") },
  [WS_STEP_SCAN] = { "scan", NC_ ("step", "Running total") },
  [WS_STEP_TEXT] = { "text", NC_ ("step", "Text") },
  [WS_STEP_LOOKUP] = { "lookup", NC_ ("step", "Lookup") },
  [WS_STEP_GROUP] = { "group", NC_ ("step", "Grouped total") },
  [WS_STEP_ARRAY] = { "array", NC_ ("step", "Array or reference") },
  [WS_STEP_SERIAL] = { "serial", NC_ ("step", "One row after another") },
  [WS_STEP_SEARCH] = { "search", NC_ ("step", "Slow search in each row") },
  [WS_STEP_CYCLE] = { "cycle", NC_ ("step", "Cycle") },
};

static const Name placement_names[WS_N_PLACEMENTS] = {
  [WS_ON_DEVICE] = { "device", N_ ("It runs on the device") },
  [WS_HOST_CHOSEN] = { "host-chosen", N_ ("The host was chosen") },
  [WS_HOST_NO_DEVICE] = { "no-device", N_ ("There is no usable OpenCL device") },
  [WS_HOST_FASTER] = { "host-faster", N_ ("The host is expected to finish first") },
  [WS_HOST_COMPILING] = { "compiling", N_ ("The host answers while the kernels compile") },
  [WS_HOST_SHORT_RUN] = { "short-run", N_ ("The run is too short for a kernel") },
  [WS_HOST_SERIAL] = { "serial", N_ ("Its cells need each other’s results") },
  [WS_HOST_FUNCTION] = { "host-function", N_ ("It uses a function that only the host runs") },
  [WS_HOST_PATTERN] = { "pattern", N_ ("Some rows search for a pattern, a blank or a condition") },
  [WS_HOST_TOO_MANY_INPUTS] = { "too-many-inputs",
                                N_ ("It reads too many columns for one kernel") },
  [WS_HOST_DEVICE_FAILED] = { "device-failed", N_ ("The device failed") },
  [WS_HOST_EXACT] = { "exact", N_ ("It needs exact dates or keys") },
  [WS_HOST_NEEDS_DOUBLES] = { "needs-doubles",
                              N_ ("It uses a function that needs double precision") },
  [WS_HOST_BEYOND_SINGLE] = { "beyond-single",
                              N_ ("Some of its numbers are beyond single precision") },
  [WS_HOST_TOO_LARGE] = { "too-large", N_ ("What it searches does not fit the device’s memory") },
};

WsListing *
ws_listing_new (const char *source, const char *log)
{
  WsListing *listing = g_atomic_rc_box_new (WsListing);

  *listing = (WsListing){ g_strdup (source), g_strdup (log) };
  return listing;
}

WsListing *
ws_listing_ref (WsListing *listing)
{
  return listing != NULL ? g_atomic_rc_box_acquire (listing) : NULL;
}

static void
listing_clear (gpointer data)
{
  WsListing *listing = data;

  g_free (listing->source);
  g_free (listing->log);
}

void
ws_listing_unref (WsListing *listing)
{
  g_atomic_rc_box_release_full (listing, listing_clear);
}

static void
run_report_clear (gpointer data)
{
  WsRunReport *run = data;

  ws_formula_unref (run->formula);
  g_clear_pointer (&run->listing, ws_listing_unref);
}

WsReport *
ws_report_new (void)
{
  WsReport *report = g_atomic_rc_box_new0 (WsReport);

  report->runs = g_array_new (FALSE, FALSE, sizeof (WsRunReport));
  g_array_set_clear_func (report->runs, run_report_clear);
  return report;
}

WsReport *
ws_report_ref (WsReport *report)
{
  return g_atomic_rc_box_acquire (report);
}

static void
report_clear (gpointer data)
{
  WsReport *report = data;

  g_array_unref (report->runs);
  g_clear_pointer (&report->spans, g_array_unref);
  g_free (report->device);
  g_free (report->failure);
}

void
ws_report_unref (WsReport *report)
{
  g_atomic_rc_box_release_full (report, report_clear);
}

const WsRunReport *
ws_report_find (const WsReport *report, int column, WsRow row)
{
  guint low = 0, high = report->runs->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    const WsRunReport *run = &g_array_index (report->runs, WsRunReport, middle);

    if (run->column < column || (run->column == column && run->rows.end <= row))
      low = middle + 1;
    else if (run->column > column || run->rows.first > row)
      high = middle;
    else
      return run;
  }
  return NULL;
}

void
ws_report_add_pass (WsReport *report, const WsReport *earlier)
{
  report->computed_cells = 0;
  for (guint i = 0; i < report->runs->len; i++) {
    WsRunReport *run = &g_array_index (report->runs, WsRunReport, i);
    const WsRunReport *before = ws_report_find (earlier, run->column, run->rows.first);

    if (before != NULL)
      run->dirty_rows = MIN (MAX (run->dirty_rows, before->dirty_rows), ws_rows_count (run->rows));
    report->computed_cells += run->dirty_rows;
  }
}

char *
ws_run_report_dup_formula (const WsRunReport *run)
{
  GString *text = g_string_new (NULL);

  ws_formula_print (run->formula, run->column, run->rows.first, text);
  return g_string_free (text, FALSE);
}

double
ws_report_get_busy_ms (const WsReport *report, WsSpanKind kind)
{
  double sum = -1;

  for (guint i = 0; report->spans != NULL && i < report->spans->len; i++) {
    const WsTimeSpan *span = &g_array_index (report->spans, WsTimeSpan, i);

    if (span->kind == kind)
      sum = MAX (sum, 0) + span->busy;
  }
  return sum;
}

const char *
ws_step_kind_id (WsStepKind kind)
{
  return step_names[kind].id;
}

const char *
ws_placement_id (WsPlacement placement)
{
  return placement_names[placement].id;
}

const char *
ws_step_kind_describe (WsStepKind kind)
{
  return g_dpgettext2 (GETTEXT_PACKAGE, "step", step_names[kind].description);
}

const char *
ws_placement_describe (WsPlacement placement)
{
  return _ (placement_names[placement].description);
}
