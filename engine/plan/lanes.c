#include "plan/lanes.h"

#include <string.h>

/* Of a call or an operator that works on single values, and so on each cell of a range. */
static gboolean
works_by_cell (const WsNode *node)
{
  const WsFunction *function = ws_node_find_function (node);

  if (node->kind != WS_NODE_CALL)
    return node->kind == WS_NODE_GROUP ||
           (node->kind == WS_NODE_OPERATOR && node->op < WS_OP_RANGE);
  return function != NULL && function->form != WS_FORM_AGGREGATE && !function->is_volatile &&
         !function->gives_array && strchr ("nbtv", function->signature[0]) != NULL &&
         strspn (function->signature + strlen ("n:"), "nbstvk*") ==
             strlen (function->signature + strlen ("n:"));
}

/* Whether a call gives one value whatever its arguments are, and a range among them is no lane. */
static gboolean
is_total (const WsNode *node)
{
  const WsFunction *function = ws_node_find_function (node);

  return function != NULL && function->form == WS_FORM_AGGREGATE;
}

static gboolean
may_vary (const WsNode *node)
{
  const WsFunction *function = ws_node_find_function (node);

  if (node->kind == WS_NODE_CELL || node->kind == WS_NODE_RANGE || node->kind == WS_NODE_SPILL)
    return !node->reference.rows[0].absolute || !node->reference.rows[1].absolute;
  if (node->kind == WS_NODE_NAME ||
      (function != NULL &&
       (function->is_volatile || (node->n_children == 0 && function->form == WS_FORM_HOST))))
    return TRUE;
  for (guint i = 0; i < node->n_children; i++) {
    if (may_vary (node->children[i]))
      return TRUE;
  }
  return FALSE;
}

gboolean
ws_shape_fits (const WsShape *shape, const WsRange *range)
{
  const WsRange *model = &shape->model;

  if (!shape->has_range)
    return TRUE;
  if (ws_range_is_one_row (model))
    return ws_range_is_one_row (range) && ws_range_width (range) == ws_range_width (model);
  return ws_ranges_have_one_shape (range, model);
}

void
ws_shape_add_range (WsShape *shape, const WsLowering *lowering, const WsRange *range)
{
  if (!shape->has_range)
    shape->model = *range;
  shape->has_range = TRUE;
  shape->is_staggered |= range->rows[0].index < shape->model.rows[0].index;
  shape->n_used_lanes =
      MAX (shape->n_used_lanes,
           MIN (range->end_column, lowering->cells->n_columns) - range->first_column);
}

/* One condition picks a whole branch, so the other branches have no say in the size. */
static gboolean
picks_whole_branch (const WsLowering *lowering, const WsNode *node)
{
  const WsTraits *traits = ws_lowering_get_traits (lowering, node);

  return traits != NULL && traits->is_many && traits->special >= WS_SPECIAL_IF &&
         traits->special <= WS_SPECIAL_FALLBACK &&
         !ws_lowering_get_traits (lowering, node->children[0])->is_many;
}

gboolean
ws_shape_add (WsShape *shape, const WsLowering *lowering, const WsNode *node)
{
  WsRange range;

  if (ws_resolve_range (lowering, node, &range) && !ws_range_is_one_cell (&range)) {
    if (range.first_column == range.end_column || !ws_shape_fits (shape, &range))
      return FALSE;
    ws_shape_add_range (shape, lowering, &range);
    return TRUE;
  }
  if (picks_whole_branch (lowering, node))
    return FALSE;
  if (!works_by_cell (node)) {
    shape->has_varying |= may_vary (node);
    return node->kind <= WS_NODE_RANGE || ws_resolve_range (lowering, node, &range) ||
           (is_total (node) && !ws_traits_of (lowering->outline, node)->is_tied);
  }
  shape->has_varying |= node->n_children == 0 && may_vary (node);
  for (guint i = 0; i < node->n_children; i++) {
    if (!ws_shape_add (shape, lowering, node->children[i]))
      return FALSE;
  }
  return TRUE;
}

gboolean
ws_shape_is_summable (const WsShape *shape)
{
  return !shape->has_range || ws_range_is_one_row (&shape->model) || !shape->has_varying;
}

