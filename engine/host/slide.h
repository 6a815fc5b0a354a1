/* The summaries of a range as it slides or grows down a block of rows, merged in a tree's order. */

#pragma once

#include "host/tree.h"

/* Where the first piece of `rows` ends that can slide as one. A range with one fixed end turns over
 * as its other end passes that one; while they share a leaf, each row is a piece of its own. */
WsRow ws_slide_find_end (const WsRange *range, WsRows rows);

/* `rows` are such a piece of a block, with more than one row. Their summaries are dealt out. */
void ws_slide_summarise (int kind, WsTree *tree, guint worker, const WsRange *range, WsRows rows,
                         WsSummaries strips[WS_FAN]);
