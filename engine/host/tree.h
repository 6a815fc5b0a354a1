/* Summaries of a column's elements in a tree whose nodes are aligned to row numbers.
 *
 * A range's summary depends only on its two ends: the rest of its first node, merged from the
 * right; then the whole nodes between, in the same way one level up; then the start of its last
 * node, merged from the left. kernels/range.cl.in does the same on a device.
 *
 * Level 0 is the rows, level 1 the leaves, and level 2 the twigs. Folding leaves again costs less
 * than memory to keep them in, so a tree keeps only those that single ranges have asked for. */

#pragma once

#include "host/strips.h"

#define WS_TWIG_LEVEL 2
#define WS_TWIG_ROWS (WS_FAN * WS_FAN)

typedef struct WsTree WsTree;

/* Some neighbouring leaves, and their elements. */
typedef struct {
  WsSummaries leaves;
  WsStrips elements[2];
  const WsStrips *x, *y; /* the same, unless they are pairs */
  WsRow first_leaf, end_leaf;
} WsBand;

GHashTable *ws_tree_table_new (void);

/* The host's tree for that kind of summary and that source, as `rows` read it. */
WsTree *ws_tree_get (WsHost *host, int kind, const WsOperand *source, WsRows rows);

/* Fills, in parallel, the nodes that `range` needs in `rows`. Only then may several threads ask. */
void ws_tree_cover (WsTree *tree, const WsRange *range, WsRows rows);

ws_summary ws_tree_summarise (WsTree *tree, guint worker, WsRows rows);

/* Of the nodes of `level` strictly between two. It is good until that worker's next call. */
const ws_summary *ws_tree_summarise_between (WsTree *tree, guint worker, int level, WsRow before,
                                             WsRow after);

/* `rows` reach into at most WS_STRIP_LEAVES leaves, whose other rows count as blank. */
void ws_tree_read_band (WsTree *tree, guint worker, WsRows rows, WsBand *band);
