/* The instruction that has the evaluator interpret an expression. */

#include "plan/dynamic.h"
#include "plan/lowering.h"

/* A row that goes through a range which stays put, or grows, costs as much as the range. */
static gboolean
scans_in_each_row (const WsExpr *expr)
{
  if (!expr->varies || expr->kind != WS_EXPR_CALL || expr->function->work == WS_WORK_LOOKUP ||
      expr->function->work == WS_WORK_GROUP)
    return FALSE;
  for (guint i = expr->function->n_places; i < expr->n_arguments; i++) {
    const WsRange *range = &expr->arguments[i]->range;

    if (expr->arguments[i]->kind == WS_EXPR_RANGE && !ws_range_is_one_row (range) &&
        (range->rows[0].absolute || range->rows[1].absolute))
      return TRUE;
  }
  return FALSE;
}

guint
ws_lower_interpreted (WsLowering *lowering, const WsExpr *root)
{
  const WsBound *bound = lowering->bound;
  g_autoptr (GPtrArray) exprs = ws_bound_list (bound, root);
  WsCode *code = lowering->code;
  WsInstruction evaluation = {
    .opcode = WS_CODE_CALL,
    .types = WS_MAY_BE_ANYTHING,
    .varies = root->varies || root->is_many, /* each row is an anchor of its own */
    .column = bound->column,
    .function = ws_function_find (".evaluate"),
    .formula = bound->formula,
    .expr = root->index,
  };

  for (guint i = 0; i < exprs->len; i++) {
    const WsExpr *expr = exprs->pdata[i];

    if (expr->kind == WS_EXPR_SPILL || (expr->kind == WS_EXPR_RANGE && expr->is_read))
      ws_emit_read (lowering, &expr->range);
    code->is_dynamic |= expr->is_dynamic;
    code->is_volatile |= expr->kind == WS_EXPR_CALL && expr->function->is_volatile;
    code->kind = MAX (code->kind, scans_in_each_row (expr) ? WS_STEP_SEARCH : WS_STEP_ARRAY);
  }
  code->is_dynamic |=
      root->is_many && !ws_dynamics_is_marker (lowering->cells->dynamics, bound->formula);
  return ws_code_emit (code, evaluation, NULL, 0);
}
