/* Instructions, with what each may give: knowing that lets most coercions be left out. */

#include "plan/lowering.h"

static WsTypes
types_of (const WsLowering *lowering, guint value)
{
  return ws_code_at (lowering->code, value)->types;
}

guint
ws_emit_constant (WsLowering *lowering, WsValue value)
{
  WsInstruction constant = { .opcode = WS_CODE_CONSTANT, .constant = value };

  if (ws_is_number (value))
    constant.types = WS_MAY_BE_NUMBER;
  else if (ws_is_text (value))
    constant.types = WS_MAY_BE_TEXT;
  else if (ws_is_boolean (value))
    constant.types = WS_MAY_BE_BOOLEAN;
  else if (value == WS_BLANK)
    constant.types = WS_MAY_BE_BLANK;
  return ws_code_emit (lowering->code, constant, NULL, 0);
}

guint
ws_emit_load (WsLowering *lowering, int column, WsCoordinate row)
{
  WsCode *code = lowering->code;
  guint n_before = code->instructions->len, value;
  WsInstruction load = {
    .opcode = WS_CODE_LOAD,
    .types = WS_MAY_BE_ANYTHING,
    .varies = !row.absolute,
    .column = column,
    .row = row,
  };
  WsRead read = { .range = { column, column + 1, { row, row } }, .is_load = TRUE };

  for (guint i = 0; !row.absolute && row.index == 0 && i < code->stores->len; i++) {
    if (g_array_index (code->stores, WsStore, i).column == column)
      return g_array_index (code->stores, WsStore, i).value;
  }
  if (column >= lowering->cells->n_columns)
    value = ws_emit_constant (lowering, WS_BLANK);
  else
    value = ws_code_emit (code, load, NULL, 0);
  if (value >= n_before)
    g_array_append_val (code->reads, read);
  return value;
}

void
ws_emit_read (WsLowering *lowering, const WsRange *range)
{
  WsRead read = { .range = *range };

  g_array_append_val (lowering->code->reads, read);
}

static guint
emit_coerce (WsLowering *lowering, int coercion, WsTypes types, guint value, guint other)
{
  const WsInstruction *source = ws_code_at (lowering->code, value);
  const WsOperand operands[] = { ws_value_operand (value), ws_value_operand (other) };
  WsInstruction coerce = { .opcode = WS_CODE_COERCE, .types = types, .coercion = coercion };

  if (source->opcode == WS_CODE_CONSTANT && coercion != WS_TO_RANKED)
    return ws_emit_constant (lowering,
                             ws_texts_coerce (lowering->cells->texts, coercion, source->constant));
  return ws_code_emit (lowering->code, coerce, operands, coercion == WS_TO_RANKED ? 2 : 1);
}

guint
ws_emit_coercion (WsLowering *lowering, char letter, guint value)
{
  WsArgumentRule rule = ws_argument_rule (letter);

  if (rule.refuses_booleans && types_of (lowering, value) & WS_MAY_BE_BOOLEAN)
    value = ws_emit_helper (lowering, ".no-boolean", &value);
  if (rule.coercion == WS_TO_WORD && types_of (lowering, value) & WS_MAY_BE_TEXT)
    return emit_coerce (lowering, WS_TO_WORD, types_of (lowering, value), value, value);
  if (rule.coercion == WS_NO_COERCION || rule.coercion == WS_TO_WORD ||
      (types_of (lowering, value) & ~WS_MAY_BE_NUMBER) == 0)
    return value;
  return emit_coerce (lowering, rule.coercion, WS_MAY_BE_NUMBER, value, value);
}

static gboolean
is_empty_text (const WsLowering *lowering, guint value)
{
  const WsInstruction *instruction = ws_code_at (lowering->code, value);

  return instruction->opcode == WS_CODE_CONSTANT && instruction->constant == WS_TEXT;
}

guint
ws_emit_comparable (WsLowering *lowering, int coercion, guint value, guint other)
{
  /* Beside a number or a boolean, one text is as good as another. */
  if (!(types_of (lowering, value) & WS_MAY_BE_TEXT) ||
      !(types_of (lowering, other) & (WS_MAY_BE_TEXT | WS_MAY_BE_BLANK)))
    return value;

  /* Empty text has one id, so A2="" folds nothing. */
  if (coercion == WS_TO_FOLDED && is_empty_text (lowering, other))
    return value;
  return emit_coerce (lowering, coercion, types_of (lowering, value), value, other);
}

