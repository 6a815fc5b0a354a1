/* The way through a formula's tree. */

#include <string.h>

#include "host/evaluation.h"
#include "plan/lowering.h"

static WsValue
literal_value (const WsEvaluator *evaluator, const WsNode *node)
{
  return node->kind == WS_NODE_TEXT || node->kind == WS_NODE_NAME
             ? ws_texts_intern (evaluator->cells->texts, node->text, strlen (node->text))
             : node->value;
}

static WsArgument
evaluate_constants (WsEvaluator *evaluator, const WsNode *node)
{
  guint height = node->n_children / node->n_columns;
  WsArray *array = ws_array_new (&evaluator->budget, height, node->n_columns);

  if (array == NULL)
    return ws_argument_from_value (WS_ERROR_NUM);
  for (guint i = 0; i < node->n_children; i++)
    array->values[i] = literal_value (evaluator, node->children[i]);
  return ws_argument_from_array (array, array->height);
}

static void
add_argument (WsEvaluator *evaluator, const WsNode *node, WsArgument argument, GArray *arguments)
{
  const WsTraits *traits = ws_evaluator_traits (evaluator, node);

  argument.omitted = node->kind == WS_NODE_OMITTED;
  argument.varies = traits->varies;
  argument.extent = (WsRows){ 0, 0 };
  if (ws_argument_is_cells (&argument) && !traits->varies)
    argument.extent = argument.area.rows;
  else if (ws_argument_is_cells (&argument) && traits->is_static)
    argument.extent =
        ws_host_find_extent (evaluator->frame->host, &traits->range, evaluator->frame->rows);
  g_array_append_val (arguments, argument);
}

/* Each of a union's areas, or else the node itself. */
static void
add_areas (WsEvaluator *evaluator, const WsNode *node, GArray *arguments)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, (gpointer) node);
  while (pending->len > 0) {
    node = ws_node_ungroup (g_ptr_array_steal_index (pending, pending->len - 1));
    if (ws_node_is_operator (node, WS_OP_UNION)) {
      g_ptr_array_add (pending, node->children[1]);
      g_ptr_array_add (pending, node->children[0]);
    } else {
      add_argument (evaluator, node, ws_evaluate (evaluator, node), arguments);
    }
  }
}

static GArray *
evaluate_areas (WsEvaluator *evaluator, const WsNode *node)
{
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (WsArgument));

  g_array_set_clear_func (areas, (GDestroyNotify) ws_argument_clear);
  add_areas (evaluator, node, areas);
  return areas;
}

/* For a function that takes one list of values, such as LARGE. */
static WsArgument
join_areas (WsEvaluator *evaluator, const WsNode *node)
{
  g_autoptr (GArray) areas = evaluate_areas (evaluator, node);
  double n_values = 0;
  WsArray *array;
  WsValue *next;

  for (guint i = 0; i < areas->len; i++) {
    const WsArgument *area = &g_array_index (areas, WsArgument, i);

    n_values += (double) ws_evaluator_count_own_rows (evaluator, area) * ws_argument_width (area);
  }
  array = ws_array_new (&evaluator->budget, n_values, 1);
  if (array == NULL)
    return ws_argument_from_value (WS_ERROR_NUM);
  next = array->values;
  for (guint i = 0; i < areas->len; i++) {
    const WsArgument *area = &g_array_index (areas, WsArgument, i);

    for (WsRow row = 0; row < ws_evaluator_count_own_rows (evaluator, area); row++) {
      for (int column = 0; column < ws_argument_width (area); column++)
        *next++ = ws_evaluator_at (evaluator, area, row, column);
    }
  }
  return ws_argument_from_array (array, array->height);
}

/* INDEX's first argument, by its fourth. */
static WsArgument
choose_area (WsEvaluator *evaluator, const WsNode *call)
{
  g_autoptr (GArray) areas = evaluate_areas (evaluator, call->children[0]);
  g_auto (WsArgument) choice = ws_argument_from_value (ws_number (1));
  WsValue number;

  if (call->n_children > 3 && call->children[3]->kind != WS_NODE_OMITTED)
    choice = ws_evaluate (evaluator, call->children[3]);
  number =
      ws_coerce_argument (evaluator->cells->texts, 'n', ws_evaluator_at (evaluator, &choice, 0, 0));
  if (ws_is_error (number) || ws_real_of (number) < 1)
    return ws_argument_from_value (ws_error_or (number, WS_ERROR_VALUE));
  if (ws_real_of (number) >= areas->len + 1)
    return ws_argument_from_value (WS_ERROR_REF);
  return ws_argument_copy (&g_array_index (areas, WsArgument, (guint) ws_real_of (number) - 1));
}

