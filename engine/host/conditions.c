/* Each row of a total with conditions asks an index of its weights, as SUMIFS would. */

#include <string.h>

#include "functions/query.h"
#include "host/weights.h"

/* Fewer rows do not repay the index. */
#define MIN_ROWS 32

struct WsConditional {
  WsConditions *conditions;
  WsValue classes[WS_MAX_CONDITIONS];
  const WsWeights *weights; /* for those */
  WsCall totals, counts;    /* each remembers its index */
  WsArgument arguments[2 * WS_MAX_CONDITIONS + 1];
  WsQuery query;
};

/* An index adds in an order of its own, so where that could show, one cell has to use it as a long
 * run does. Comparisons alone only count, and ranges that move are weighed only if it cannot. */
static gboolean
may_show_order (const WsConditions *conditions)
{
  if (conditions->call->function->summary != WS_SUMMARY_SUM || conditions->moving != NULL ||
      conditions->call->function->only_counts)
    return FALSE;
  for (guint i = 0, n_arrays = 0; i < conditions->leaves->len; i++) {
    const WsExpr *leaf = conditions->leaves->pdata[i];

    if (leaf->is_many
            ? ++n_arrays > conditions->n_conditions
            : leaf->kind != WS_EXPR_CONSTANT ||
                  (ws_is_number (leaf->value) && leaf->value != 0 && leaf->value != ws_number (1)))
      return TRUE;
  }
  return FALSE;
}

WsConditional *
ws_conditional_new (const WsEvaluator *evaluator, const WsExpr *call)
{
  WsConditions *conditions = ws_conditions_find (call);
  WsConditional *self;

  if (conditions == NULL ||
      (ws_rows_count (evaluator->rows) < MIN_ROWS && !may_show_order (conditions))) {
    g_clear_pointer (&conditions, ws_conditions_free);
    return NULL;
  }
  self = g_new0 (WsConditional, 1);
  self->conditions = conditions;
  return self;
}

void
ws_conditional_free (WsConditional *self)
{
  ws_conditions_free (self->conditions);
  g_free (self);
}

typedef struct {
  WsEvaluator *evaluator;
  const WsConditional *conditional;
} Asker;

static gpointer
build_weights (gconstpointer key, gsize key_size, gconstpointer data)
{
  const Asker *asker = data;

  return ws_weights_new (asker->evaluator, asker->conditional->conditions,
                         asker->conditional->classes);
}

static void
find_weights (WsEvaluator *evaluator, WsConditional *self)
{
  static const WsCacheKind kind = { build_weights, (GDestroyNotify) ws_weights_free, 1 };
  const WsBound *bound = evaluator->bound;
  struct {
    gconstpointer formula, dynamic;
    guint32 column, call;
    WsRows bound_rows, rows;
    WsValue classes[WS_MAX_CONDITIONS];
  } key = {
    bound->formula, evaluator->dynamic,
    bound->column,  self->conditions->call->index,
    bound->rows,    .rows = self->conditions->moving != NULL ? evaluator->rows : (WsRows){ 0, 0 }
  };

  memcpy (key.classes, self->classes, sizeof key.classes);
  self->weights = ws_cache_get (evaluator->host->cache, &kind, &key, sizeof key, 1,
                                &(Asker){ evaluator, self }, NULL);
  self->totals = self->counts = (WsCall){ .cells = &self->weights->cells,
                                          .cache = self->weights->cache,
                                          .n_rows = WS_MAX_ROWS };
}

/* Fails if the weights are of no use for these bounds. */
static gboolean
read_bounds (WsEvaluator *evaluator, WsConditional *self)
{
  const WsConditions *conditions = self->conditions;
  WsValue bounds[WS_MAX_CONDITIONS];

  for (guint i = 0; i < conditions->n_conditions; i++) {
    const WsArgument *bound = &evaluator->states[conditions->conditions[i].bound->index].kept;
    WsValue class;

    bounds[i] = ws_evaluator_at (evaluator, bound, 0, 0);
    if (!ws_argument_is_single (bound) || bounds[i] == WS_ERROR_CYCLE ||
        !ws_weights_find_class (&conditions->conditions[i], bounds[i], &class))
      return FALSE;
    self->weights = class == self->classes[i] ? self->weights : NULL;
    self->classes[i] = class;
  }
  if (self->weights == NULL)
    find_weights (evaluator, self);
  for (guint i = 0; self->weights->is_usable && i < conditions->n_conditions; i++) {
    WsValue class = self->classes[i];

    self->query.criteria[i] = (WsCriterion){
      class == WS_CLASS_OF_NUMBERS || class == WS_CLASS_OF_TEXTS ? conditions->conditions[i].test
                                                                 : WS_TEST_EQUAL,
      .operand = ws_weights_place_bound (self->weights, i, class, bounds[i]),
    };
  }
  return self->weights->is_usable;
}