static WsTypes
result_types (const WsLowering *lowering, const WsFunction *function, const WsOperand *operands,
              guint n_operands)
{
  WsTypes types = WS_MAY_BE_NUMBER;

  switch (function->signature[0]) {
  case 'n':
    return WS_MAY_BE_NUMBER;
  case 'b':
    return WS_MAY_BE_BOOLEAN;
  case 't':
    return WS_MAY_BE_TEXT;
  case 'v':
    for (guint i = 0; i < n_operands; i++)
      types |= types_of (lowering, operands[i].value);
    return types;
  default:
    return WS_MAY_BE_ANYTHING;
  }
}

static guint
emit_function (WsLowering *lowering, WsOpcode opcode, const WsFunction *function,
               const WsOperand *operands, guint n_operands)
{
  WsInstruction call = {
    .opcode = opcode,
    .types = result_types (lowering, function, operands, n_operands),
    .function = function,
  };
  guint value = ws_code_emit (lowering->code, call, operands, n_operands);
  WsStepKind kind = ws_call_get_step_kind (lowering, ws_code_at (lowering->code, value));

  lowering->code->is_volatile |= function->is_volatile;
  lowering->code->kind = MAX (lowering->code->kind, kind);
  return value;
}

guint
ws_emit_host_call (WsLowering *lowering, const WsFunction *function, const WsOperand *operands,
                   guint n_operands)
{
  return emit_function (lowering, WS_CODE_CALL, function, operands, n_operands);
}

/* It counts as varying, as the host could not supply anything that is made of it. */
guint
ws_emit_grouped (WsLowering *lowering, const WsFunction *function, const WsOperand *operands,
                 guint n_operands)
{
  WsInstruction call = {
    .opcode = WS_CODE_GROUPED,
    .types = result_types (lowering, function, operands, n_operands),
    .varies = TRUE,
    .function = function,
  };

  lowering->code->kind =
      MAX (lowering->code->kind, function->work == WS_WORK_LOOKUP ? WS_STEP_LOOKUP : WS_STEP_GROUP);
  return ws_code_emit (lowering->code, call, operands, n_operands);
}

static gboolean
is_square (const WsCode *code, const WsFunction *function, const WsOperand *operands)
{
  return function->operation == WS_DO_POWER &&
         ws_code_at (code, operands[1].value)->opcode == WS_CODE_CONSTANT &&
         ws_code_at (code, operands[1].value)->constant == ws_number (2);
}

guint
ws_emit_call (WsLowering *lowering, const WsFunction *function, const WsOperand *operands,
              guint n_operands)
{
  if (function->form == WS_FORM_HOST)
    return ws_emit_host_call (lowering, function, operands, n_operands);
  if (function->form == WS_FORM_AGGREGATE)
    return emit_function (lowering, WS_CODE_AGGREGATE, function, operands, n_operands);

  /* So that FALSE() and -1 serve where a kernel's shape needs a constant. */
  if (function->operation == WS_DO_NEGATE &&
      ws_code_at (lowering->code, operands[0].value)->opcode == WS_CODE_CONSTANT)
    return ws_emit_constant (
        lowering, function->scalar (&ws_code_at (lowering->code, operands[0].value)->constant));
  /* The same bits, at a twentieth of the cost. */
  if (lowering->code->is_for_host && is_square (lowering->code, function, operands))
    return ws_emit_helper (lowering, "*", (guint[]){ operands[0].value, operands[0].value });
  if (n_operands == 0)
    return ws_emit_constant (lowering, function->scalar (NULL));
  return emit_function (lowering, WS_CODE_KERNEL, function, operands, n_operands);
}

guint
ws_emit_kernel (WsLowering *lowering, const WsFunction *function, const guint *values)
{
  WsOperand operands[WS_MAX_KERNEL_ARGUMENTS];

  for (guint i = 0; i < function->info.max_arguments; i++)
    operands[i] = ws_value_operand (values[i]);
  return ws_emit_call (lowering, function, operands, function->info.max_arguments);
}

guint
ws_emit_helper (WsLowering *lowering, const char *name, const guint *values)
{
  return ws_emit_kernel (lowering, ws_function_find (name), values);
}

guint
ws_emit_row (WsLowering *lowering, WsCoordinate row)
{
  WsInstruction number = {
    .opcode = WS_CODE_ROW, .types = WS_MAY_BE_NUMBER, .varies = !row.absolute, .row = row
  };

  return ws_code_emit (lowering->code, number, NULL, 0);
}

guint
ws_emit_filter (WsLowering *lowering, const WsRange *tested, guint cell, guint criterion,
                guint value)
{
  const WsOperand operands[] = { ws_value_operand (cell), ws_value_operand (criterion),
                                 ws_value_operand (value) };
  WsInstruction filter = { .opcode = WS_CODE_FILTER,
                           .types = WS_MAY_BE_ANYTHING,
                           .column = tested->first_column,
                           .coercion = ws_range_width (tested) };

  return ws_code_emit (lowering->code, filter, operands, G_N_ELEMENTS (operands));
}
