/* Adds up the reports of all recalculations, and prints them in any locale as JSON. */

#include "stats.h"

#include <string.h>

CliStats
cli_stats_new (void)
{
  return (CliStats){
    .recalc_ms = g_array_new (FALSE, FALSE, sizeof (double)),
    .fetch_ms = g_array_new (FALSE, FALSE, sizeof (double)),
  };
}

void
cli_stats_clear (CliStats *stats)
{
  g_clear_pointer (&stats->report, ws_report_unref);
  g_array_unref (stats->recalc_ms);
  g_array_unref (stats->fetch_ms);
}

void
cli_stats_add (CliStats *stats, WsReport *report, double fetch_ms)
{
  g_clear_pointer (&stats->report, ws_report_unref);
  stats->report = ws_report_ref (report);
  stats->programs_built += report->programs_built;
  stats->programs_cached += report->programs_cached;
  stats->compile_ms += report->compile_ms;
  g_array_append_val (stats->recalc_ms, report->recalc_ms);
  g_array_append_val (stats->fetch_ms, fetch_ms);
}

static void
append_time (GString *out, const char *before, double ms)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (out, before);
  g_string_append (out, g_ascii_formatd (digits, sizeof digits, "%.3f", ms));
}

static void
append_times (GString *out, const char *key, const GArray *times)
{
  g_string_append_printf (out, ", \"%s\": [", key);
  for (guint i = 0; i < times->len; i++)
    append_time (out, i > 0 ? ", " : "", g_array_index (times, double, i));
  g_string_append_c (out, ']');
}

static void
append_fallbacks (GString *out, const GArray *runs)
{
  guint counts[WS_N_PLACEMENTS] = { 0 };
  const char *separator = "";

  for (guint i = 0; i < runs->len; i++)
    counts[g_array_index (runs, WsRunReport, i).placement]++;
  g_string_append (out, ", \"fallbacks\": {");
  for (WsPlacement placement = 0; placement < WS_N_PLACEMENTS; placement++) {
    if (placement != WS_ON_DEVICE && counts[placement] > 0) {
      g_string_append_printf (out, "%s\"%s\": %u", separator, ws_placement_id (placement),
                              counts[placement]);
      separator = ", ";
    }
  }
  g_string_append_c (out, '}');
}

GString *
cli_stats_print (const CliStats *stats)
{
  const WsReport *report = stats->report;
  const char *device = report->device != NULL ? report->device : "host";
  GString *out = g_string_new ("{\"device\": ");

  ws_json_append_string (out, device, strlen (device));
  g_string_append_printf (out,
                          ", \"formula_cells\": %" G_GINT64_FORMAT ", \"runs\": %u"
                          ", \"device_runs\": %u, \"programs_built\": %u, \"programs_cached\": %u",
                          report->formula_cells, report->runs->len, report->device_runs,
                          stats->programs_built, stats->programs_cached);
  append_fallbacks (out, report->runs);
  append_time (out, ", \"open_ms\": ", stats->open_ms);
  append_time (out, ", \"compile_ms\": ", stats->compile_ms);
  append_time (out, ", \"save_ms\": ", stats->save_ms);
  append_times (out, "recalc_ms", stats->recalc_ms);
  append_times (out, "fetch_ms", stats->fetch_ms);
  g_string_append_printf (out, ", \"precision\": \"%s\"",
                          report->approximate ? "single" : "double");
  return g_string_append (out, "}\n");
}
