/* Keeps those of a block of values whose cells meet a criterion. */

#pragma once

#include "functions/criterion.h"

/* Each of `out` is that of `kept`, or blank if that of `cells` fails the criterion. */
void ws_filter_values (WsTexts *texts, WsCriterion criterion, const WsValue *cells,
                       const WsValue *kept, int n_rows, WsValue *out);
