/* Tarjan's algorithm, with two structures in place of visiting each edge: skip pointers to the
 * next node not yet seen, and a tree of minima over the nodes on the stack. */

#include "plan/components.h"

#include <string.h>

#define OFF_STACK G_MAXUINT

typedef struct {
  guint node, place, lowest; /* `place` is its index in the stack */
  guint cursor[2];
  WsNodes needed;
  gboolean needs_itself;
} Visit;

typedef struct {
  guint n_nodes;
  guint *next_unseen;
  guint *places; /* leaves from n_nodes on; each other entry is the least of its two children */
  GArray *stack, *visits;
} Search;

static guint
find_unseen (Search *search, guint node)
{
  guint *next = search->next_unseen;

  while (next[node] != node)
    node = next[node] = next[next[node]];
  return node;
}

static void
set_place (Search *search, guint node, guint place)
{
  guint *places = search->places;
  gsize i = (gsize) search->n_nodes + node;

  places[i] = place;
  for (; i > 1 && places[i / 2] != MIN (places[i], places[i ^ 1]); i /= 2)
    places[i / 2] = MIN (places[i], places[i ^ 1]);
}

static guint
lowest_place (const Search *search, WsNodes nodes)
{
  gsize first = (gsize) search->n_nodes + nodes.first, end = (gsize) search->n_nodes + nodes.end;
  guint lowest = OFF_STACK;

  for (; first < end; first = (first + 1) / 2, end /= 2) {
    if (first % 2 == 1)
      lowest = MIN (lowest, search->places[first]);
    if (end % 2 == 1)
      lowest = MIN (lowest, search->places[end - 1]);
  }
  return lowest;
}

static void
enter (Search *search, guint node)
{
  Visit visit = { .node = node, .place = search->stack->len, .lowest = search->stack->len };

  search->next_unseen[node] = node + 1;
  set_place (search, node, visit.place);
  g_array_append_val (search->stack, node);
  g_array_append_val (search->visits, visit);
}

static Visit *
current_visit (const Search *search)
{
  return &g_array_index (search->visits, Visit, search->visits->len - 1);
}

static void
leave (Search *search, WsComponentFunc found, gpointer data)
{
  Visit visit = *current_visit (search);
  guint *nodes = &g_array_index (search->stack, guint, visit.place);
  guint n_nodes = search->stack->len - visit.place;

  g_array_set_size (search->visits, search->visits->len - 1);
  if (visit.lowest < visit.place) {
    current_visit (search)->lowest = MIN (current_visit (search)->lowest, visit.lowest);
    return;
  }
  for (guint i = 0; i < n_nodes; i++)
    set_place (search, nodes[i], OFF_STACK);
  found (data, nodes, n_nodes, n_nodes > 1 || visit.needs_itself);
  g_array_set_size (search->stack, visit.place);
}

static void
advance (Search *search, WsNeedsFunc needs, WsComponentFunc found, gpointer data)
{
  Visit *visit = current_visit (search);
  guint unseen = find_unseen (search, visit->needed.first), lowest;

  if (unseen < visit->needed.end) {
    enter (search, unseen);
    return;
  }
  lowest = lowest_place (search, visit->needed);
  visit->lowest = MIN (visit->lowest, lowest);
  visit->needs_itself |= visit->needed.first <= visit->node && visit->node < visit->needed.end;
  if (!needs (data, visit->node, visit->cursor, &visit->needed))
    leave (search, found, data);
}

static void
search_from (Search *search, WsNodes roots, WsNeedsFunc needs, WsComponentFunc found, gpointer data,
             GCancellable *cancellable)
{
  while ((roots.first = find_unseen (search, roots.first)) < roots.end &&
         !g_cancellable_is_cancelled (cancellable)) {
    enter (search, roots.first);
    while (search->visits->len > 0 && !g_cancellable_is_cancelled (cancellable))
      advance (search, needs, found, data);
  }
}

void
ws_components_find (guint n_nodes, const GArray *early, WsNeedsFunc needs, WsComponentFunc found,
                    gpointer data, GCancellable *cancellable)
{
  g_autofree guint *next_unseen = g_new (guint, (gsize) n_nodes + 1);
  g_autofree guint *places = g_new (guint, 2 * (gsize) n_nodes + 1);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) visits = g_array_new (FALSE, FALSE, sizeof (Visit));
  Search search = { n_nodes, next_unseen, places, stack, visits };

  for (guint node = 0; node <= n_nodes; node++)
    next_unseen[node] = node;
  memset (places, 0xFF, (2 * (gsize) n_nodes + 1) * sizeof (guint));

  for (guint i = 0; early != NULL && i < early->len; i++)
    search_from (&search, g_array_index (early, WsNodes, i), needs, found, data, cancellable);
  search_from (&search, (WsNodes){ 0, n_nodes }, needs, found, data, cancellable);
}
