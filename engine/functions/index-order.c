/* Puts each group's members in the order of their values. Equal ones keep theirs. */

#include "functions/criterion.h"
#include "functions/index-private.h"
#include "index/radix.h"
#include "text/digits.h"

#define MIN_RADIX_MEMBERS 1024

typedef struct {
  WsValue value;
  guint32 position;
} Ordered;

static int
compare_ordered (gconstpointer a, gconstpointer b, gpointer data)
{
  const WsIndex *index = data;

  return index->direction * ws_compare_alike (index->texts, ((const Ordered *) a)->value,
                                              ((const Ordered *) b)->value);
}

static void
order_by_comparing (WsIndex *index, const WsValue *values, guint32 *positions, guint32 count)
{
  g_autofree Ordered *members = g_new (Ordered, count);

  for (guint32 i = 0; i < count; i++)
    members[i] = (Ordered){ values[i], positions[i] };
  g_qsort_with_data (members, (int) count, sizeof (Ordered), compare_ordered, index);
  for (guint32 i = 0; i < count; i++)
    positions[i] = members[i].position;
}

/* It spoils the values. */
static void
order_numbers (const WsIndex *index, WsValue *values, guint32 *positions, guint32 count)
{
  guint64 *keys = (guint64 *) values;

  for (guint32 i = 0; i < count; i++)
    keys[i] = index->direction > 0 ? ws_number_rank (values[i]) : ~ws_number_rank (values[i]);
  ws_radix_sort (keys, positions, count, NULL, NULL);
}

static void
read_values (WsIndex *index, const WsCells *cells, const WsIndexPart *part)
{
  for (guint32 i = 0; i < index->starts[index->keys.n_groups]; i++)
    index->order_values[i] = ws_index_get_cell (index, cells, part, index->positions[i]);
}

void
ws_index_order_groups (WsIndex *index, const WsCells *cells, const WsIndexPart *part)
{
  guint32 n_members = index->starts[index->keys.n_groups];

  index->direction = part->kind == WS_TERM_ASCENDING ? 1 : -1;
  index->order_values = g_new (WsValue, n_members);
  read_values (index, cells, part);
  for (guint32 group = 0; group < index->keys.n_groups; group++) {
    guint32 first = index->starts[group], count = index->starts[group + 1] - first;
    WsValue *values = index->order_values + first;

    /* A group's values are of one type. */
    if (count >= MIN_RADIX_MEMBERS && ws_is_number (values[0]))
      order_numbers (index, values, index->positions + first, count);
    else if (count > 1)
      order_by_comparing (index, values, index->positions + first, count);
  }
  read_values (index, cells, part);
  for (guint32 i = 0; i < n_members; i++)
    index->members[index->positions[i]] = i;
}
