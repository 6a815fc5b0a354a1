/* Criteria that are the same for all rows filter an index, and those that ask for equal cells are
 * its keys. The others take an axis each: bounds on a column, a prefix, or "<>". A group is sorted
 * along the first axis, or by position if the ranges move, and its members have places on the
 * second. What is left over is tested on the members that all those find. */

#include "functions/query.h"

#include <string.h>

#include "functions/running.h"

typedef enum {
  ROLE_NONE,
  ROLE_FILTER,
  ROLE_KEY,
  ROLE_FIRST,
  ROLE_SECOND,
} Role;

/* What an axis can serve, with the one that mostly keeps the fewest rows first. */
typedef enum {
  SHAPE_BOUND,
  SHAPE_PREFIX,
  SHAPE_UNEQUAL,
  SHAPE_OTHER,
} Shape;

#define NO_PAIR G_MAXSIZE

typedef struct {
  const WsQuery *query;
  WsTexts *texts;
  guint8 roles[WS_MAX_TERMS], shapes[WS_MAX_TERMS];
  gboolean ranges_move;
  gboolean has_tests; /* the index may find too many */
  gsize axes[2];      /* the first pair on each */
  guint n_on_first;

  WsTerm terms[WS_MAX_TERMS + 1];
  WsValue keys[WS_MAX_TERMS];
  guint n_terms, n_keys;
  const WsIndex *index;
} Plan;

/* The blank cells that are never visited count if the criteria take a blank. */
static WsValue
finish_count (const WsQuery *query, gint64 count)
{
  gint64 n_unvisited = ws_argument_size (query->pairs) - (gint64) query->height * query->width;

  for (gsize i = 0; i < query->n_pairs && n_unvisited > 0; i++) {
    if (!ws_criterion_matches (query->call->cells->texts, query->criteria[i], WS_BLANK))
      n_unvisited = 0;
  }
  return ws_number ((double) (count + n_unvisited));
}

static gboolean
pair_matches (const WsQuery *query, gsize pair, WsRow row, int column)
{
  return ws_criterion_matches (query->call->cells->texts, query->criteria[pair],
                               ws_argument_at (query->call, &query->pairs[2 * pair], row, column));
}

/* The cells that a query has found so far. */
typedef struct {
  gint64 count;
  WsRunning running;
  WsValue error; /* the first by position, or 0 */
  gint64 error_position;
} Tally;

static void
tally_init (Tally *tally, const WsQuery *query)
{
  tally->count = tally->error = tally->error_position = 0;
  if (query->values != NULL)
    ws_running_start (&tally->running, query->aggregate);
}

static void
tally_add (Tally *tally, const WsQuery *query, WsRow row, int column)
{
  gint64 position = (gint64) row * query->width + column;
  WsValue value;

  tally->count++;
  if (query->values == NULL)
    return;
  value = ws_argument_at (query->call, query->values, row, column);
  ws_running_add (&tally->running, value);
  if (ws_is_error (value) && (tally->error == 0 || position < tally->error_position)) {
    tally->error = value;
    tally->error_position = position;
  }
}

static WsValue
tally_finish (const Tally *tally, const WsQuery *query)
{
  if (query->values == NULL)
    return finish_count (query, tally->count);
  return tally->error != 0 ? tally->error : ws_running_get (&tally->running);
}

static WsValue
search (const WsQuery *query)
{
  Tally tally;

  tally_init (&tally, query);
  for (WsRow row = 0; row < query->height; row++) {
    for (int column = 0; column < query->width; column++) {
      gsize pair = 0;

      while (pair < query->n_pairs && pair_matches (query, pair, row, column))
        pair++;
      if (pair == query->n_pairs)
        tally_add (&tally, query, row, column);
    }
  }
  return tally_finish (&tally, query);
}

/* What all the texts that a pattern covers start with; and whether it covers all of those. */
static WsText
get_prefix (WsTexts *texts, WsValue pattern, gboolean *is_whole)
{
  WsText folded = ws_texts_get_folded (texts, pattern);
  gsize length = strcspn (folded.bytes, "*?~");

  *is_whole =
      length < folded.length && length + strspn (folded.bytes + length, "*") == folded.length;
  return (WsText){ folded.bytes, length };
}

