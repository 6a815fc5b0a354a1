/* The k-th smallest of very many numbers, found on all cores without a copy of them. */

#pragma once

#include "functions/order/walk.h"
#include "index/select.h"

/* The keys from `low` to `high`, both included. It starts zeroed. */
typedef struct {
  guint64 low, high;
  gint64 n_below, n_up_to_low, n_up_to_high;
  WsSelection between;
} WsBracket;

/* Looks for a narrow bracket around the numbers that have from `first` to `last` before them, of
 * the `n_numbers` in the inputs. It misses about once in a thousand times. */
void ws_bracket_find (WsBracket *bracket, const WsInputs *inputs, gint64 n_numbers, gint64 first,
                      gint64 last);

static inline gboolean
ws_bracket_has (const WsBracket *bracket, gint64 n_smaller)
{
  return n_smaller >= bracket->n_below && n_smaller < bracket->n_up_to_high;
}

guint64 ws_bracket_get (WsBracket *bracket, gint64 n_smaller);
