/* A total for each value of a column, as one live formula. */

#pragma once

#include "calc/results.h"

typedef enum {
  WS_TOTAL_COUNT, /* of rows */
  WS_TOTAL_SUM,
  WS_TOTAL_MEAN,
  WS_TOTAL_MIN,
  WS_TOTAL_MAX,
} WsTotalKind;

typedef struct {
  int key_column;
  WsTotalKind total;
  int value_column; /* not for a count */
} WsGrouping;

/* The command that puts it right of all else, after an empty column, which ends the table. It goes
 * in the header row, which no sort or filter moves. `area` receives its two headings. */
GVariant *ws_command_summarise (const WsResults *results, WsTable table, const WsGrouping *grouping,
                                WsArea *area);
