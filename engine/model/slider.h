/* An input cell whose number is dragged through a range. It reads the cell from its model, and
 * holds nothing of the sheet itself.
 *
 * Signals:
 *   changed ()  its cell was edited or has moved, or it has another range */

#pragma once

#include "model/model.h"

typedef struct {
  double low, high;
  double step; /* values are multiples of it; 0 asks for a round one that suits the range */
} WsSliderRange;

#define WS_TYPE_SLIDER (ws_slider_get_type ())
G_DECLARE_FINAL_TYPE (WsSlider, ws_slider, WS, SLIDER, GObject)

/* With a round range about the cell's number. It fails if the cell holds anything else. */
WsSlider *ws_slider_new (WsModel *model, int column, WsRow row, GError **error);

/* For the same cell of a sheet that was read again. It forgets a cell that is gone. */
WsSlider *ws_slider_copy (WsSlider *self, WsModel *model);

WsArea ws_slider_get_cell (WsSlider *self);

/* Whether the cell was deleted. Undoing that brings it back. */
gboolean ws_slider_is_gone (WsSlider *self);

/* The text that labels the cell, to its left or above it; or NULL. */
char *ws_slider_dup_label (WsSlider *self);

/* FALSE while the cell holds no number. */
gboolean ws_slider_get_value (WsSlider *self, double *value);

/* Sets the cell to the nearest step. All calls up to ws_slider_release() are one step to undo,
 * unless another edit comes between them. It does nothing during a slow edit. */
gboolean ws_slider_drag (WsSlider *self, double value, GError **error);
void ws_slider_release (WsSlider *self);

/* The range grows when a number beyond it is put into the cell. */
WsSliderRange ws_slider_get_range (WsSlider *self);
gboolean ws_slider_set_range (WsSlider *self, WsSliderRange range, GError **error);

/* Numbers as the cell's column spells them. A step is never a date. */
char *ws_slider_print (WsSlider *self, double number, gboolean is_step);
gboolean ws_slider_parse (WsSlider *self, const char *text, double *number, GError **error);

/* For whoever keeps the model's history, after each edit: `command` was done or undone. Steps count
 * the commands that are applied. */
typedef struct {
  GVariant *command;
  guint step_before, step;
  gboolean is_new; /* it takes the place of all that was undone */
} WsHistoryMove;

/* FALSE once no undo or redo can bring the cell back. */
gboolean ws_slider_follow (WsSlider *self, const WsHistoryMove *move);
