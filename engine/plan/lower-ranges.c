/* Aggregates, and COUNTIF's family where the criteria are the same for all rows, as summaries. */

#include <string.h>

#include "functions/conditional.h"
#include "functions/criterion.h"
#include "plan/lanes.h"

/* Wider shapes are left to the functions' host entries, unless most of them is outside the sheet.
 */
#define MAX_BLANK_LANES 64

/* Each lane has its own copy of the totals inside it, so nesting them multiplies the code. */
#define MAX_NESTED_LANES 256

static gboolean
is_range (const WsLowering *lowering, const WsNode *node)
{
  WsRange range;

  return ws_resolve_range (lowering, node, &range);
}

/* Lanes outside the sheet are left out if they add nothing; but what is typed there later counts.
 */
static int
count_lanes (const WsShape *shape, gboolean counts_blanks)
{
  if (!shape->has_range)
    return 1;
  return counts_blanks ? ws_range_width (&shape->model) : shape->n_used_lanes;
}

/* `nests` if the lanes compute more than plain cells. */
static gboolean
is_too_wide (const WsLowering *lowering, const WsShape *shape, gboolean counts_blanks,
             gboolean nests)
{
  int n_lanes = count_lanes (shape, counts_blanks);

  return n_lanes > shape->n_used_lanes + MAX_BLANK_LANES ||
         (nests && n_lanes > 1 && lowering->n_outer_lanes > 1 &&
          (gint64) n_lanes * lowering->n_outer_lanes > MAX_NESTED_LANES);
}

static void
read_unused_lanes (WsLowering *lowering, WsRange range, int n_lanes)
{
  range.first_column += n_lanes;
  if (range.first_column < range.end_column)
    ws_emit_read (lowering, &range);
}

static guint
as_element (WsLowering *lowering, const WsFunction *aggregate, guint value)
{
  return aggregate->element != NULL ? ws_emit_helper (lowering, aggregate->element, value) : value;
}

/* Arguments that go together cell by cell; or a single one. */
typedef struct {
  WsNode *const *nodes;
  guint n_nodes;
  WsShape shape;
  gboolean counts_blanks;
} Bundle;

static gboolean
holds_range (const WsLowering *lowering, const WsNode *node)
{
  WsShape shape = { 0 };

  return ws_shape_add (&shape, lowering, node) && shape.has_range;
}

/* Fails if lanes cannot compute it; as when one of several arguments is a single value. */
static gboolean
measure_bundle (const WsLowering *lowering, WsNode *const *nodes, guint n_nodes, Bundle *bundle)
{
  *bundle = (Bundle){ .nodes = nodes, .n_nodes = n_nodes };
  for (guint i = 0; i < n_nodes; i++) {
    if (!ws_shape_add (&bundle->shape, lowering, nodes[i]) ||
        (n_nodes > 1 && !holds_range (lowering, nodes[i])))
      return FALSE;
    bundle->counts_blanks |= !is_range (lowering, nodes[i]);
  }
  return ws_shape_is_summable (&bundle->shape) &&
         !is_too_wide (lowering, &bundle->shape, bundle->counts_blanks, bundle->counts_blanks);
}

static void
add_bundle (WsLowering *lowering, const WsFunction *aggregate, const Bundle *bundle,
            GArray *operands)
{
  int n_lanes = count_lanes (&bundle->shape, bundle->counts_blanks);
  WsRange range;

  for (int offset = 0; offset < n_lanes; offset++) {
    guint results[2];
    WsLane lane;

    ws_lane_open (&lane, lowering, &bundle->shape, offset);
    results[0] = ws_lane_lower (&lane, bundle->nodes[0]);
    if (aggregate->mismatch == 0)
      results[0] = as_element (lane.lowering, aggregate, results[0]);
    for (guint i = 1; i < bundle->n_nodes; i++) {
      results[1] = ws_lane_lower (&lane, bundle->nodes[i]);
      if (aggregate->element != NULL)
        results[0] = ws_emit_named (lane.lowering, aggregate->element, results);
    }
    ws_lane_close (&lane, results, aggregate->summary == WS_SUMMARY_PAIRS ? 2 : 1,
                   bundle->counts_blanks, operands);
  }
  for (guint i = 0; i < bundle->n_nodes; i++) {
    if (ws_resolve_range (lowering, bundle->nodes[i], &range))
      read_unused_lanes (lowering, range, n_lanes);
  }
}

