/* Lookups and conditional totals for a block of rows at once, as a kernel does them. */

#pragma once

#include "host/frame.h"

/* Builds on all cores the indexes that the code's rows will search. */
void ws_host_prepare_lookups (WsHost *host, WsCode *code, WsRows rows);

/* One of those, or that of a conditional total's groups; NULL if memory is short. */
const WsIndex *ws_host_require_index (WsHost *host, WsCode *code, const WsLookup *lookup,
                                      WsRows rows);

/* Answers the call `index` for `rows`, with WS_NEEDS_HOST where the function itself has to. Fails
 * if it has to for all of them. */
gboolean ws_frame_lookup (const WsFrame *frame, guint index, WsCall *call, WsRows rows,
                          WsValue *out);

/* For a join that ws_code_find_bare_test() finds: its operands, or WS_NEEDS_HOST for those that
 * need their text. */
void ws_pass_operands (WsTexts *texts, int test, const WsValue *values, int count, WsValue *out);
