/* What the files that lower formulas share. */

#pragma once

#include "plan/lower.h"
#include "plan/outline.h"

typedef struct {
  WsCode *code;
  int column;
  const WsCells *cells;
  int n_outer_lanes; /* how many times what is being lowered will be; 0 for once */
  guint32 n_draws;   /* random numbers so far in this formula */
  const WsOutline *outline;
  guint *bound; /* by node: the value that LET has named */
} WsLowering;

/* lower.c */
guint ws_lower_value (WsLowering *lowering, const WsNode *node);

/* lower-array.c: a subtree for the evaluator, and the marker of spilled cells. */
guint ws_lower_handed (WsLowering *lowering, const WsNode *root);
guint ws_lower_spilled (WsLowering *lowering, const WsNode *marker);

/* lower-call.c */
guint ws_lower_call (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
                     guint n_arguments);

/* lower-ranges.c: lowers an aggregate, or one of COUNTIF's family, to summaries of its ranges, also
 * where its arguments compute with them cell by cell. It emits nothing if it returns FALSE. */
gboolean ws_lower_over_ranges (WsLowering *lowering, const WsNode *call, guint *value);
gboolean ws_lower_summary (WsLowering *lowering, const WsFunction *function,
                           WsNode *const *arguments, guint n_arguments, guint *value);

/* lower-special.c: lowers the call if the function is one that becomes other kernels. */
gboolean ws_lower_special (WsLowering *lowering, const WsFunction *function,
                           WsNode *const *arguments, guint n_arguments, guint *value);

/* emit.c: each returns the value's index in the code. */
guint ws_emit_constant (WsLowering *lowering, WsValue value);
guint ws_emit_load (WsLowering *lowering, int column, WsCoordinate row);

/* By a signature's letter. */
guint ws_emit_coercion (WsLowering *lowering, char letter, guint value);

/* Text in a form that can be compared with `other`, under WS_TO_FOLDED or WS_TO_RANKED. */
guint ws_emit_comparable (WsLowering *lowering, int coercion, guint value, guint other);
guint ws_emit_call (WsLowering *lowering, const WsFunction *function, const WsOperand *operands,
                    guint n_operands);

/* Through its `host` entry, whatever its form. */
guint ws_emit_host_call (WsLowering *lowering, const WsFunction *function,
                         const WsOperand *operands, guint n_operands);
guint ws_emit_row (WsLowering *lowering, WsCoordinate row);
guint ws_emit_filter (WsLowering *lowering, guint cell, guint criterion, guint value);

/* A kernel by name, of coerced values; and one of a single value. */
guint ws_emit_named (WsLowering *lowering, const char *name, const guint *values);
guint ws_emit_helper (WsLowering *lowering, const char *name, guint value);
void ws_emit_read (WsLowering *lowering, const WsRange *range);

/* range.c: whether the node is a range that is known before anything is calculated. An
 * intersection of nothing has no columns. */
gboolean ws_resolve_range (const WsLowering *lowering, const WsNode *node, WsRange *range);

/* Gives `range` the size of `model`, keeping its first corner. */
void ws_range_resize_like (WsRange *range, const WsRange *model);

/* step-kind.c */
WsStepKind ws_call_get_step_kind (const WsLowering *lowering, const WsInstruction *call);

static inline WsOperand
ws_value_operand (guint value)
{
  return (WsOperand){ .kind = WS_OPERAND_VALUE, .value = value };
}

/* NULL for a node that lowering has made itself. */
static inline const WsTraits *
ws_lowering_get_traits (const WsLowering *lowering, const WsNode *node)
{
  const WsOutline *outline = lowering->outline;

  return (guintptr) node - (guintptr) outline->nodes < outline->n_nodes * sizeof (WsNode)
             ? ws_traits_of (outline, node)
             : NULL;
}

/* NULL unless the node calls a known function. Unlike its traits, this serves for a lane's copy. */
static inline const WsFunction *
ws_node_find_function (const WsNode *node)
{
  return node->kind == WS_NODE_CALL ? ws_function_find (node->text) : NULL;
}

static inline const WsNode *
ws_node_ungroup (const WsNode *node)
{
  while (node->kind == WS_NODE_GROUP)
    node = node->children[0];
  return node;
}