/* The parts of unions count one by one. */
static void
list_parts (const WsNode *node, GPtrArray *parts)
{
  node = ws_node_ungroup (node);
  if (!ws_node_is_operator (node, WS_OP_UNION)) {
    g_ptr_array_add (parts, (gpointer) node);
    return;
  }
  for (guint i = 0; i < node->n_children; i++)
    list_parts (node->children[i], parts);
}

static void
add_value (WsLowering *lowering, const WsFunction *aggregate, guint value, GArray *operands)
{
  WsOperand operand = ws_value_operand (as_element (lowering, aggregate, value));

  g_array_append_val (operands, operand);
}

static guint
lower_direct (WsLowering *lowering, const WsFunction *aggregate, const WsNode *node)
{
  char letter = ws_function_get_letter (aggregate, 0);
  guint values[2] = { ws_lower_value (lowering, node) };

  values[1] = ws_emit_coercion (lowering, letter, values[0]);
  if (letter == 'b' && ws_code_at (lowering->code, values[0])->types & WS_MAY_BE_TEXT)
    return ws_emit_named (lowering, ".direct-condition", values);
  return values[1];
}

/* Text and booleans count where they are given directly, but not in cells or arrays. */
static void
add_part (WsLowering *lowering, const WsFunction *aggregate, WsNode *const *part, GArray *operands)
{
  const WsNode *node = *part;
  Bundle bundle;

  if (node->kind == WS_NODE_ARRAY) {
    for (guint i = 0; i < node->n_children; i++)
      add_value (lowering, aggregate, ws_lower_value (lowering, node->children[i]), operands);
  } else if (node->kind == WS_NODE_OMITTED) {
    add_value (lowering, aggregate, ws_emit_constant (lowering, ws_number (0)), operands);
  } else if (measure_bundle (lowering, part, 1, &bundle) &&
             (bundle.shape.has_range || !bundle.counts_blanks)) {
    add_bundle (lowering, aggregate, &bundle, operands);
  } else {
    add_value (lowering, aggregate, lower_direct (lowering, aggregate, node), operands);
  }
}

static gboolean
lower_aggregate (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
                 guint n_arguments, gboolean all_scalar, guint *value)
{
  g_autoptr (GArray) operands = g_array_new (FALSE, FALSE, sizeof (WsOperand));
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  Bundle bundle;

  if (function->mismatch != 0) {
    if (!measure_bundle (lowering, arguments, n_arguments, &bundle))
      return FALSE;
    add_bundle (lowering, function, &bundle, operands);
  } else {
    for (guint i = 0; i < n_arguments; i++)
      list_parts (arguments[i], parts);
    for (guint i = 0; i < parts->len && !all_scalar; i++) {
      WsNode **part = (WsNode **) parts->pdata + i;

      if ((*part)->kind != WS_NODE_ARRAY && !measure_bundle (lowering, part, 1, &bundle))
        return FALSE;
    }
    for (guint i = 0; i < parts->len; i++)
      add_part (lowering, function, (WsNode **) parts->pdata + i, operands);
  }
  *value = ws_emit_call (lowering, function, (WsOperand *) operands->data, operands->len);
  return TRUE;
}

typedef struct {
  WsConditionalLayout layout;
  WsRange *ranges; /* by argument */
  WsShape shape;
  gboolean counts_blanks;
} Conditions;

/* Unless its text tells otherwise, a criterion may take a blank. */
static gboolean
may_take_blank (const WsLowering *lowering, const WsNode *criterion)
{
  WsTexts *texts = lowering->cells->texts;

  if (criterion->kind == WS_NODE_TEXT)
    return ws_criterion_matches (
        texts,
        ws_criterion_parse (texts,
                            ws_texts_intern (texts, criterion->text, strlen (criterion->text))),
        WS_BLANK);
  return criterion->kind != WS_NODE_VALUE;
}

static gboolean
add_condition_range (const WsLowering *lowering, const WsFunction *function, const WsNode *node,
                     Conditions *conditions, WsRange *range)
{
  if (!ws_resolve_range (lowering, node, range) || range->first_column == range->end_column)
    return FALSE;
  if (function->last_range_follows_first && conditions->shape.has_range)
    ws_range_resize_like (range, &conditions->shape.model);
  if (!ws_shape_fits (&conditions->shape, range))
    return FALSE;
  ws_shape_add_range (&conditions->shape, lowering, range);
  return TRUE;
}