static gboolean
has_element (const WsLane *lane)
{
  return lane->shape->has_range && !ws_range_is_one_row (&lane->shape->model);
}

void
ws_lane_open (WsLane *lane, WsLowering *lowering, const WsShape *shape, int offset)
{
  int n_outer_lanes = lowering->n_outer_lanes;

  lowering->n_outer_lanes = MAX (n_outer_lanes, 1) * MAX (shape->n_used_lanes, offset + 1);
  *lane = (WsLane){ lowering, lowering, *lowering, shape, offset, n_outer_lanes };
  if (has_element (lane)) {
    lane->inner.code = ws_code_new ();
    lane->lowering = &lane->inner;
  }
}

/* An element's rows are the model's. */
static WsCoordinate
row_in_lane (const WsLane *lane, const WsRange *range)
{
  if (!has_element (lane))
    return range->rows[0];
  return (WsCoordinate){ range->rows[0].index - lane->shape->model.rows[0].index, FALSE };
}

guint
ws_lane_load (WsLane *lane, const WsRange *range)
{
  return ws_emit_load (lane->lowering, range->first_column + lane->offset,
                       row_in_lane (lane, range));
}

static gpointer
keep (GPtrArray *memory, gconstpointer data, gsize size)
{
  g_ptr_array_add (memory, g_memdup2 (data, size));
  return memory->pdata[memory->len - 1];
}

static WsNode *
put_cells_for_ranges (const WsLane *lane, const WsNode *node, GPtrArray *memory)
{
  WsRange range;
  WsNode *copy;

  if (ws_resolve_range (lane->outer, node, &range) && !ws_range_is_one_cell (&range)) {
    WsCoordinate row = row_in_lane (lane, &range),
                 column = { range.first_column + lane->offset, TRUE };
    WsNode cell = { .kind = WS_NODE_CELL, .reference = { { row, row }, { column, column } } };

    return keep (memory, &cell, sizeof cell);
  }
  if (!works_by_cell (node))
    return (WsNode *) node;
  copy = keep (memory, node, sizeof *node);
  copy->children = keep (memory, node->children, node->n_children * sizeof (WsNode *));
  for (guint i = 0; i < node->n_children; i++)
    copy->children[i] = put_cells_for_ranges (lane, node->children[i], memory);
  return copy;
}

guint
ws_lane_lower (WsLane *lane, const WsNode *node)
{
  g_autoptr (GPtrArray) memory = g_ptr_array_new_with_free_func (g_free);

  return ws_lower_value (lane->lowering, put_cells_for_ranges (lane, node, memory));
}

/* What an element reads in its own row, the formula reads in all the rows of the shape. */
static void
pass_on_reads (const WsLane *lane)
{
  const WsCode *element = lane->inner.code;

  for (guint i = 0; i < element->reads->len; i++) {
    WsRange range = g_array_index (element->reads, WsRead, i).range;
    WsCoordinate own = range.rows[0];

    for (int corner = 0; corner < 2 && !own.absolute; corner++) {
      range.rows[corner] = lane->shape->model.rows[corner];
      range.rows[corner].index += own.index;
    }
    ws_emit_read (lane->outer, &range);
  }
}

void
ws_lane_close (WsLane *lane, const guint *results, guint n_results, gboolean counts_blanks,
               GArray *operands)
{
  WsOperand source = {
    .kind = WS_OPERAND_SOURCE,
    .range = lane->shape->model,
    .element = lane->inner.code,
    .counts_blanks = counts_blanks || lane->shape->is_staggered,
  };

  lane->outer->n_outer_lanes = lane->n_outer_lanes;
  for (guint i = 0; i < n_results; i++) {
    WsOperand value = ws_value_operand (results[i]);
    WsStore result = { -1, results[i] };

    if (has_element (lane))
      g_array_append_val (source.element->stores, result);
    else
      g_array_append_val (operands, value);
  }
  if (has_element (lane)) {
    pass_on_reads (lane);
    lane->outer->code->is_volatile |= source.element->is_volatile;
    g_array_append_val (operands, source);
  }
}