/* The kind of term under which the cells that "<>" leaves out have one key. */
static WsTermKind
get_unequal_kind (const WsCriterion *criterion)
{
  return criterion->among_codes && criterion->operand != WS_BLANK ? WS_TERM_CRITERION
                                                                  : WS_TERM_EXACT;
}

static WsValue
get_unequal_key (WsTexts *texts, const WsCriterion *criterion)
{
  return get_unequal_kind (criterion) == WS_TERM_EXACT
             ? ws_exact_key (texts, criterion->operand)
             : ws_criterion_key (texts, criterion->notation, criterion->operand);
}

static Shape
find_shape (Plan *plan, const WsCriterion *criterion)
{
  gboolean is_whole;

  if (ws_test_is_ordering (criterion->test))
    return SHAPE_BOUND;
  if (criterion->test == WS_TEST_LIKE) {
    gsize length = get_prefix (plan->texts, criterion->operand, &is_whole).length;

    plan->has_tests |= !is_whole;
    return is_whole || length > 0 ? SHAPE_PREFIX : SHAPE_OTHER;
  }
  return criterion->test == WS_TEST_NOT_EQUAL &&
                 ws_type_key (get_unequal_key (plan->texts, criterion)) ==
                     ws_type_key (criterion->operand)
             ? SHAPE_UNEQUAL
             : SHAPE_OTHER;
}

static WsValue
get_type (const Plan *plan, gsize pair)
{
  const WsCriterion *criterion = &plan->query->criteria[pair];

  return ws_criterion_type (plan->texts, criterion->notation, criterion->operand);
}

/* Bounds of one type on one range do. */
static gboolean
share_axis (const Plan *plan, gsize first, gsize pair)
{
  const WsArgument *a = &plan->query->pairs[2 * first], *b = &plan->query->pairs[2 * pair];

  return plan->shapes[pair] == SHAPE_BOUND && plan->shapes[first] == SHAPE_BOUND &&
         a->area.first_column == b->area.first_column && a->area.rows.first == b->area.rows.first &&
         a->array == b->array && get_type (plan, first) == get_type (plan, pair);
}

static void
take_axis (Plan *plan, gsize pair)
{
  for (int axis = plan->ranges_move; axis < 2; axis++) {
    if (plan->axes[axis] == NO_PAIR)
      plan->axes[axis] = pair;
    else if (!share_axis (plan, plan->axes[axis], pair))
      continue;
    plan->roles[pair] = ROLE_FIRST + axis;
    plan->n_on_first += axis == 0;
    return;
  }
  plan->has_tests = TRUE;
}

static void
assign_roles (Plan *plan)
{
  const WsQuery *query = plan->query;
  guint shapes = 0;

  plan->ranges_move = query->values != NULL && query->values->varies;
  for (gsize i = 0; i < query->n_pairs; i++) {
    const WsCriterion *criterion = &query->criteria[i];

    plan->ranges_move |= query->pairs[2 * i].varies;
    plan->roles[i] = ROLE_NONE;
    plan->shapes[i] = SHAPE_OTHER;
    if (!query->pairs[2 * i + 1].varies)
      plan->roles[i] = ROLE_FILTER;
    else if (criterion->test == WS_TEST_EQUAL &&
             (criterion->operand != WS_BLANK || criterion->takes_empty_text))
      plan->roles[i] = ROLE_KEY;
    else
      shapes |= 1U << (plan->shapes[i] = find_shape (plan, criterion));
  }
  plan->ranges_move = plan->ranges_move != FALSE;
  plan->has_tests |= (shapes >> SHAPE_OTHER & 1) != 0;
  for (Shape shape = 0; shape < SHAPE_OTHER; shape++) {
    for (gsize i = 0; shapes >> shape & 1 && i < query->n_pairs; i++) {
      if (plan->shapes[i] == shape)
        take_axis (plan, i);
    }
  }
}

