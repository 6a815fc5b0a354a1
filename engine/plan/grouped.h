/* Calls that a kernel answers from an index of one array, which the device builds: masked totals,
 * selections and searches (see plan/masks.h), and ranks and selections of a range that stays put.
 * The host has ways of its own for these, so only a device's code has WS_CODE_GROUPED. */

#pragma once

#include "plan/code.h"

typedef enum {
  WS_GROUPED_TOTAL,
  WS_GROUPED_SELECTION, /* an argument may follow */
  WS_GROUPED_RANK,      /* the number follows, and perhaps whether they ascend */
  WS_GROUPED_FIRST,     /* TRUE; a range of results may follow, and the result for none */
} WsGroupedUse;

/* The results of the source's element. */
enum {
  WS_GROUPED_CELL,    /* of the array, in a row whose keys are the sought ones */
  WS_GROUPED_OUTSIDE, /* in any other */
  WS_GROUPED_KEYS,
};

/* The instruction's operands, in their order. */
typedef struct {
  WsGroupedUse use;
  const WsOperand *source, *sought, *arguments;
  guint n_keys, n_arguments;
} WsGrouped;

static inline WsGroupedUse
ws_function_get_grouped_use (const WsFunction *function)
{
  if (function->form == WS_FORM_AGGREGATE)
    return WS_GROUPED_TOTAL;
  if (function->operation == WS_DO_SELECT)
    return WS_GROUPED_SELECTION;
  return function->operation == WS_DO_RANK ? WS_GROUPED_RANK : WS_GROUPED_FIRST;
}

static inline WsGrouped
ws_grouped_describe (const WsCode *code, const WsInstruction *instruction)
{
  const WsOperand *source = ws_code_operands (code, instruction);
  guint n_keys = source->element->stores->len - WS_GROUPED_KEYS;

  return (WsGrouped){ ws_function_get_grouped_use (instruction->function),
                      source,
                      source + 1,
                      source + 1 + n_keys,
                      n_keys,
                      instruction->n_operands - 1 - n_keys };
}
