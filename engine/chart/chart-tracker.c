#include "chart/chart-tracker.h"

#include <string.h>

/* An edit that moved cells. Undo and redo name no command, so they are known by their two sheets,
 * whose addresses are only ever compared. */
typedef struct {
  const WsSheet *before, *after;
  GArray *shifts; /* of WsMovement */

  /* The chart when it last crossed this step, either way. Crossing back restores what was deleted.
   */
  WsChartSpec left, arrived;
} Step;

struct WsChartTracker {
  WsModel *model;
  const WsSheet *sheet;
  GPtrArray *steps;
  WsChartSpec spec;
};

static void
step_free (gpointer step)
{
  g_array_unref (((Step *) step)->shifts);
  g_free (step);
}

/* A chart keeps its place when cells are sorted or cut. */
static GArray *
list_shifts (GVariant *command)
{
  GArray *movements = ws_command_list_movements (command);

  for (guint i = movements->len; i-- > 0;) {
    WsMovementKind kind = g_array_index (movements, WsMovement, i).kind;

    if (kind == WS_REORDER_ROWS || kind == WS_MOVE_CELLS)
      g_array_remove_index (movements, i);
  }
  return movements;
}

static void
follow_drop (WsRows *rows, const WsRowMask *dropped, gboolean undone)
{
  if (rows->first > 0)
    rows->first = undone ? ws_row_mask_from_place (dropped, rows->first)
                         : ws_row_mask_to_place (dropped, rows->first);
  if (rows->end > 0 && rows->end < WS_MAX_ROWS)
    rows->end = undone ? ws_row_mask_from_place (dropped, rows->end - 1) + 1
                       : ws_row_mask_to_place (dropped, rows->end);
}

static void
follow_shifts (WsChartSpec *spec, const GArray *shifts, gboolean undone)
{
  for (guint i = 0; i < shifts->len; i++) {
    WsMovement shift = g_array_index (shifts, WsMovement, undone ? shifts->len - 1 - i : i);
    int distance = undone ? -shift.distance : shift.distance;

    if (shift.kind == WS_DROP_ROWS)
      follow_drop (&spec->rows, shift.dropped, undone);
    else if (shift.kind == WS_SHIFT_COLUMNS)
      ws_chart_spec_shift_columns (spec, shift.at, distance);
    else
      ws_chart_spec_shift_rows (spec, shift.at, distance);
  }
}

static void
cross (WsChartSpec *spec, Step *step, gboolean undone)
{
  WsChartSpec left = *spec;

  step->left.kind = step->arrived.kind = spec->kind;
  if (memcmp (spec, &step->arrived, sizeof *spec) == 0)
    *spec = step->left;
  else
    follow_shifts (spec, step->shifts, undone);
  step->left = left;
  step->arrived = *spec;
}

static void
add_step (WsChartTracker *tracker, GVariant *command, const WsSheet *sheet)
{
  Step *step = g_new0 (Step, 1);

  /* A new sheet may have the address of one that is gone. */
  for (guint i = tracker->steps->len; i-- > 0;) {
    const Step *old = tracker->steps->pdata[i];

    if (old->before == sheet || old->after == sheet)
      g_ptr_array_remove_index (tracker->steps, i);
  }

  step->before = tracker->sheet;
  step->after = sheet;
  step->shifts = list_shifts (command);
  if (step->shifts->len > 0)
    g_ptr_array_add (tracker->steps, step);
  else
    step_free (step);
}

static void
on_edited (WsChartTracker *tracker, GVariant *command)
{
  const WsSheet *from = tracker->sheet, *to = ws_model_get_sheet (tracker->model);

  if (command != NULL && to != from)
    add_step (tracker, command, to);
  for (guint i = 0; i < tracker->steps->len; i++) {
    Step *step = tracker->steps->pdata[i];

    if ((step->before == from && step->after == to) || (step->before == to && step->after == from))
      cross (&tracker->spec, step, step->before == to);
  }
  tracker->sheet = to;
}

WsChartTracker *
ws_chart_tracker_new (WsModel *model)
{
  WsChartTracker *tracker = g_new0 (WsChartTracker, 1);

  tracker->model = g_object_ref (model);
  tracker->sheet = ws_model_get_sheet (model);
  tracker->steps = g_ptr_array_new_with_free_func (step_free);
  g_signal_connect_swapped (model, "edited", G_CALLBACK (on_edited), tracker);
  return tracker;
}

void
ws_chart_tracker_free (WsChartTracker *tracker)
{
  g_signal_handlers_disconnect_by_data (tracker->model, tracker);
  g_object_unref (tracker->model);
  g_ptr_array_unref (tracker->steps);
  g_free (tracker);
}

WsChartSpec *
ws_chart_tracker_get_spec (WsChartTracker *tracker)
{
  return &tracker->spec;
}
