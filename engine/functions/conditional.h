/* What the planner has to know of COUNTIF and its family. */

#pragma once

#include "functions/function.h"

/* Where COUNTIF and its family have their arguments. */
typedef struct {
  guint first_pair, end_pair; /* a range, then its criterion, and so on */
  int values;                 /* or -1, to count */
} WsConditionalLayout;

WsConditionalLayout ws_conditional_get_layout (const WsFunction *function, guint n_arguments,
                                               gboolean has_third);
