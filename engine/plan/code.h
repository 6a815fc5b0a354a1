/* Formulas lowered to a list of instructions, each of which makes one value for a row from earlier
 * ones. The host interprets it over blocks of rows, and the generator prints it as OpenCL C. */

#pragma once

#include "formula/formula.h"
#include "functions/function.h"
#include "plan/report.h"

/* A range as one column's run sees it: only its rows can move. */
typedef struct {
  int first_column, end_column;
  WsCoordinate rows[2];
} WsRange;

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
  WS_CODE_COERCE, /* WS_TO_RANKED also gets the value that its result is compared with */
  WS_CODE_ROW,    /* the number of `row` */
  WS_CODE_FILTER, /* a cell, a criterion that does not vary, and a value; blank unless they match */
  WS_CODE_KERNEL,
  WS_CODE_AGGREGATE, /* a summary of pairs takes its plain values two at a time */
  WS_CODE_CALL,      /* of a function's `host` entry */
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

  /* A call of the evaluator, for that part of a formula in `column`. Without a formula, the node is
   * the marker of spilled cells. The graph keeps both alive. */
  const WsFormula *formula;
  const WsNode *node;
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
  gboolean is_for_host;          /* so its shape may depend on its numbers, unlike a kernel's */
  gboolean is_volatile;          /* every recalculation computes it again */
  gboolean has_sites, may_spill; /* see plan/dynamic.h */
};

WsCode *ws_code_new (void);
WsCode *ws_code_ref (WsCode *code);
void ws_code_unref (WsCode *code);

/* Empties code that nobody else holds, and keeps its memory. */
void ws_code_reset (WsCode *code);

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

/* The first or second result of an element's code; the same, unless it makes pairs. */
static inline guint
ws_code_get_result (const WsCode *element, guint which)
{
  return g_array_index (element->stores, WsStore, MIN (which, element->stores->len - 1)).value;
}

static inline int
ws_range_width (const WsRange *range)
{
  return range->end_column - range->first_column;
}

static inline gboolean
ws_range_is_fixed (const WsRange *range)
{
  return range->rows[0].absolute && range->rows[1].absolute;
}

static inline gboolean
ws_range_is_one_row (const WsRange *range)
{
  return range->rows[0].absolute == range->rows[1].absolute &&
         range->rows[0].index == range->rows[1].index;
}

static inline gboolean
ws_range_is_one_cell (const WsRange *range)
{
  return ws_range_width (range) == 1 && ws_range_is_one_row (range);
}

/* Whether the two are of one size in every row of a run. */
static inline gboolean
ws_ranges_have_one_shape (const WsRange *a, const WsRange *b)
{
  return ws_range_width (a) == ws_range_width (b) && a->rows[0].absolute == b->rows[0].absolute &&
         a->rows[1].absolute == b->rows[1].absolute &&
         a->rows[1].index - a->rows[0].index == b->rows[1].index - b->rows[0].index;
}

/* All the rows that the range reaches from `rows`. */
static inline WsRows
ws_range_reach (const WsRange *range, WsRows rows)
{
  return (WsRows){ MIN (ws_coordinate_at (range->rows[0], rows.first),
                        ws_coordinate_at (range->rows[1], rows.first)),
                   MAX (ws_coordinate_at (range->rows[0], rows.end - 1),
                        ws_coordinate_at (range->rows[1], rows.end - 1)) +
                       1 };
}

/* The row from which a source, as `rows` read it, adds nothing, in a sheet of `n_rows`. */
static inline WsRow
ws_source_get_end (const WsOperand *source, WsRows rows, WsRow n_rows)
{
  return source->counts_blanks ? MAX (ws_range_reach (&source->range, rows).end, n_rows) : n_rows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsCode, ws_code_unref)
