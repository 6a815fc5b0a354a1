/* How a calculator makes results. */

#pragma once

#include "calc/result-cells.h"
#include "calc/workspace.h"

/* A snapshot of a clean workspace. */
WsResults *ws_results_new (const WsWorkspace *workspace, guint64 generation, WsReport *report);
