/* LARGE, PERCENTILE and their like, for an array of parameters. */

#pragma once

#include "functions/function.h"

/* Replaces each of the `values`, a number or an error, by what the call gives for it. It fails, and
 * changes none, if the range is short or a sort of it would be quicker. */
gboolean ws_selection_answer_many (WsCall *call, int kind, WsValue *values, int count);