/* A term for the places on the pair's own scale. */
static WsTerm
make_placing (const Plan *plan, WsTermKind kind, gsize pair)
{
  const WsCriterion *criterion = &plan->query->criteria[pair];
  WsTerm term = { kind, criterion->notation, &plan->query->pairs[2 * pair],
                  .scale = WS_TERM_ASCENDING };

  if (plan->shapes[pair] == SHAPE_PREFIX)
    term.scale = WS_TERM_BYTES;
  if (plan->shapes[pair] == SHAPE_UNEQUAL)
    term.scale = get_unequal_kind (criterion);
  if (term.scale == WS_TERM_BYTES || term.scale == WS_TERM_EXACT)
    term.notation = WS_FILE_NOTATION;
  return term;
}

static void
add_term (Plan *plan, gsize pair)
{
  const WsArgument *range = &plan->query->pairs[2 * pair];
  const WsCriterion *criterion = &plan->query->criteria[pair];
  WsTerm term = { WS_TERM_FILTER, criterion->notation, range, .criterion = range[1].value };

  if (plan->roles[pair] == ROLE_KEY) {
    term.kind = WS_TERM_CRITERION;
    plan->keys[plan->n_keys++] =
        ws_criterion_key (plan->texts, criterion->notation, criterion->operand);
  } else if (pair == plan->axes[0] && plan->shapes[pair] == SHAPE_BOUND) {
    term.kind = criterion->test & WS_TEST_LESS ? WS_TERM_ASCENDING : WS_TERM_DESCENDING;
    plan->keys[plan->n_keys++] = get_type (plan, pair);
  } else if (pair == plan->axes[0]) {
    term = make_placing (plan, WS_TERM_BY_PLACE, pair);
  } else if (plan->roles[pair] != ROLE_FILTER) {
    return;
  }
  plan->terms[plan->n_terms++] = term;
}

static void
plan_init (Plan *plan, const WsQuery *query)
{
  plan->query = query;
  plan->texts = query->call->cells->texts;
  plan->axes[0] = plan->axes[1] = NO_PAIR;
  plan->n_terms = plan->n_keys = plan->n_on_first = 0;
  plan->has_tests = FALSE;
  assign_roles (plan);
  for (gsize i = 0; i < query->n_pairs; i++)
    add_term (plan, i);
  if (plan->axes[1] != NO_PAIR)
    plan->terms[plan->n_terms++] = make_placing (plan, WS_TERM_PLACES, plan->axes[1]);
}

static gboolean
has_shape (const Plan *plan, int axis, Shape shape)
{
  return plan->axes[axis] != NO_PAIR && plan->shapes[plan->axes[axis]] == shape;
}

/* A sorted group adds in another order than a search, so one cell must use it as a run does. */
static gboolean
find_index (Plan *plan, gboolean slides, gboolean required)
{
  const WsQuery *query = plan->query;
  gboolean is_sorted = plan->axes[0] != NO_PAIR;
  WsTermKind kind = WS_TERM_SPANS;
  gboolean keeps_start =
      !slides && plan->axes[1] == NO_PAIR &&
      (!is_sorted || (plan->n_on_first == 1 && has_shape (plan, 0, SHAPE_BOUND)));

  if (plan->n_terms == 0)
    return FALSE;
  if (keeps_start)
    kind = is_sorted || plan->ranges_move ? WS_TERM_TOTAL : WS_TERM_WHOLE;
  if (query->values != NULL && !plan->has_tests)
    plan->terms[plan->n_terms++] =
        (WsTerm){ kind, .range = query->values, .aggregate = query->aggregate };
  plan->index = ws_index_get (query->call, plan->terms, plan->n_terms,
                              required || (is_sorted && query->values != NULL));
  return plan->index != NULL;
}

