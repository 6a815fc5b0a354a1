/* COUNTIF, SUMIF and their family: their arguments become a query. */

#include <glib/gi18n.h>

#include "functions/query.h"

static gboolean
add_range (WsQuery *query, const WsArgument *range)
{
  WsSize used = ws_argument_get_used (query->call, range);

  query->height = MAX (query->height, used.height);
  query->width = MAX (query->width, used.width);
  return ws_argument_height (range) == ws_argument_height (query->pairs) &&
         ws_argument_width (range) == ws_argument_width (query->pairs);
}

WsConditionalLayout
ws_conditional_get_layout (const WsFunction *function, guint n_arguments, gboolean has_third)
{
  if (function->aggregate_name == NULL)
    return (WsConditionalLayout){ 0, n_arguments, -1 };
  if (function->last_range_follows_first)
    return (WsConditionalLayout){ 0, 2, has_third ? 2 : 0 };
  return (WsConditionalLayout){ 1, n_arguments, 0 };
}

typedef struct {
  int first_column, end_column;
  guint notation;
} KnownNotation;

/* From row to row, a range nearly always keeps its columns. */
static guint
recall_notation (const WsQuery *query, gsize pair)
{
  const WsArgument *range = &query->pairs[2 * pair];
  KnownNotation *known;

  if (query->call->n_rows <= 1 || !range->is_range || range->array != NULL)
    return ws_argument_find_notation (query->call, range);
  known = ws_call_get_memo (query->call, query->n_pairs * sizeof *known, g_free);
  if (known[pair].first_column != range->area.first_column ||
      known[pair].end_column != range->area.end_column)
    known[pair] = (KnownNotation){ range->area.first_column, range->area.end_column,
                                   ws_argument_find_notation (query->call, range) };
  return known[pair].notation;
}

/* All but the criteria. It fails if the ranges do not fit each other. */
static gboolean
read_ranges (WsQuery *query, WsCall *call)
{
  WsConditionalLayout layout =
      ws_conditional_get_layout (call->function, call->n_arguments, ws_call_has (call, 2));
  guint n_in_pairs = layout.end_pair - layout.first_pair;

  query->call = call;
  query->row = call->row;
  query->pairs = call->arguments + layout.first_pair;
  query->n_pairs = n_in_pairs / 2;
  query->values = layout.values >= 0 ? &call->arguments[layout.values] : NULL;
  query->aggregate = layout.values >= 0 ? ws_function_find (call->function->aggregate_name) : NULL;
  query->height = 0;
  query->width = 0;
  if (n_in_pairs % 2 != 0 || query->n_pairs == 0 ||
      (query->values != NULL && !add_range (query, query->values)))
    return FALSE;
  for (gsize i = 0; i < query->n_pairs; i++) {
    if (!add_range (query, &query->pairs[2 * i]))
      return FALSE;
  }
  return TRUE;
}

/* Of "<>" and a text that was passed on without it. */
static WsValue
restore_test (const WsCall *call, WsValue value)
{
  WsText text = ws_texts_get (call->cells->texts, value);

  if (text.bytes[0] == '<')
    return value;
  g_string_append_len (g_string_assign (call->scratch, "<>"), text.bytes, (gssize) text.length);
  return ws_texts_intern (call->cells->texts, call->scratch->str, call->scratch->len);
}

static WsCriterion
read_criterion (const WsQuery *query, gsize pair, WsValue value)
{
  int test = query->pairs[2 * pair + 1].test;
  WsCriterion criterion;

  if (test == WS_TEST_NOT_EQUAL && ws_is_text (value))
    value = restore_test (query->call, value);
  criterion = ws_criterion_parse (query->call->cells->texts, recall_notation (query, pair), value);
  if (test != 0 && ws_is_number (value))
    criterion.test = test;
  return criterion;
}

static WsValue
evaluate (WsCall *call)
{
  WsQuery query; /* large, and filled only as far as it is used */

  if (!read_ranges (&query, call))
    return WS_ERROR_VALUE;
  for (gsize i = 0; i < query.n_pairs; i++) {
    query.criteria[i] = read_criterion (&query, i, query.pairs[2 * i + 1].value);
    if (query.criteria[i].test == WS_TEST_NEVER)
      query.height = 0;
  }
  return ws_query_answer (&query);
}

/* Whether the first or the last row has the test of the model. Else the index may be of no use. */
static gboolean
fits_model (const WsQuery *query, gsize pair, const WsValue *criteria, int count)
{
  int test = query->criteria[pair].test;

  if (ws_test_is_ordering (test))
    return ws_is_number (criteria[0]) || ws_is_number (criteria[count - 1]);
  return read_criterion (query, pair, criteria[0]).test == test ||
         read_criterion (query, pair, criteria[count - 1]).test == test;
}

