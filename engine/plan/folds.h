/* Long rows of like terms, as in SUM(A2:GZ2) or A2+B2+C2, which a kernel computes in a loop so that
 * its text does not grow with them. Like terms differ only in their columns, rows and constants. */

#pragma once

#include "plan/offload.h"

#define WS_MAX_TERM_SIZE 32

/* What one or two values are computed from, in order. It has no totals or calls of the host: a term
 * reads their values from outside. */
typedef struct {
  guint members[WS_MAX_TERM_SIZE], n_members;
  guint inputs[WS_MAX_TERM_SIZE], n_inputs;
} WsFoldTerm;

/* Fails if it is too large, or an operand is no value. */
gboolean ws_fold_term_init (WsFoldTerm *term, const WsCode *code, const WsOperand *values,
                            guint n_values);

/* How many operands make one term of an aggregate. */
guint ws_aggregate_get_term_width (const WsInstruction *aggregate);

/* The number of like terms from that operand on; 0 if they are not worth a loop. */
guint ws_aggregate_count_fold (const WsCode *code, const WsInstruction *aggregate, guint operand);

/* The instructions, up to `last`, that each apply one function to the previous one's value and a
 * like term; NULL if they are not worth a loop. */
GArray *ws_chain_find (const WsCode *code, guint last);

/* Makes unused what only loops need. Returns about how many lines the kernel then has. */
guint ws_code_fold (const WsCode *code, guint8 *roles, WsTexts *texts);
