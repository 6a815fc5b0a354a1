/* A search that is given a long array for one of its values, as in MATCH(A2:A9999,B2:B9999,0). */

#pragma once

#include "host/evaluator.h"

/* Fills `result` from the `arguments` of `expr`; `call` has their ranges, as the function gets
 * them. It fails, and writes nothing, if that would not pay or they do not suit. */
gboolean ws_spread_call_answer (WsEvaluator *evaluator, const WsExpr *expr, const WsCall *call,
                                const WsArgument *arguments, WsArray *result);
