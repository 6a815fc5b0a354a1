/* An index, as those see it that build and search it. */

#pragma once

#include "functions/index.h"
#include "index/key-table.h"

/* A term without pointers into a call. It has no padding, so memcmp() compares two. */
typedef struct {
  gint64 kind, detail;
  WsArea extent;
} WsIndexPart;

struct WsIndex {
  WsIndexPart *parts;
  guint n_parts;
  gint64 demand;
  gboolean built;

  const WsIndex *groups; /* itself, or the index that it adds totals to */
  WsValue *totals;       /* by member */

  WsTexts *texts;
  int width;
  WsRow height;
  WsKeyTable keys;
  guint32 *starts;    /* of each group's members, and their end */
  guint32 *positions; /* by member */
  guint32 *members;   /* by position; WS_NO_GROUP where a filter left it out */
  WsValue *order_values;
  int direction;
};

WsValue ws_index_get_cell (const WsIndex *index, const WsCells *cells, const WsIndexPart *part,
                           guint32 position);

/* index-build.c. The totals need the groups. */
void ws_index_build_groups (WsIndex *index, const WsCells *cells);
void ws_index_build_totals (WsIndex *index, const WsCells *cells, const WsFunction *aggregate);

/* index-order.c */
void ws_index_order_groups (WsIndex *index, const WsCells *cells, const WsIndexPart *part);
