/* How an index answers a query, as one row and a block of rows both see it; see query.c. */

#pragma once

#include "functions/query.h"

typedef enum {
  WS_ROLE_NONE,
  WS_ROLE_FILTER,
  WS_ROLE_KEY,
  WS_ROLE_FIRST,
  WS_ROLE_SECOND,
} WsQueryRole;

/* What an axis can serve, with the one that mostly keeps the fewest rows first. */
typedef enum {
  WS_SHAPE_BOUND,
  WS_SHAPE_PREFIX,
  WS_SHAPE_UNEQUAL,
  WS_SHAPE_OTHER,
} WsQueryShape;

#define WS_NO_PAIR G_MAXSIZE

typedef struct {
  const WsQuery *query;
  WsTexts *texts;
  guint8 roles[WS_MAX_TERMS], shapes[WS_MAX_TERMS];
  gboolean ranges_move;
  gboolean has_tests; /* the index may find too many */
  gsize axes[2];      /* the first pair on each */
  guint n_on_first;

  WsTerm terms[WS_MAX_TERMS + 1];
  WsValue keys[WS_MAX_TERMS];
  guint n_terms, n_keys;
  const WsIndex *index;
} WsQueryPlan;

void ws_query_plan_init (WsQueryPlan *plan, const WsQuery *query);
gboolean ws_query_plan_find_index (WsQueryPlan *plan, gboolean slides, gboolean required);

/* Of the members that `found` and the `places` on any second axis leave. It may narrow `found`. */
WsValue ws_query_plan_total (const WsQueryPlan *plan, WsMembers found[2], WsMembers places);

/* query-search.c. The second is for an index whose keys are the ranges that patterns test. */
WsValue ws_query_search (const WsQuery *query);
WsValue ws_query_plan_search_groups (const WsQueryPlan *plan);
WsValue ws_query_plan_visit (const WsQueryPlan *plan, const WsMembers found[2], WsMembers places);
WsValue ws_query_finish_count (const WsQuery *query, gint64 count);

static inline gboolean
ws_query_plan_has (const WsQueryPlan *plan, int axis, WsQueryShape shape)
{
  return plan->axes[axis] != WS_NO_PAIR && plan->shapes[plan->axes[axis]] == shape;
}
