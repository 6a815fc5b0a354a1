/* The evaluator computes the cell again and keeps every result. The error is then followed down
 * through the arguments that have it, as far as the expression that made it. */

#include "calc/fault.h"

#include "host/evaluator.h"
#include "calc/result-cells.h"

typedef struct {
  WsEvaluator *evaluator;
  WsCall reader; /* it only has the cells */
  WsValue error;
  WsPlace at; /* within the result that is being followed */
} Trace;

/* A single row or column repeats. */
static WsPlace
spread (const WsArgument *result, WsPlace at)
{
  return (WsPlace){ MIN (at.column, ws_argument_width (result) - 1),
                    MIN (at.row, ws_argument_height (result) - 1) };
}

static WsValue
value_at (const Trace *trace, const WsArgument *result, WsPlace at)
{
  return ws_argument_at (&trace->reader, result, at.row, at.column);
}

/* Moves the trace to the first such error in it. */
static gboolean
search (Trace *trace, const WsArgument *result)
{
  WsRow height = ws_argument_count_own_rows (&trace->reader, result);
  int width = ws_argument_get_used (&trace->reader, result).width;

  for (WsPlace at = { 0 }; at.row < height; at.row++) {
    for (at.column = 0; at.column < width; at.column++) {
      if (value_at (trace, result, at) == trace->error) {
        trace->at = at;
        return TRUE;
      }
    }
  }
  return FALSE;
}

/* The argument that handed the error to a call, or NULL. A lookup takes none from its ranges but
 * the one that it picks, and a fallback none from its first argument but one that it does not
 * catch. */
static const WsExpr *
follow (Trace *trace, const WsExpr *call)
{
  for (guint n = 0; n < call->n_arguments; n++) {
    guint i = ws_expr_does (call, WS_DO_FALLBACK) ? call->n_arguments - 1 - n : n;
    const WsArgument *result = ws_evaluator_recall (trace->evaluator, call->arguments[i]);

    if (result == NULL)
      continue;
    if (result->is_range && ws_function_takes_whole (call->function, i)) {
      if ((call->function->work != WS_WORK_LOOKUP ||
           (result->array != NULL && trace->error != WS_ERROR_NA)) &&
          search (trace, result))
        return call->arguments[i];
    } else if (value_at (trace, result, spread (result, trace->at)) == trace->error) {
      trace->at = spread (result, trace->at);
      return call->arguments[i];
    }
  }
  return NULL;
}

static WsFault
blame_cell (WsArea area, WsPlace at)
{
  return (WsFault){ WS_FAULT_CELL,
                    .source = { area.first_column + at.column, area.rows.first + at.row } };
}

static WsFault
blame_operand (const Trace *trace, WsFaultKind kind, const WsExpr *call, guint index)
{
  const WsArgument *result = index < call->n_arguments
                                 ? ws_evaluator_recall (trace->evaluator, call->arguments[index])
                                 : NULL;
  WsFault fault = { .kind = kind, .node = call->node };
  WsPlace at;

  if (result == NULL)
    return fault;
  if (ws_argument_is_cells (result))
    fault.operand = result->area;
  if (!ws_argument_is_single (result) && ws_function_takes_whole (call->function, index))
    return fault;
  at = spread (result, trace->at);
  fault.has_value = TRUE;
  fault.value = value_at (trace, result, at);
  if (ws_argument_is_cells (result))
    fault.operand = ws_place_area (blame_cell (result->area, at).source);
  return fault;
}

static WsFaultKind
classify (const WsExpr *call, WsValue error)
{
  static const WsValue errors[] = {
    [WS_FAULT_DIVISOR] = WS_ERROR_DIV0,
    [WS_FAULT_NO_MATCH] = WS_ERROR_VALUE,
    [WS_FAULT_NO_NUMBERS] = WS_ERROR_NUM,
    [WS_FAULT_UNREADABLE] = WS_ERROR_VALUE,
  };
  const WsFunction *function = call->function;

  if (errors[function->fault] == error)
    return function->fault;
  if (call->node->kind != WS_NODE_CALL)
    return WS_FAULT_UNKNOWN;
  if (error == WS_ERROR_DIV0 &&
      (function->form == WS_FORM_AGGREGATE || function->work == WS_WORK_GROUP))
    return WS_FAULT_NO_NUMBERS;
  if (function->work == WS_WORK_LOOKUP && (error == WS_ERROR_NA || error == WS_ERROR_REF))
    return error == WS_ERROR_NA ? WS_FAULT_NO_MATCH : WS_FAULT_OUTSIDE;
  return function->form == WS_FORM_KERNEL && call->n_arguments > 0 ? WS_FAULT_ARGUMENTS
                                                                   : WS_FAULT_FUNCTION;
}