static WsMembers
keep_bounded (const Plan *plan, const WsIndex *index, Role role, WsMembers members)
{
  for (gsize i = 0; i < plan->query->n_pairs; i++) {
    const WsCriterion *criterion = &plan->query->criteria[i];

    if (plan->roles[i] == role)
      ws_index_keep_bounded (index, plan->query->call->cells, criterion->test, &criterion->operand,
                             WS_NO_OWN_ROW, &members);
  }
  return members;
}

/* The members of the axis's scale that its criteria keep; or that "<>" leaves out. */
static WsMembers
find_places (const Plan *plan, int axis)
{
  const WsIndex *scale =
      ws_index_get_scale (plan->index, axis == 0 ? WS_TERM_BY_PLACE : WS_TERM_PLACES);
  gsize pair = plan->axes[axis];
  const WsCriterion *criterion = &plan->query->criteria[pair];
  gboolean is_whole;

  if (plan->shapes[pair] == SHAPE_UNEQUAL)
    return ws_index_find_group (scale, &(WsValue){ get_unequal_key (plan->texts, criterion) });
  if (plan->shapes[pair] == SHAPE_PREFIX)
    return ws_index_keep_prefixed (scale, ws_index_find_group (scale, &(WsValue){ WS_TEXT }),
                                   get_prefix (plan->texts, criterion->operand, &is_whole));
  return keep_bounded (plan, scale, ROLE_FIRST + axis,
                       ws_index_find_group (scale, &(WsValue){ get_type (plan, pair) }));
}

/* The members that meet all but the second axis and the tests. Only "<>" finds two stretches. */
static void
find_members (const Plan *plan, WsMembers found[2])
{
  WsMembers group = ws_index_find_group (plan->index, plan->keys), placed;

  found[1] = (WsMembers){ 0, 0 };
  if (plan->axes[0] == NO_PAIR) {
    found[0] = ws_index_keep_in_area (plan->index, group, plan->query->pairs);
  } else if (has_shape (plan, 0, SHAPE_BOUND)) {
    found[0] = keep_bounded (plan, plan->index, ROLE_FIRST, group);
  } else {
    found[0] = placed = ws_index_keep_placed (plan->index, group, find_places (plan, 0));
    if (has_shape (plan, 0, SHAPE_UNEQUAL)) {
      found[0] = (WsMembers){ group.first, placed.first };
      found[1] = (WsMembers){ placed.end, group.end };
    }
  }
}

static gboolean
passes_tests (const Plan *plan, WsRow row, int column)
{
  for (gsize i = 0; plan->has_tests && i < plan->query->n_pairs; i++) {
    if ((plan->roles[i] == ROLE_NONE || plan->shapes[i] == SHAPE_PREFIX) &&
        !pair_matches (plan->query, i, row, column))
      return FALSE;
  }
  return TRUE;
}

static WsValue
visit_members (const Plan *plan, const WsMembers found[2], WsMembers places)
{
  gboolean has_places = plan->axes[1] != NO_PAIR, is_outside = has_shape (plan, 1, SHAPE_UNEQUAL);
  Tally tally;

  tally_init (&tally, plan->query);
  for (const WsMembers *stretch = found; stretch < found + 2; stretch++) {
    for (guint32 member = stretch->first; member < stretch->end; member++) {
      WsRow row;
      int column;

      if (has_places && ws_index_is_placed (plan->index, member, places) == is_outside)
        continue;
      ws_index_locate (plan->index, member, plan->query->pairs, &row, &column);
      if (passes_tests (plan, row, column))
        tally_add (&tally, plan->query, row, column);
    }
  }
  return tally_finish (&tally, plan->query);
}

static WsValue
count_members (const Plan *plan, WsMembers found[2], WsMembers places)
{
  guint32 count = found[0].end - found[0].first + found[1].end - found[1].first, n_placed;

  if (plan->axes[1] == NO_PAIR)
    return finish_count (plan->query, count);
  n_placed = ws_index_count_placed (plan->index, found[0], places) +
             ws_index_count_placed (plan->index, found[1], places);
  return finish_count (plan->query,
                       has_shape (plan, 1, SHAPE_UNEQUAL) ? count - n_placed : n_placed);
}

/* In a table that is in the order of its dates, the members between two of those are one stretch.
 */