static void
set_ranges (const WsEvaluator *evaluator, WsConditional *self)
{
  const WsRange *moving = self->conditions->moving;
  const WsCells *cells = &self->weights->cells;
  WsRows all = { 0, cells->n_rows }, rows = all;

  if (moving != NULL) {
    WsRow top = ws_range_reach (moving, evaluator->rows).first;

    rows = ws_range_area (moving, evaluator->row).rows;
    rows = (WsRows){ rows.first - top, rows.end - top };
  }
  for (int column = 0; column < cells->n_columns; column++) {
    WsArgument *range = &self->arguments[2 * (gsize) column];

    *range = (WsArgument){ .varies = moving != NULL,
                           .is_range = TRUE,
                           .area = { column, column + 1, rows },
                           .extent = all };
    if (column + 1 < cells->n_columns)
      range[1].varies = TRUE;
  }
  self->query.pairs = self->arguments;
  self->query.n_pairs = self->conditions->n_conditions;
  self->query.height = ws_rows_count (rows);
  self->query.width = 1;
  self->query.row = evaluator->row - self->weights->top;
}

static WsValue
ask (WsConditional *self, gboolean counts)
{
  WsQuery *query = &self->query;

  query->call = counts ? &self->counts : &self->totals;
  query->values = counts ? NULL : &self->arguments[2 * query->n_pairs];
  query->aggregate = counts ? NULL : self->conditions->call->function;
  return ws_query_answer (query);
}

/* The weight of each of the rows that repeat the last, if they count; else a blank. */
static WsValue
weigh_repeats (const WsConditional *self)
{
  const WsCells *cells = &self->weights->cells;

  if (self->weights->n_more == 0 || self->conditions->call->function->summary != WS_SUMMARY_SUM)
    return WS_BLANK;
  for (int i = 0; i + 1 < cells->n_columns; i++) {
    if (!ws_criterion_matches (cells->texts, self->query.criteria[i],
                               ws_cells_get (cells, i, cells->n_rows - 1)))
      return WS_BLANK;
  }
  return ws_cells_get (cells, cells->n_columns - 1, cells->n_rows - 1);
}

/* The total of what a filter gives if it picks no row. */
static WsValue
total_nothing (WsEvaluator *evaluator, const WsConditions *conditions)
{
  const WsExpr *filter = conditions->filter;
  g_auto (WsArgument) total = { 0 };

  ws_evaluator_keep (evaluator, filter,
                     ws_expr_has (filter, 2) ? ws_evaluate (evaluator, filter->arguments[2])
                                             : ws_argument_from_value (WS_ERROR_CALC));
  total = ws_evaluate_call (evaluator, conditions->call);
  ws_evaluator_forget (evaluator, filter);
  return ws_evaluator_at (evaluator, &total, 0, 0);
}

static gboolean
answer (WsEvaluator *evaluator, WsConditional *self, WsValue *total)
{
  const WsConditions *conditions = self->conditions;
  WsValue repeated = weigh_repeats (self);
  double sign = conditions->call->function->summary == WS_SUMMARY_MAX ? 1 : -1;

  *total = self->weights->error;
  if (*total != 0)
    return TRUE;
  if (ws_is_number (repeated) && !conditions->is_sum)
    return FALSE;
  set_ranges (evaluator, self);
  *total = ask (self, conditions->is_sum && self->weights->are_ones);
  if (ws_is_number (repeated) && ws_is_number (*total))
    *total = ws_number (ws_real_of (*total) + self->weights->n_more * ws_real_of (repeated));
  if (conditions->has_zeros && ws_is_number (*total) && sign * ws_real_of (*total) < 0 &&
      ask (self, TRUE) != ws_number (self->query.height))
    *total = 0;
  if (conditions->filter != NULL && (*total == 0 || !ws_is_number (*total)) &&
      ask (self, TRUE) == 0)
    *total = total_nothing (evaluator, conditions);
  return TRUE;
}

/* Those make no array, and a total takes a lone boolean or text as it would not in one. */
static gboolean
has_single_cells (const WsConditions *conditions, WsRow row)
{
  return conditions->moving != NULL &&
         ws_rows_count (ws_range_area (conditions->moving, row).rows) == 1;
}

WsArgument
ws_evaluate_conditional (WsEvaluator *evaluator, WsConditional *self)
{
  const WsConditions *conditions = self->conditions;
  WsMasking *masking = evaluator->states[conditions->call->index].masking;
  WsArgument result = { 0 };

  for (guint i = 0; i < conditions->n_conditions; i++)
    ws_evaluator_hold (evaluator, conditions->conditions[i].bound);
  if (!has_single_cells (conditions, evaluator->row) && read_bounds (evaluator, self) &&
      answer (evaluator, self, &result.value))
    ws_host_note (evaluator->host, WS_REWRITE_INDEX);
  else
    result = masking != NULL ? ws_evaluate_masked (evaluator, masking)
                             : ws_evaluate_call (evaluator, conditions->call);
  for (guint i = 0; i < conditions->n_conditions; i++)
    ws_evaluator_release (evaluator, conditions->conditions[i].bound);
  return result;
}
