/* What a run costs, and whether a device can take it. */

#pragma once

#include "plan/graph.h"

/* OpenCL promises 128 kernel arguments; a few carry tables and parameters. */
#define WS_MAX_BUFFERS 120

/* Whether its columns are too many to have an argument each. */
gboolean ws_code_is_wide (const WsCode *code, WsTexts *texts);

/* Sets its kind, obstacle and costs. Returns at most how many buffers its kernel takes. */
guint ws_assess_run (WsGraphRun *run, const WsCode *code, const WsCells *cells);