gboolean
ws_conditional_answer_rows (WsCall *call, const WsCallRows *rows, WsValue *out)
{
  WsQuery model;

  if (!read_ranges (&model, call))
    return FALSE;
  for (gsize i = 0; i < model.n_pairs; i++) {
    const WsArgument *criterion = &model.pairs[2 * i + 1];

    model.criteria[i] = read_criterion (&model, i, criterion->varies ? 0 : criterion->value);
    if (criterion->varies ? !fits_model (&model, i, rows->values[criterion - call->arguments],
                                         ws_rows_count (rows->rows))
                          : criterion->value == WS_ERROR_CYCLE)
      return FALSE;
  }
  return ws_query_answer_rows (&model, rows, out);
}

/* With no aggregate for its values, a function counts. */
#define CONDITIONAL .work = WS_WORK_GROUP, .info.in_kernels = TRUE
#define IFS_ARGUMENTS "values, range, criterion, …"

const WsFunction ws_conditional_functions[] = {
  WS_HOST_FUNCTION ("COUNTIF", evaluate, 2, 2, "n:rv", "range, criterion",
                    N_ ("Counts the cells that meet a criterion"), "=COUNTIF(B1:B4,\">2\")", "2",
                    CONDITIONAL),
  WS_HOST_FUNCTION ("COUNTIFS", evaluate, 2, WS_MAX_ARGUMENTS - 1, "n:*rv", "range, criterion, …",
                    N_ ("Counts the rows that meet all the criteria"),
                    "=COUNTIFS(A1:A4,\"pear\",B1:B4,\">2\")", "1", CONDITIONAL),
  WS_HOST_FUNCTION ("SUMIF", evaluate, 2, 3, "n:rvr", "range, criterion, [values]",
                    N_ ("Adds the values whose cells meet a criterion"),
                    "=SUMIF(A1:A4,\"pear\",B1:B4)", "6", CONDITIONAL, .aggregate_name = "SUM",
                    .last_range_follows_first = TRUE, .kind = WS_KIND_SERIAL, .roles = "l.s"),
  WS_HOST_FUNCTION ("AVERAGEIF", evaluate, 2, 3, "n:rvr", "range, criterion, [values]",
                    N_ ("The mean of the values whose cells meet a criterion"),
                    "=AVERAGEIF(A1:A4,\"pear\",B1:B4)", "3", CONDITIONAL,
                    .aggregate_name = "AVERAGE", .last_range_follows_first = TRUE,
                    .kind = WS_KIND_PICKED, .roles = "l.s"),
  WS_HOST_FUNCTION ("SUMIFS", evaluate, 3, WS_MAX_ARGUMENTS, "n:r*rv", IFS_ARGUMENTS,
                    N_ ("Adds the values whose rows meet all the criteria"),
                    "=SUMIFS(B1:B4,A1:A4,\"p*\",B1:B4,\">2\")", "7", CONDITIONAL,
                    .aggregate_name = "SUM", .kind = WS_KIND_SERIAL, .roles = "s*."),
  WS_HOST_FUNCTION ("AVERAGEIFS", evaluate, 3, WS_MAX_ARGUMENTS, "n:r*rv", IFS_ARGUMENTS,
                    N_ ("The mean of the values whose rows meet all the criteria"),
                    "=AVERAGEIFS(B1:B4,A1:A4,\"p*\")", "3", CONDITIONAL,
                    .aggregate_name = "AVERAGE", .kind = WS_KIND_PICKED, .roles = "s*."),
  WS_HOST_FUNCTION ("MAXIFS", evaluate, 3, WS_MAX_ARGUMENTS, "n:r*rv", IFS_ARGUMENTS,
                    N_ ("The largest of the values whose rows meet all the criteria"),
                    "=MAXIFS(B1:B4,A1:A4,\"<>pear\")", "3", CONDITIONAL, .aggregate_name = "MAX",
                    .kind = WS_KIND_PICKED, .roles = "s*."),
  WS_HOST_FUNCTION ("MINIFS", evaluate, 3, WS_MAX_ARGUMENTS, "n:r*rv", IFS_ARGUMENTS,
                    N_ ("The smallest of the values whose rows meet all the criteria"),
                    "=MINIFS(B1:B4,A1:A4,\"pear\")", "2", CONDITIONAL, .aggregate_name = "MIN",
                    .kind = WS_KIND_PICKED, .roles = "s*."),
  WS_HOST_FUNCTION ("COUNTBLANK", NULL, 1, 1, "n:r", "range",
                    N_ ("Counts the cells that are blank or hold empty text"), "=COUNTBLANK(A1:A6)",
                    "2", CONDITIONAL, .expansion = "=COUNTIF(range,\"\")"),
  { .info.name = NULL },
};