static void
add_union (WsEvaluator *evaluator, const WsNode *call, guint index, GArray *arguments)
{
  const WsFunction *function = ws_evaluator_traits (evaluator, call)->function;
  const WsNode *node = call->children[index];

  if (function->form == WS_FORM_AGGREGATE && function->mismatch == 0)
    add_areas (evaluator, node, arguments);
  else if (ws_function_takes_whole (function, index) &&
           !(function->work == WS_WORK_GROUP && function->info.in_kernels) &&
           ws_evaluator_traits (evaluator, call)->special == WS_SPECIAL_NONE &&
           !function->gives_array)
    add_argument (evaluator, node, join_areas (evaluator, node), arguments);
  else
    add_argument (evaluator, node, ws_argument_from_value (WS_ERROR_VALUE), arguments);
}

/* As SUM in GROUPBY(A:A,B:B,SUM). The function that takes it gets the name as text. */
static gboolean
names_function (const WsEvaluator *evaluator, const WsNode *call, guint index)
{
  const WsNode *node = call->children[index];

  return node->kind == WS_NODE_NAME && ws_evaluator_traits (evaluator, node)->binding == NULL &&
         index == 2 && g_str_equal (call->text, "GROUPBY");
}

/* `first`, if not NULL, is the first argument's result. */
static WsArgument
call_with_arguments (WsEvaluator *evaluator, const WsNode *call, const WsArgument *first)
{
  g_autoptr (GArray) arguments =
      g_array_sized_new (FALSE, FALSE, sizeof (WsArgument), call->n_children);

  for (guint i = 0; i < call->n_children; i++) {
    const WsNode *node = call->children[i];

    if (i == 0 && first != NULL)
      add_argument (evaluator, node, *first, arguments);
    else if (names_function (evaluator, call, i))
      add_argument (evaluator, node, ws_argument_from_value (literal_value (evaluator, node)),
                    arguments);
    else if (ws_node_is_operator (ws_node_ungroup (node), WS_OP_UNION))
      add_union (evaluator, call, i, arguments);
    else
      add_argument (evaluator, node, ws_evaluate (evaluator, node), arguments);
  }
  return ws_apply (evaluator, call, (WsArgument *) arguments->data, arguments->len);
}

static WsArgument
evaluate_index (WsEvaluator *evaluator, const WsNode *call)
{
  WsArgument range =
      call->n_children > 3 || ws_node_is_operator (ws_node_ungroup (call->children[0]), WS_OP_UNION)
          ? choose_area (evaluator, call)
          : ws_evaluate (evaluator, call->children[0]);

  return call_with_arguments (evaluator, call, &range);
}

static WsArgument
evaluate_let (WsEvaluator *evaluator, const WsNode *call)
{
  WsArgument result;

  for (guint i = 1; i < call->n_children; i += 2)
    ws_evaluator_state (evaluator, call->children[i])->bound =
        ws_evaluate (evaluator, call->children[i]);
  result = ws_evaluate (evaluator, call->children[call->n_children - 1]);
  for (guint i = 1; i < call->n_children; i += 2)
    ws_argument_clear (&ws_evaluator_state (evaluator, call->children[i])->bound);
  return result;
}

/* Which argument a call gives whole, by the one value of its argument `test`: its index, or 0 to
 * let the function answer. */
static guint
find_branch (const WsEvaluator *evaluator, const WsNode *call, guint test, WsValue value)
{
  WsTexts *texts = evaluator->cells->texts;
  WsSpecial special = ws_evaluator_traits (evaluator, call)->special;

  if (special == WS_SPECIAL_FALLBACK)
    return g_str_equal (call->text, "IFNA") ? value == WS_ERROR_NA
                                            : ws_is_error (value) && value != WS_ERROR_CYCLE;
  value = ws_coerce_argument (texts, special == WS_SPECIAL_CHOOSE ? 'n' : 'b', value);
  if (ws_is_error (value))
    return 0;
  if (special == WS_SPECIAL_CHOOSE)
    return (guint) CLAMP (ws_real_of (value), 0, call->n_children);
  if (value != 0)
    return test + 1;
  return special == WS_SPECIAL_IF ? 2 : 0;
}

/* No branch is taken, so none is evaluated. */
static WsArgument
call_without_branches (WsEvaluator *evaluator, const WsNode *call, WsValue test)
{
  g_autofree WsArgument *arguments = g_new0 (WsArgument, call->n_children);

  arguments[0].value = test;
  return ws_apply (evaluator, call, arguments, call->n_children);
}

/* One condition picks a whole branch, which may be a reference. Several pick value by value. */
static WsArgument
evaluate_choice (WsEvaluator *evaluator, const WsNode *call)
{
  WsSpecial special = ws_evaluator_traits (evaluator, call)->special;

  for (guint test = 0;; test += 2) {
    WsArgument condition = ws_evaluate (evaluator, call->children[test]);
    WsValue value;
    guint branch;

    if (!ws_argument_is_single (&condition) && test == 0)
      return call_with_arguments (evaluator, call, &condition);
    if (!ws_argument_is_single (&condition)) {
      ws_argument_clear (&condition);
      return call_with_arguments (evaluator, call, NULL);
    }
    value = ws_evaluator_at (evaluator, &condition, 0, 0);
    ws_argument_clear (&condition);
    branch = find_branch (evaluator, call, test, value);
    if (branch > 0 && branch < call->n_children)
      return ws_evaluate (evaluator, call->children[branch]);
    if (special != WS_SPECIAL_IFS || test + 3 >= call->n_children ||
        ws_coerce_argument (evaluator->cells->texts, 'b', value) != 0)
      return call_without_branches (evaluator, call, value);
  }
}

