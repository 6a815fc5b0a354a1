/* Arguments, coerced as the function's signature says. */

#include "plan/lowering.h"

#include <string.h>

static guint
lower_argument (WsLowering *lowering, const WsFunction *function, guint index, const WsNode *node)
{
  char letter = ws_function_get_letter (function, index);

  /* The Analysis ToolPak does not take an empty argument for zero. */
  if (node->kind == WS_NODE_OMITTED && index < function->info.min_arguments &&
      strchr ("sc", letter) != NULL)
    return ws_emit_constant (lowering, WS_ERROR_NA);
  return ws_emit_coercion (lowering, letter, ws_lower_value (lowering, node));
}

/* Operands are large, so they stay out of the frames of a recursion that may be 8,000 deep. */
G_GNUC_NO_INLINE static guint
emit_kernel_call (WsLowering *lowering, const WsFunction *function, const guint *values,
                  guint n_values)
{
  WsOperand operands[WS_MAX_KERNEL_ARGUMENTS];

  for (guint i = 0; i < n_values; i++)
    operands[i] = ws_value_operand (values[i]);
  for (guint i = n_values; i < function->info.max_arguments; i++) {
    WsValue value =
        function->takes_values ? function->defaults[i] : ws_number (function->default_numbers[i]);

    operands[i] = ws_value_operand (ws_emit_constant (lowering, value));
  }
  return ws_emit_call (lowering, function, operands, function->info.max_arguments);
}

static guint
lower_kernel_call (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
                   guint n_arguments)
{
  guint values[WS_MAX_KERNEL_ARGUMENTS];

  for (guint i = 0; i < n_arguments; i++)
    values[i] = lower_argument (lowering, function, i, arguments[i]);
  return emit_kernel_call (lowering, function, values, n_arguments);
}

static guint
lower_host_call (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
                 guint n_arguments)
{
  g_autofree WsOperand *operands = g_new0 (WsOperand, n_arguments);

  for (guint i = 0; i < n_arguments; i++) {
    WsOperand *operand = &operands[i];

    if (strchr ("rmc", ws_function_get_letter (function, i)) == NULL ||
        !ws_resolve_range (lowering, arguments[i], &operand->range) ||
        operand->range.first_column == operand->range.end_column) {
      operand->kind = arguments[i]->kind == WS_NODE_OMITTED ? WS_OPERAND_OMITTED : WS_OPERAND_VALUE;
      operand->value = lower_argument (lowering, function, i, arguments[i]);
      continue;
    }
    operand->kind = WS_OPERAND_RANGE;
    if (function->last_range_follows_first && i > 0 && operands[0].kind == WS_OPERAND_RANGE)
      ws_range_resize_like (&operand->range, &operands[0].range);
    ws_emit_read (lowering, &operand->range);
  }
  return ws_emit_host_call (lowering, function, operands, n_arguments);
}

guint
ws_lower_call (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
               guint n_arguments)
{
  guint value;

  if (function->form == WS_FORM_KERNEL)
    return lower_kernel_call (lowering, function, arguments, n_arguments);
  if (ws_lower_special (lowering, function, arguments, n_arguments, &value) ||
      ws_lower_summary (lowering, function, arguments, n_arguments, &value))
    return value;
  return lower_host_call (lowering, function, arguments, n_arguments);
}