static WsValue
total_members (const Plan *plan, WsMembers found[2], WsMembers places)
{
  gboolean is_outside = has_shape (plan, 1, SHAPE_UNEQUAL);
  WsValue total;

  if (plan->axes[1] == NO_PAIR || (found[1].first == found[1].end && !is_outside &&
                                   ws_index_keep_rising (plan->index, found, places)))
    return ws_index_total_both (plan->index, found);
  return ws_index_total_placed (plan->index, found, places, is_outside, plan->ranges_move, &total)
             ? total
             : visit_members (plan, found, places);
}

WsValue
ws_query_answer (const WsQuery *query)
{
  Plan plan; /* large, and filled only as far as it is used */
  WsMembers found[2], places = { 0, 0 };

  if (query->height == 0 || query->width == 0)
    return search (query);
  plan_init (&plan, query);
  if (!find_index (&plan, query->pairs->area.rows.first != query->pairs->extent.first, FALSE))
    return search (query);
  find_members (&plan, found);
  if (plan.axes[1] != NO_PAIR)
    places = find_places (&plan, 1);
  if (plan.has_tests)
    return visit_members (&plan, found, places);
  return (query->values == NULL ? count_members : total_members) (&plan, found, places);
}

static const WsValue *
get_criteria (const Plan *plan, const WsCallRows *rows, gsize pair)
{
  return rows->values[&plan->query->pairs[2 * pair + 1] - plan->query->call->arguments];
}

static void
find_groups (const Plan *plan, const WsCallRows *rows, WsMembers *members, bool *is_odd)
{
  const WsValue *asked[WS_MAX_TERMS];
  guint n_keys = 0;

  for (gsize i = 0; i < plan->query->n_pairs; i++) {
    if (plan->roles[i] == ROLE_KEY || i == plan->axes[0])
      asked[n_keys++] = plan->roles[i] == ROLE_KEY ? get_criteria (plan, rows, i) : NULL;
  }
  ws_index_find_asked (plan->index, plan->query->call->cells, asked, TRUE, rows->rows, members,
                       is_odd);
}

static void
keep_rows_bounded (const Plan *plan, const WsCallRows *rows, gsize pair, WsMembers *members,
                   bool *is_odd)
{
  const WsValue *criteria = get_criteria (plan, rows, pair);
  WsValue bounds[WS_MAX_SOUGHT];

  for (int i = 0; i < ws_rows_count (rows->rows); i++) {
    is_odd[i] |= !ws_is_number (criteria[i]);
    bounds[i] = ws_is_number (criteria[i]) ? criteria[i] : 0;
  }
  ws_index_keep_bounded (plan->index, plan->query->call->cells, plan->query->criteria[pair].test,
                         bounds, rows->rows, members);
}

/* No key or bound that is not odd takes a blank, so the ranges' blank ends do not count. */
gboolean
ws_query_answer_rows (const WsQuery *model, const WsCallRows *rows, WsValue *out)
{
  int count = ws_rows_count (rows->rows);
  WsMembers members[WS_MAX_SOUGHT];
  bool is_odd[WS_MAX_SOUGHT];
  Plan plan;

  plan_init (&plan, model);
  if (plan.n_keys == 0 || plan.n_keys > WS_MAX_ASKED_KEYS || plan.has_tests ||
      plan.axes[1] != NO_PAIR || !find_index (&plan, rows->slides, TRUE))
    return FALSE;
  find_groups (&plan, rows, members, is_odd);
  for (gsize i = 0; i < model->n_pairs; i++) {
    if (plan.roles[i] == ROLE_FIRST)
      keep_rows_bounded (&plan, rows, i, members, is_odd);
  }
  if (rows->areas != NULL)
    ws_index_keep_in_rows (plan.index, model->pairs->extent.first, rows->areas, count, members);
  ws_index_total (plan.index, members, count, out);
  for (int i = 0; i < count; i++)
    out[i] = is_odd[i] ? WS_NEEDS_HOST : out[i];
  return TRUE;
}