static WsArgument
evaluate_fallback (WsEvaluator *evaluator, const WsNode *call)
{
  WsArgument result = evaluate_choice (evaluator, call);

  if (ws_argument_is_single (&result) && ws_evaluator_at (evaluator, &result, 0, 0) == WS_BLANK) {
    ws_argument_clear (&result);
    result.value = ws_number (0);
  }
  return result;
}

static WsArgument
evaluate_call (WsEvaluator *evaluator, const WsNode *call)
{
  const WsTraits *traits = ws_evaluator_traits (evaluator, call);

  if (traits->function == NULL)
    return ws_argument_from_value (ws_catalog_find (call->text) == NULL ? WS_ERROR_NAME
                                                                        : WS_ERROR_VALUE);
  switch (traits->special) {
  case WS_SPECIAL_IF:
  case WS_SPECIAL_IFS:
  case WS_SPECIAL_CHOOSE:
    return evaluate_choice (evaluator, call);
  case WS_SPECIAL_FALLBACK:
    return evaluate_fallback (evaluator, call);
  case WS_SPECIAL_LET:
    return evaluate_let (evaluator, call);
  case WS_SPECIAL_INDEX:
    return evaluate_index (evaluator, call);
  case WS_SPECIAL_ROW:
  case WS_SPECIAL_COLUMN:
    return ws_evaluate_position (evaluator, call);
  default:
    return call_with_arguments (evaluator, call, NULL);
  }
}

static WsArgument
evaluate_operand (WsEvaluator *evaluator, const WsNode *node)
{
  const WsTraits *traits = ws_evaluator_traits (evaluator, node);

  if (traits->is_static)
    return traits->range.end_column > traits->range.first_column
               ? ws_argument_from_area (ws_range_area (&traits->range, evaluator->row))
               : ws_argument_from_value (WS_ERROR_NULL);
  switch (node->kind) {
  case WS_NODE_OMITTED:
    return ws_argument_from_value (WS_BLANK);
  case WS_NODE_SPILL:
    return ws_evaluate_spill (evaluator, node);
  case WS_NODE_NAME:
    return traits->binding != NULL
               ? ws_argument_copy (&ws_evaluator_state (evaluator, traits->binding)->bound)
               : ws_argument_from_value (WS_ERROR_NAME);
  case WS_NODE_GROUP:
    return ws_evaluate (evaluator, node->children[0]);
  case WS_NODE_CALL:
    return evaluate_call (evaluator, node);
  case WS_NODE_ARRAY:
    return evaluate_constants (evaluator, node);
  default:
    return ws_argument_from_value (literal_value (evaluator, node));
  }
}

static WsArgument
finish_operator (WsEvaluator *evaluator, const WsNode *node, WsArgument left)
{
  WsArgument operands[2] = { left };

  if (node->kind == WS_NODE_CALL)
    return ws_evaluate_single (evaluator, node, left);
  if (node->op == WS_OP_PLUS)
    return left;
  if (node->n_children > 1)
    operands[1] = ws_evaluate (evaluator, node->children[1]);
  if (node->op >= WS_OP_RANGE)
    return ws_evaluate_range_operator (evaluator, node, operands[0], operands[1]);
  return ws_apply (evaluator, node, operands, node->n_children);
}

static gboolean
is_link (const WsEvaluator *evaluator, const WsNode *node)
{
  const WsTraits *traits = ws_evaluator_traits (evaluator, node);

  return (node->kind == WS_NODE_OPERATOR && !traits->is_static) ||
         traits->special == WS_SPECIAL_SINGLE;
}

/* A chain such as 1+1+1 or ---1 can be thousands deep, so it is followed in a loop. */
static WsArgument
evaluate_chain (WsEvaluator *evaluator, const WsNode *node)
{
  GPtrArray *waiting = evaluator->waiting;
  guint n_before = waiting->len;
  WsArgument result;

  do {
    g_ptr_array_add (waiting, (gpointer) node);
    node = node->children[0];
  } while (is_link (evaluator, node) && !ws_evaluator_traits (evaluator, node)->is_kept);
  result = ws_evaluate (evaluator, node);
  while (waiting->len > n_before)
    result =
        finish_operator (evaluator, g_ptr_array_steal_index (waiting, waiting->len - 1), result);
  return result;
}

WsArgument
ws_evaluate (WsEvaluator *evaluator, const WsNode *node)
{
  WsNodeState *state = ws_evaluator_state (evaluator, node);
  WsArgument result;

  if (state->has_kept)
    return ws_argument_copy (&state->kept);
  result = is_link (evaluator, node) ? evaluate_chain (evaluator, node)
                                     : evaluate_operand (evaluator, node);
  if (ws_evaluator_traits (evaluator, node)->is_kept) {
    state->kept = ws_argument_copy (&result);
    state->has_kept = TRUE;
  }
  return result;
}
