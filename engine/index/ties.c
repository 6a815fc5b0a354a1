/* The bits are found on all cores, and then two passes link the words. */

#include "index/ties.h"

#include "base/workers.h"

#define BITS WS_TIES_WORD_BITS
#define TASK_WORDS 1024

typedef struct {
  const guint64 *ranks;
  gsize count, n_words;
  WsTies *ties;
} Build;

static void
mark_starts (gpointer data, guint task, guint worker)
{
  const Build build = *(const Build *) data;
  gsize end = MIN (((gsize) task + 1) * TASK_WORDS, build.n_words);

  for (gsize word = (gsize) task * TASK_WORDS; word < end; word++) {
    guint32 starts = 0;

    for (gsize i = MAX (word * BITS, 1); i < MIN ((word + 1) * BITS, build.count); i++)
      starts |= (guint32) (build.ranks[i] != build.ranks[i - 1]) << i % BITS;
    build.ties[word].starts = starts;
  }
}

WsTies *
ws_ties_new (const guint64 *ranks, guint32 count)
{
  guint32 n_words = count / BITS + 1, before = 0, after = count;
  WsTies *ties = g_new0 (WsTies, n_words);

  ws_workers_run ((n_words + TASK_WORDS - 1) / TASK_WORDS, mark_starts,
                  &(Build){ ranks, count, n_words, ties });
  for (guint32 word = 0; word < n_words; word++) {
    ties[word].before = before;
    if (ties[word].starts != 0)
      before = word * BITS + BITS - 1 - __builtin_clz (ties[word].starts);
  }
  for (guint32 word = n_words; word-- > 0;) {
    ties[word].after = after;
    if (ties[word].starts != 0)
      after = word * BITS + __builtin_ctz (ties[word].starts);
  }
  return ties;
}
