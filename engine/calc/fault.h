/* Finds the part of one cell's formula that gives its error, by working through the formula again
 * with the values of its cells. Only single numbers are worked out: for the rest, a function is
 * blamed if it is the only one there that is known to give that error. */

#pragma once

#include "calc/results.h"
#include "store/place.h"

typedef enum {
  WS_FAULT_UNKNOWN,
  WS_FAULT_CELL,      /* `source` has the error already */
  WS_FAULT_WRITTEN,   /* the formula spells the error out */
  WS_FAULT_NAME,      /* `node` names nothing */
  WS_FAULT_TEXT,      /* `operand` is text, where a number is needed */
  WS_FAULT_DIVISOR,   /* `operand` is zero */
  WS_FAULT_ARGUMENTS, /* `function` refuses its numbers; `operand` is the first */
  WS_FAULT_NO_MATCH,  /* `operand` is not in the second argument of `node` */
  WS_FAULT_NO_NUMBERS,
  WS_FAULT_UNREADABLE, /* `function` cannot make a number of `operand` */
  WS_FAULT_OUTSIDE,    /* `function` reaches past its range */
  WS_FAULT_FUNCTION,
} WsFaultKind;

typedef struct {
  WsFaultKind kind;
  const WsNode *node, *operand;
  const char *function;
  WsPlace source;

  /* Of the operand, if it is known. */
  gboolean has_value;
  WsValue value;
  WsText text;
} WsFault;

/* `results` have every row, and the cell holds an error and `formula`. */
WsFault ws_fault_find (const WsResults *results, const WsFormula *formula, WsPlace place);
