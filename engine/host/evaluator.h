/* Walks a bound tree, one row at a time. It defines what a formula means, and a recalculation has
 * it interpret what instructions cannot express. Its results are values, references and arrays. */

#pragma once

#include "host/frame.h"

typedef struct WsEvaluator WsEvaluator;

/* Computes an instruction that has a formula, for `rows` into `out`. `call` keeps the thread's
 * state.
 */
void ws_frame_evaluate (WsFrame *frame, const WsInstruction *instruction, WsCall *call, WsRows rows,
                        WsValue *out);

/* For a look into the formula of `rows`, once all is calculated. It borrows `host` and `bound`. */
WsEvaluator *ws_evaluator_new (WsHost *host, const WsBound *bound, WsRows rows);
void ws_evaluator_free (WsEvaluator *evaluator);

/* The result of any expression, which lasts until the evaluator is asked for another row. */
const WsArgument *ws_evaluator_run (WsEvaluator *evaluator, const WsExpr *expr, WsRow row);

/* What that took: the result of an expression within it, or NULL if it was not needed; and the cell
 * whose value a lookup gave, or an empty area. */
const WsArgument *ws_evaluator_recall (const WsEvaluator *evaluator, const WsExpr *expr);
WsArea ws_evaluator_recall_source (const WsEvaluator *evaluator, const WsExpr *expr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsEvaluator, ws_evaluator_free)
