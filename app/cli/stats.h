/* The figures of --stats. */

#pragma once

#include "warpsheet.h"

typedef struct {
  WsReport *report; /* of the last recalculation */
  guint programs_built, programs_cached;
  double open_ms, compile_ms, save_ms;
  GArray *recalc_ms, *fetch_ms; /* of double */
} CliStats;

CliStats cli_stats_new (void);
void cli_stats_clear (CliStats *stats);
void cli_stats_add (CliStats *stats, WsReport *report, double fetch_ms);

/* A JSON object, on one line. */
GString *cli_stats_print (const CliStats *stats);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliStats, cli_stats_clear)
