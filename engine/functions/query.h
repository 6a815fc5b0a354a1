/* What one row of COUNTIF or its family asks, and how an index answers that. */

#pragma once

#include "functions/criterion.h"
#include "functions/index.h"

typedef struct {
  WsCall *call;
  const WsArgument *pairs; /* a range, then its criterion */
  gsize n_pairs;
  WsCriterion criteria[WS_MAX_TERMS];
  const WsArgument *values; /* NULL to count */
  const WsFunction *aggregate;
  WsRow row;    /* whose cells may well be the operands, which spares a search */
  WsRow height; /* past these two, every range is blank */
  int width;
} WsQuery;

WsValue ws_query_answer (const WsQuery *query);

/* Up to WS_MAX_SOUGHT rows of one call. */
typedef struct {
  WsRows rows;
  const WsValue *const *values; /* by argument, for those that vary and are no range */

  /* The rows of the first criterion's range; NULL if it is fixed. All the ranges move with it. */
  const WsRows *areas;
  gboolean slides; /* its start moves */
} WsCallRows;

/* Answers many rows whose criteria are keys, and bounds or "<>" on up to two columns. The query's
 * own are a model of those. It leaves WS_NEEDS_HOST in other rows, and fails if that would be all
 * of them. */
gboolean ws_query_answer_rows (const WsQuery *model, const WsCallRows *rows, WsValue *out);

/* Likewise for a call of COUNTIF or its family. Its arguments are those of any row. */
gboolean ws_conditional_answer_rows (WsCall *call, const WsCallRows *rows, WsValue *out);
