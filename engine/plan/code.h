/* Formulas lowered to a list of instructions, each of which makes one value for a row from earlier
 * ones. The host interprets it over blocks of rows, and the generator prints it as OpenCL C. */

#pragma once

#include "plan/expr.h"
#include "plan/report.h"

typedef struct WsCode WsCode;

typedef enum {
  WS_OPERAND_VALUE,   /* an earlier instruction's */
  WS_OPERAND_OMITTED, /* likewise, standing for an empty argument */
  WS_OPERAND_RANGE,   /* for a host function */
  WS_OPERAND_SOURCE,  /* for an aggregate: the result of `element` in each row of the range */
} WsOperandKind;

typedef struct {
  WsOperandKind kind;
  guint value;
  WsRange range;
  WsCode *element;
  gboolean counts_blanks; /* the element of blank cells may not be blank */
} WsOperand;

typedef enum {
  WS_CODE_CONSTANT,
  WS_CODE_LOAD,
  WS_CODE_GIVEN,  /* by whoever runs the code; `column` tells them apart */
  WS_CODE_COERCE, /* WS_TO_RANKED also gets the value that its result is compared with */
  WS_CODE_ROW,    /* the number of `row` */
  WS_CODE_FILTER, /* a cell, a criterion that does not vary, and a value; blank unless they match */
  WS_CODE_KERNEL,
  WS_CODE_AGGREGATE, /* a summary of pairs takes its plain values two at a time */
  WS_CODE_CALL,      /* of a function's `host` entry */
  WS_CODE_GROUPED,   /* see plan/grouped.h */
} WsOpcode;

typedef struct {
  WsOpcode opcode;
  WsTypes types;
  gboolean varies; /* else it is computed once for all rows */
  guint first_operand, n_operands;

  WsValue constant;
  int column;
  WsCoordinate row;
  int coercion;
  const WsFunction *function;

  /* A call of the evaluator, for that expression of a formula bound in `column` and `row`. The
   * graph keeps the formula alive. If it has operands, its result varies with nothing else. */
  const WsFormula *formula;
  guint expr;
  guint given_argument; /* 1 more than that of a search which is its one operand; or 0 */
} WsInstruction;

typedef struct {
  int column;
  guint value;
} WsStore;

typedef struct {
  WsRange range;
  gboolean is_load;    /* so a run fused before this one can hand the value over */
  const WsArea *areas; /* the part that each row of the run reads, or NULL */
} WsRead;

struct WsCode {
  GArray *instructions, *operands, *stores, *reads;
  WsStepKind kind;
  gboolean is_for_host; /* so its shape may depend on its numbers, unlike a kernel's */
  gboolean may_group;   /* it is for a device, and for enough rows to build an index */
  gboolean is_volatile; /* every recalculation computes it again */
  gboolean is_dynamic;  /* see plan/dynamic.h */
};

WsCode *ws_code_new (void);
WsCode *ws_code_ref (WsCode *code);
void ws_code_unref (WsCode *code);

/* Empties code that nobody else holds, and keeps its memory. */
void ws_code_reset (WsCode *code);

/* A filter's `column` and `coercion` are the first column and the width of the range that its cell
 * is from, so its code outlasts a change of their formats. */
static inline guint
ws_filter_find_notation (const WsInstruction *filter, const WsCells *cells)
{
  return ws_cells_find_notation (cells, filter->column, filter->column + filter->coercion);
}

/* Appends an instruction, or finds an equal one. It takes the operands' elements. */
guint ws_code_emit (WsCode *code, WsInstruction instruction, const WsOperand *operands,
                    guint n_operands);

/* For elements. Those with the same instructions may still differ in their results. */
guint ws_code_hash (const WsCode *code);
gboolean ws_code_equal (const WsCode *a, const WsCode *b);

static inline const WsInstruction *
ws_code_at (const WsCode *code, guint value)
{
  return &g_array_index (code->instructions, WsInstruction, value);
}

static inline const WsOperand *
ws_code_operands (const WsCode *code, const WsInstruction *instruction)
{
  return &g_array_index (code->operands, WsOperand, instruction->first_operand);
}

static inline gboolean
ws_operand_is_value (const WsOperand *operand)
{
  return operand->kind <= WS_OPERAND_OMITTED;
}

/* One of the results of an element's code. Past the last, it is that. */
static inline guint
ws_code_get_result (const WsCode *element, guint which)
{
  return g_array_index (element->stores, WsStore, MIN (which, element->stores->len - 1)).value;
}

static inline gboolean
ws_instruction_does (const WsInstruction *instruction, WsOperation operation)
{
  return instruction->function != NULL && instruction->function->operation == operation;
}

/* The row from which a source, as `rows` read it, adds nothing, in a sheet of `n_rows`. */
static inline WsRow
ws_source_get_end (const WsOperand *source, WsRows rows, WsRow n_rows)
{
  return source->counts_blanks ? MAX (ws_range_reach (&source->range, rows).end, n_rows) : n_rows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsCode, ws_code_unref)