static WsFault
blame_call (const Trace *trace, const WsExpr *call)
{
  WsFaultKind kind = classify (call, trace->error);
  WsFault fault;

  for (guint i = 0; trace->error == WS_ERROR_VALUE && i < call->n_arguments; i++) {
    char letter = ws_function_get_letter (call->function, i);

    fault = blame_operand (trace, WS_FAULT_TEXT, call, i);
    if (fault.has_value && ws_is_text (fault.value) &&
        ws_argument_rule (letter).coercion == WS_TO_NUMBER &&
        ws_is_error (ws_coerce_argument (trace->reader.cells->texts, letter, fault.value)))
      return fault;
  }
  fault = blame_operand (trace, kind, call, kind == WS_FAULT_DIVISOR);
  fault.searched = blame_operand (trace, kind, call, 1).operand;
  return fault;
}

/* The binder makes errors of unknown names, and of calls that it can tell will fail. */
static WsFault
blame_constant (const Trace *trace, const WsNode *node)
{
  if (node->kind == WS_NODE_VALUE || node->kind == WS_NODE_ARRAY)
    return (WsFault){ .kind = WS_FAULT_WRITTEN, .node = node };
  if (trace->error == WS_ERROR_NAME)
    return (WsFault){ .kind = WS_FAULT_NAME, .node = node };
  return (WsFault){ .kind = node->kind == WS_NODE_CALL ? WS_FAULT_FUNCTION : WS_FAULT_UNKNOWN,
                    .node = node };
}

static WsFault
trace_error (Trace *trace, const WsExpr *expr)
{
  for (const WsExpr *next;; expr = next) {
    const WsArgument *result = ws_evaluator_recall (trace->evaluator, expr);
    WsArea source = ws_evaluator_recall_source (trace->evaluator, expr);

    if (ws_argument_is_cells (result))
      return blame_cell (result->area, trace->at);
    if (expr->kind == WS_EXPR_SPILL)
      return blame_cell (ws_range_area (&expr->range, trace->reader.row), (WsPlace){ 0 });
    if (expr->kind != WS_EXPR_CALL)
      return blame_constant (trace, expr->node);
    if (!result->is_range && ws_area_size (source) > 0)
      return blame_cell (source, (WsPlace){ 0 });
    next = follow (trace, expr);
    if (next == NULL)
      return blame_call (trace, expr);
  }
}

WsFault
ws_fault_find (const WsResults *results, const WsFormula *formula, WsPlace place,
               GCancellable *cancellable)
{
  WsCells cells = *ws_results_get_cells (results);
  g_autoptr (WsHost) host = ws_host_new (&cells, cancellable);
  g_autoptr (WsBound) bound = ws_bind (formula, place.column, &cells);
  g_autoptr (WsEvaluator) evaluator = ws_evaluator_new (host, bound, ws_place_area (place).rows);
  Trace trace = { .evaluator = evaluator,
                  .reader = { .cells = &cells, .row = place.row },
                  .error = ws_cells_get (&cells, place.column, place.row) };

  if (value_at (&trace, ws_evaluator_run (evaluator, bound->root, place.row), trace.at) ==
      trace.error)
    return trace_error (&trace, bound->root);

  /* A cycle may pass through a branch that is not taken. */
  for (guint i = 0; trace.error == WS_ERROR_CYCLE && i < bound->exprs->len; i++) {
    const WsExpr *expr = ws_bound_get (bound, i);

    if (expr->kind == WS_EXPR_RANGE && expr->is_read &&
        search (&trace, ws_evaluator_run (evaluator, expr, place.row)))
      return trace_error (&trace, expr);
  }
  return (WsFault){ .kind = WS_FAULT_UNKNOWN };
}
