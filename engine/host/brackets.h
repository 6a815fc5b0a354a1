/* A lookup in a table that stays put only compares the wanted number with the table's. So all the
 * numbers between two neighbours, a bracket, have one result, whatever the modes and the table's
 * order. The function itself gives that for the first of them. One thread uses these. */

#pragma once

#include "plan/code.h"
#include "plan/expr.h"

/* The most numbers in a table. */
#define WS_MAX_BRACKETS 16384

typedef struct WsBrackets WsBrackets;

/* Whether it is a lookup in which only the wanted value varies: as an instruction, or as what the
 * evaluator takes, with a small table. */
gboolean ws_call_has_brackets (const WsCode *code, const WsInstruction *call);
gboolean ws_expr_has_brackets (const WsInstruction *evaluation, const WsExpr *root);

/* NULL if the table has no numbers, or too many for `n_rows` that ask. */
WsBrackets *ws_brackets_new (const WsCells *cells, const WsFunction *function,
                             const WsArgument *table, WsRow n_rows);
void ws_brackets_free (WsBrackets *self);

/* For at most a block. Returns how many it left as WS_NEEDS_HOST. */
int ws_brackets_recall (WsBrackets *self, const WsValue *wanted, int count, WsValue *out);

/* Takes all the results of those rows. */
void ws_brackets_learn (WsBrackets *self, const WsValue *results, int count);
