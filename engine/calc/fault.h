/* Finds the part of one cell's formula that gives its error, from a trace of the evaluator. */

#pragma once

#include <gio/gio.h>

#include "calc/results.h"
#include "functions/properties.h"
#include "store/place.h"
#include "formula/formula.h"

typedef struct {
  WsFaultKind kind;
  const WsNode *node; /* the name or call at fault, in the formula */
  WsPlace source;     /* of WS_FAULT_CELL */

  /* The operand at fault: its cells, or an empty area; and its value if it has just one. */
  WsArea operand;
  gboolean has_value;
  WsValue value;

  WsArea searched; /* by WS_FAULT_NO_MATCH, or an empty area */
} WsFault;

/* `results` have every row, and the cell holds an error and `formula`. */
WsFault ws_fault_find (const WsResults *results, const WsFormula *formula, WsPlace place,
                       GCancellable *cancellable);