static gboolean
measure_conditions (const WsLowering *lowering, const WsFunction *function,
                    WsNode *const *arguments, Conditions *conditions)
{
  WsConditionalLayout layout = conditions->layout;

  if ((layout.end_pair - layout.first_pair) % 2 != 0)
    return FALSE;
  conditions->counts_blanks = layout.values < 0;
  for (guint i = layout.first_pair; i < layout.end_pair; i += 2) {
    WsShape criterion = { 0 };

    if (!add_condition_range (lowering, function, arguments[i], conditions,
                              &conditions->ranges[i]) ||
        !ws_shape_add (&criterion, lowering, arguments[i + 1]) || criterion.has_range ||
        criterion.has_varying)
      return FALSE;
    conditions->counts_blanks &= may_take_blank (lowering, arguments[i + 1]);
  }
  return (layout.values < 0 ||
          add_condition_range (lowering, function, arguments[layout.values], conditions,
                               &conditions->ranges[layout.values])) &&
         !is_too_wide (lowering, &conditions->shape, conditions->counts_blanks, TRUE);
}

static gboolean
lower_conditional (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
                   guint n_arguments, guint *value)
{
  g_autoptr (GArray) operands = g_array_new (FALSE, FALSE, sizeof (WsOperand));
  g_autofree WsRange *ranges = g_new0 (WsRange, n_arguments);
  g_autofree guint *criteria = g_new0 (guint, n_arguments);
  gboolean has_third = n_arguments > 2 && arguments[2]->kind != WS_NODE_OMITTED;
  Conditions conditions = { .layout = ws_conditional_get_layout (function, n_arguments, has_third),
                            .ranges = ranges };
  WsConditionalLayout layout = conditions.layout;
  int n_lanes;

  if (!measure_conditions (lowering, function, arguments, &conditions))
    return FALSE;
  n_lanes = count_lanes (&conditions.shape, conditions.counts_blanks);
  for (int offset = 0; offset < n_lanes; offset++) {
    WsLane lane;
    guint kept;

    ws_lane_open (&lane, lowering, &conditions.shape, offset);
    kept = layout.values >= 0 ? ws_lane_load (&lane, &ranges[layout.values])
                              : ws_emit_constant (lane.lowering, ws_number (1));
    for (guint i = layout.first_pair; i < layout.end_pair; i += 2) {
      guint cell = ws_lane_load (&lane, &ranges[i]);

      /* The cells of one row share their criteria. */
      if (offset == 0 || lane.lowering != lowering)
        criteria[i] = ws_lower_value (lane.lowering, arguments[i + 1]);
      kept = ws_emit_filter (lane.lowering, cell, criteria[i], kept);
    }
    ws_lane_close (&lane, &kept, 1, conditions.counts_blanks, operands);
  }
  for (guint i = 0; i < n_arguments; i++)
    read_unused_lanes (lowering, ranges[i], n_lanes);
  *value = ws_emit_call (lowering,
                         ws_function_find (layout.values >= 0 ? function->aggregate_name : "SUM"),
                         (WsOperand *) operands->data, operands->len);
  return TRUE;
}

static gboolean
lower (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
       guint n_arguments, gboolean all_scalar, guint *value)
{
  WsNode empty_text = { .kind = WS_NODE_TEXT, .text = (char *) "" };

  if (function->form == WS_FORM_AGGREGATE)
    return lower_aggregate (lowering, function, arguments, n_arguments, all_scalar, value);
  if (function->form != WS_FORM_HOST || function->work != WS_WORK_GROUP ||
      !function->info.in_kernels)
    return FALSE;
  if (n_arguments == 1)
    return lower_conditional (lowering, function, (WsNode *[]){ arguments[0], &empty_text }, 2,
                              value);
  return lower_conditional (lowering, function, arguments, n_arguments, value);
}

gboolean
ws_lower_summary (WsLowering *lowering, const WsFunction *function, WsNode *const *arguments,
                  guint n_arguments, guint *value)
{
  return lower (lowering, function, arguments, n_arguments, TRUE, value);
}

gboolean
ws_lower_over_ranges (WsLowering *lowering, const WsNode *call, guint *value)
{
  const WsFunction *function = ws_node_find_function (call);

  return function != NULL && call->n_children >= function->info.min_arguments &&
         call->n_children <= function->info.max_arguments &&
         lower (lowering, function, call->children, call->n_children, FALSE, value);
}
