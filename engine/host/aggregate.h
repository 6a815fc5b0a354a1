/* The instruction that merges ranges and values into a summary for each row, and finishes it. */

#pragma once

#include "host/frame.h"

/* Computes instruction `index`, an aggregate, for `rows` into `out`. */
void ws_frame_aggregate (WsFrame *frame, guint index, WsRows rows, WsValue *out);
