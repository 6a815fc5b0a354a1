/* The runs of a model's report, as a GListModel. Its items are empty tokens, made when asked for,
 * and a position says which run is meant. So a new report keeps the view's rows and scrolling.
 *
 * Signals:
 *   changed ()  any run may have */

#pragma once

#include <gtk/gtk.h>

#include "warpsheet.h"

#define WS_TYPE_RUN_LIST (ws_run_list_get_type ())
G_DECLARE_FINAL_TYPE (WsRunList, ws_run_list, WS, RUN_LIST, GObject)

/* Shows the runs in `view`, which owns the list: each with its range, formula, step and state. */
WsRunList *ws_run_list_new (GtkListView *view);
void ws_run_list_update (WsRunList *self, WsModel *model);

/* The list itself may take a moment to grow that long. */
guint ws_run_list_count_runs (WsRunList *self);

/* NULL past the end. */
const WsRunReport *ws_run_list_get_run (WsRunList *self, guint position);
