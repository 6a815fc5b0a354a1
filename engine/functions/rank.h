/* RANK and its family. */

#pragma once

#include "functions/query.h"

/* RANK.AVG's variant. */
#define WS_AVERAGE_TIES 1

WsValue ws_rank (WsCall *call);

/* See ws_query_answer_rows(). The call's arguments are those of any row. */
gboolean ws_rank_answer_rows (WsCall *call, const WsCallRows *rows, WsValue *out);
