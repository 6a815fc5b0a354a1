/* What the evaluator's files share. Every result is a WsArgument that owns its array. */

#pragma once

#include "host/evaluator.h"
#include "plan/dynamic.h"

typedef struct WsStage WsStage;

typedef struct {
  WsArgument kept, bound; /* its result for all rows, and for the names that stand for it */
  gboolean has_kept;
  WsArea before; /* what it read in this row last time */
  WsCall *call;
  WsStage *stage;
} WsNodeState;

typedef struct {
  const WsFrame *frame;
  const WsCells *cells;
  const WsNode *root;
  WsOutline *outline;
  WsNodeState *states; /* by node */
  WsDynamic *dynamic;  /* NULL if the run has no sites or anchors */
  WsMemoryBudget budget;
  GPtrArray *waiting; /* operators whose left side is being evaluated */
  int column;
  WsRow row;
  guint32 n_draws;
} WsEvaluator;

/* walk.c */
WsArgument ws_evaluate (WsEvaluator *evaluator, const WsNode *node);

/* apply.c: calls the node's function, once for each value where it is given several for one. It
 * takes the arguments. */
WsArgument ws_apply (WsEvaluator *evaluator, const WsNode *node, WsArgument *arguments,
                     guint n_arguments);

/* What any value becomes as an argument with that letter of a signature. */
WsValue ws_coerce_argument (WsTexts *texts, char letter, WsValue value);

/* references.c: each takes its operands. */
WsArgument ws_evaluate_range_operator (WsEvaluator *evaluator, const WsNode *node, WsArgument left,
                                       WsArgument right);
WsArgument ws_evaluate_single (WsEvaluator *evaluator, const WsNode *node, WsArgument operand);
WsArgument ws_evaluate_position (WsEvaluator *evaluator, const WsNode *node);
WsArgument ws_evaluate_spill (WsEvaluator *evaluator, const WsNode *node);
WsValue ws_evaluate_indirect (const WsEvaluator *evaluator, WsCall *call);

/* Whether the site may read those cells now. */
gboolean ws_evaluator_claim (WsEvaluator *evaluator, const WsNode *site, WsArea area);

/* A site's result, or #CYCLE! if its cells are needed and not ready. */
WsArgument ws_evaluator_settle (WsEvaluator *evaluator, const WsNode *site, WsArgument result);

/* stage.c: copies of a call's ranges and arrays as cells, so that they can be indexed. NULL if they
 * are too small or too large. */
WsStage *ws_stage_new (const WsCall *call);
void ws_stage_free (WsStage *stage);

/* Points the call at the copies, and back. A result that is part of a copy follows. */
void ws_stage_enter (WsStage *stage, WsCall *call);
void ws_stage_leave (WsStage *stage, WsCall *call);

static inline const WsTraits *
ws_evaluator_traits (const WsEvaluator *evaluator, const WsNode *node)
{
  return ws_traits_of (evaluator->outline, node);
}

static inline WsNodeState *
ws_evaluator_state (const WsEvaluator *evaluator, const WsNode *node)
{
  return &evaluator->states[ws_outline_index (evaluator->outline, node)];
}

static inline WsValue
ws_evaluator_at (const WsEvaluator *evaluator, const WsArgument *argument, WsRow row, int column)
{
  return ws_argument_at (&(WsCall){ .cells = evaluator->cells }, argument, row, column);
}

static inline WsRow
ws_evaluator_count_own_rows (const WsEvaluator *evaluator, const WsArgument *argument)
{
  return ws_argument_count_own_rows (&(WsCall){ .cells = evaluator->cells }, argument);
}

static inline WsArgument
ws_argument_from_area (WsArea area)
{
  return (WsArgument){ .is_range = TRUE, .area = area };
}
