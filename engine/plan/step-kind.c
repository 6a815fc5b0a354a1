/* The name of the step that a call needs, as far as the formula tells. */

#include <string.h>

#include "plan/lowering.h"

typedef enum {
  SHAPE_PLAIN,
  SHAPE_ORDERING,  /* ">"&A2 */
  SHAPE_UNINDEXED, /* "<>"&A2, A2&"*" */
} Shape;

static WsStepKind
kind_of_range (const WsRange *range)
{
  if (ws_range_is_fixed (range))
    return WS_STEP_REDUCE;
  return range->rows[0].absolute || range->rows[1].absolute ? WS_STEP_SCAN : WS_STEP_WINDOW;
}

/* Of a criterion or a wanted value, by the constant text that it is joined from. */
static Shape
shape_of (const WsLowering *lowering, guint value, gboolean starts_text)
{
  const WsInstruction *instruction = ws_code_at (lowering->code, value);
  Shape shape = SHAPE_PLAIN;

  if (instruction->opcode == WS_CODE_CONSTANT) {
    const char *text = ws_texts_get (lowering->cells->texts, instruction->constant).bytes;

    if (strpbrk (text, "*?") != NULL || (starts_text && g_str_has_prefix (text, "<>")))
      return SHAPE_UNINDEXED;
    return starts_text && (text[0] == '<' || text[0] == '>') ? SHAPE_ORDERING : SHAPE_PLAIN;
  }
  if (!ws_instruction_does (instruction, WS_DO_JOIN))
    return SHAPE_PLAIN;
  for (guint i = 0; i < instruction->n_operands; i++) {
    Shape part = shape_of (lowering, ws_code_operands (lowering->code, instruction)[i].value,
                           starts_text && i == 0);

    shape = MAX (shape, part);
  }
  return shape;
}

static WsStepKind
kind_of_search (const WsLowering *lowering, const WsInstruction *call)
{
  const WsOperand *operands = ws_code_operands (lowering->code, call);
  gboolean is_group = call->function->work == WS_WORK_GROUP, ranges_move = FALSE;
  WsStepKind kind = is_group ? WS_STEP_GROUP : WS_STEP_LOOKUP;
  guint n_orderings = call->function->operation == WS_DO_RANK;

  for (guint i = 0; i < call->n_operands; i++) {
    if (!ws_operand_is_value (&operands[i])) {
      ranges_move |=
          !ws_range_is_fixed (&operands[i].range) && !ws_range_is_one_row (&operands[i].range);
      if (is_group && kind_of_range (&operands[i].range) == WS_STEP_SCAN)
        kind = WS_STEP_SCAN;
    } else if (ws_code_at (lowering->code, operands[i].value)->varies && (is_group || i == 0)) {
      Shape shape = shape_of (lowering, operands[i].value, is_group);

      if (shape == SHAPE_UNINDEXED)
        return WS_STEP_SEARCH;
      n_orderings += shape == SHAPE_ORDERING;
    }
  }
  return n_orderings > (ranges_move ? 0 : 1) ? WS_STEP_SEARCH : kind;
}

WsStepKind
ws_call_get_step_kind (const WsLowering *lowering, const WsInstruction *call)
{
  const WsOperand *operands = ws_code_operands (lowering->code, call);
  WsStepKind kind = WS_STEP_MAP;

  if (call->opcode == WS_CODE_CALL && (call->function->form == WS_FORM_AGGREGATE ||
                                       (call->function->work == WS_WORK_GROUP && !call->varies)))
    return call->varies ? WS_STEP_SEARCH : WS_STEP_REDUCE;
  if (call->opcode == WS_CODE_CALL && call->function->work != WS_WORK_LISTS)
    return call->function->work == WS_WORK_TEXT ? WS_STEP_TEXT : kind_of_search (lowering, call);
  for (guint i = 0; i < call->n_operands; i++) {
    if (operands[i].kind == WS_OPERAND_SOURCE)
      kind = MAX (kind, kind_of_range (&operands[i].range));
  }
  return kind;
}
