/* The runs of a model's report, as a GListModel. Its items are empty tokens, made when asked for,
 * and a position says which run is meant. So a new report keeps the view's rows and scrolling.
 *
 * Signals:
 *   changed ()  any run may have */

#pragma once

#include "warpsheet.h"

#define WS_TYPE_RUN_LIST (ws_run_list_get_type ())
G_DECLARE_FINAL_TYPE (WsRunList, ws_run_list, WS, RUN_LIST, GObject)

WsRunList *ws_run_list_new (void);
void ws_run_list_update (WsRunList *self, WsModel *model);

/* The list itself may take a moment to grow that long. */
guint ws_run_list_count_runs (WsRunList *self);

/* NULL past the end. */
const WsRunReport *ws_run_list_get_run (WsRunList *self, guint position);

/* A word for how far the run has come. */
const char *ws_run_list_describe_state (WsRunList *self, const WsRunReport *run);
