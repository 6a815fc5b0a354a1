/* The model's state, and what its files call in each other. */

#pragma once

#include "calc/styles.h"
#include "model/model.h"

struct _WsModel {
  GObject parent_instance;

  GMainContext *context;
  WsCalculator *calculator;
  WsWorkbook *workbook;
  WsSheet *sheet; /* its main one */
  guint64 n_edits;
  guint step;
  GPtrArray *undone, *done; /* other states of the workbook, the nearest last */
  GQueue queue;             /* edits, the first of them in a worker */

  WsMode mode;
  WsPrecision precision;
  WsDevice *device;
  gboolean saves_programs;
  WsRows visible;
  gboolean wants_full, wants_retry, wants_styles, stopped;
  GPtrArray *fetches; /* GTask */

  gboolean is_dragging; /* the last step is of the slider at `dragged`, which is still held */
  WsPlace dragged;
  guint64 last_steady_edit;
  GSource *patience; /* while results count as current */

  GSource *start;
  struct Job *job;
  WsResults *results;
  WsStyles *styles; /* of those, or NULL */
  GArray *styled;   /* see model-format.c */
};

/* model.c */
void ws_model_schedule (WsModel *self);
gboolean ws_model_has_current_results (WsModel *self);

/* Takes `workbook`. */
void ws_model_move_to (WsModel *self, WsWorkbook *workbook, GVariant *command);

/* model-edit.c. Takes the task of a fetch, and starts it once the edits now queued have ended. */
void ws_model_fetch_after_edits (WsModel *self, GTask *task);

/* model-fetch.c. The first takes the task. The second ends those that began by edit `n_edits`. */
void ws_model_start_fetch (WsModel *self, GTask *task);
void ws_model_answer_fetches (WsModel *self, guint64 n_edits, const GError *error);

/* Whether a fetch waits that approximate results will not do for. */
gboolean ws_model_wants_exact (WsModel *self);

/* As ws_model_query_async(), for what is only shown: it takes the results as the grid has them. */
void ws_model_glance_async (WsModel *self, const WsQuery *kind, gpointer question,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);

/* model-slider.c. The first follows the publishing of results. */
void ws_model_renew_steady (WsModel *self);
void ws_model_stop_steady (WsModel *self);

/* model-format.c. A job takes a copy of the model's blocks, and gives it back with its results. */
GArray *ws_styled_blocks_new (void);
void ws_styled_blocks_find (GArray *blocks, const WsResults *results, GCancellable *cancellable);
void ws_model_take_styles (WsModel *self, GArray *found);
