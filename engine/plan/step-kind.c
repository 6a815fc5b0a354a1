/* The name of the step that a call needs, as far as the formula tells. */

#include <string.h>

#include "plan/lowering.h"

typedef enum {
  SHAPE_PLAIN,
  SHAPE_ORDERING,  /* ">"&A2 */
  SHAPE_OWN_AXIS,  /* "<>"&A2, A2&"*" */
  SHAPE_UNINDEXED, /* "*"&A2, or both of those */
} Shape;

static WsStepKind
kind_of_range (const WsRange *range)
{
  if (ws_range_is_fixed (range))
    return WS_STEP_REDUCE;
  return range->rows[0].absolute || range->rows[1].absolute ? WS_STEP_SCAN : WS_STEP_WINDOW;
}

static Shape
shape_of_text (const char *text, gboolean starts, gboolean ends)
{
  const char *wildcard = strpbrk (text, "*?");
  gboolean has_test = starts && (text[0] == '<' || text[0] == '>');

  if (wildcard != NULL)
    return ends && !has_test && g_str_equal (wildcard, "*") ? SHAPE_OWN_AXIS : SHAPE_UNINDEXED;
  if (!has_test)
    return SHAPE_PLAIN;
  return text[1] == '>' ? SHAPE_OWN_AXIS : SHAPE_ORDERING;
}

/* By the constant text that it is joined from, which may start or end a criterion. */
static Shape
shape_of (const WsLowering *lowering, guint value, gboolean starts, gboolean ends)
{
  const WsInstruction *instruction = ws_code_at (lowering->code, value);
  Shape shape = SHAPE_PLAIN;

  if (instruction->opcode == WS_CODE_CONSTANT)
    return shape_of_text (ws_texts_get (lowering->cells->texts, instruction->constant).bytes,
                          starts, ends);
  if (!ws_instruction_does (instruction, WS_DO_JOIN))
    return SHAPE_PLAIN;
  for (guint i = 0; i < instruction->n_operands; i++) {
    Shape part = shape_of (lowering, ws_code_operands (lowering->code, instruction)[i].value,
                           starts && i == 0, ends && i + 1 == instruction->n_operands);

    shape = shape == SHAPE_OWN_AXIS && part == shape ? SHAPE_UNINDEXED : MAX (shape, part);
  }
  return shape;
}

/* Of a criterion or a wanted value; anything else is plain. */
static Shape
shape_of_operand (const WsLowering *lowering, const WsInstruction *call, guint index)
{
  const WsOperand *operand = &ws_code_operands (lowering->code, call)[index];
  gboolean is_group = call->function->work == WS_WORK_GROUP;

  return ws_operand_is_value (operand) && ws_code_at (lowering->code, operand->value)->varies &&
                 (is_group || index == 0)
             ? shape_of (lowering, operand->value, is_group, is_group)
             : SHAPE_PLAIN;
}

/* Bounds on one range share an axis. */
static gboolean
follows_bound (const WsLowering *lowering, const WsInstruction *call, guint index)
{
  const WsOperand *operands = ws_code_operands (lowering->code, call);

  for (guint i = 1; i < index; i++) {
    if (shape_of_operand (lowering, call, i) == SHAPE_ORDERING &&
        memcmp (&operands[i - 1].range, &operands[index - 1].range, sizeof (WsRange)) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Criteria have two axes, of which ranges that move take one; see functions/query.c. A sum over
 * those has to add in the order of its rows, though, so its values decide whether the other serves.
 */
static WsStepKind
kind_of_search (const WsLowering *lowering, const WsInstruction *call)
{
  const WsOperand *operands = ws_code_operands (lowering->code, call);
  gboolean is_group = call->function->work == WS_WORK_GROUP, ranges_move = FALSE;
  WsStepKind kind = is_group ? WS_STEP_GROUP : WS_STEP_LOOKUP;
  guint n_axes = call->function->operation == WS_DO_RANK;
  gboolean is_wide = is_group || n_axes > 0;
  const char *aggregate = call->function->aggregate_name;
  gboolean adds = aggregate != NULL && ws_function_find (aggregate)->summary == WS_SUMMARY_SUM;

  for (guint i = 0; i < call->n_operands; i++) {
    Shape shape = shape_of_operand (lowering, call, i);

    if (shape == SHAPE_UNINDEXED)
      return WS_STEP_SEARCH;
    n_axes +=
        shape == SHAPE_OWN_AXIS || (shape == SHAPE_ORDERING && !follows_bound (lowering, call, i));
    if (ws_operand_is_value (&operands[i]))
      continue;
    ranges_move |=
        !ws_range_is_fixed (&operands[i].range) && !ws_range_is_one_row (&operands[i].range);
    if (is_group && kind_of_range (&operands[i].range) == WS_STEP_SCAN)
      kind = WS_STEP_SCAN;
  }
  return n_axes + ranges_move > (is_wide && !(adds && ranges_move) ? 2U : 1U) ? WS_STEP_SEARCH
                                                                              : kind;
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
