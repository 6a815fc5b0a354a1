/* Expressions that compute with ranges of one shape cell by cell, such as (A2:A9="x")*B2:B9. Each
 * column of the shape is a lane: the same expression with a cell in place of each range. */

#pragma once

#include "plan/lowering.h"

/* Zeroed, it has seen no expression. */
typedef struct {
  gboolean has_range;
  WsRange model;         /* the first range */
  int n_used_lanes;      /* past these, all the ranges are outside the sheet */
  gboolean is_staggered; /* some range starts above the model */
  gboolean has_varying;  /* a single value that changes from row to row */
} WsShape;

/* Adds an expression. Fails if it has a range of another shape, or anything that lanes cannot do.
 */
gboolean ws_shape_add (WsShape *shape, const WsLowering *lowering, const WsExpr *expr);
void ws_shape_add_range (WsShape *shape, const WsLowering *lowering, const WsRange *range);
gboolean ws_shape_fits (const WsShape *shape, const WsRange *range);

/* Whether the shape can be summarised: one tree has to serve all the rows of a run. */
gboolean ws_shape_is_summable (const WsShape *shape);

/* Where one lane is lowered: into the formula's own code if the shape is one row high, else into an
 * element's. */
struct WsLane {
  WsLowering *outer, *lowering, inner;
  WsLane *outer_lane;
  const WsShape *shape;
  int offset, n_outer_lanes;
};

void ws_lane_open (WsLane *lane, WsLowering *lowering, const WsShape *shape, int offset);
guint ws_lane_load (WsLane *lane, const WsRange *range);

/* Appends the operands of an aggregate for the lane's one or two results. */
void ws_lane_close (WsLane *lane, const guint *results, guint n_results, gboolean counts_blanks,
                    GArray *operands);
