/* The instruction that calls a host function. */

#pragma once

#include "host/frame.h"

/* Computes instruction `index`, a WS_CODE_CALL, for `rows` into `out`. */
void ws_frame_call (WsFrame *frame, guint index, WsRows rows, WsValue *out);

void ws_caller_free (WsCaller *caller);
