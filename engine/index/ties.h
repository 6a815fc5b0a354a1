/* Where the stretch of equal ranks around any member of a sorted list starts and ends, without a
 * search. It takes three bits a member, and so stays in a cache that the ranks do not fit. */

#pragma once

#include "index/partition.h"

#define WS_TIES_WORD_BITS 32

typedef struct {
  guint32 starts;        /* a bit for each member whose rank differs from the one before */
  guint32 before, after; /* the nearest such members in other words, or the list's ends */
} WsTies;

/* For g_free(). */
WsTies *ws_ties_new (const guint64 *ranks, guint32 count);

static inline WsMembers
ws_ties_find (const WsTies *ties, guint32 member)
{
  WsTies word = ties[member / WS_TIES_WORD_BITS];
  guint32 bit = member % WS_TIES_WORD_BITS, base = member - bit;
  guint32 up_to = word.starts & ((2U << bit) - 1), past = word.starts ^ up_to;
  guint32 first = base + WS_TIES_WORD_BITS - 1 - __builtin_clz (up_to | 1);
  guint32 end = base + __builtin_ctz (past | 1U << (WS_TIES_WORD_BITS - 1));

  return (WsMembers){ (guint32) ws_select (up_to != 0, first, word.before),
                      (guint32) ws_select (past != 0, end, word.after) };
}
