#include "host/evaluation.h"
#include "plan/lower.h"

/* Puts the random numbers of a formula's parts far apart: 2^32 over the golden ratio. */
#define DRAW_SPACING 0x9E3779B9U

/* As an array of its own, with no blanks. */
static WsArray *
capture (WsEvaluator *evaluator, const WsArgument *result)
{
  WsRow height = ws_evaluator_count_own_rows (evaluator, result);
  WsArray *array = ws_array_new (&evaluator->budget, height, ws_argument_width (result));

  for (WsRow row = 0; array != NULL && row < height; row++) {
    for (int column = 0; column < array->width; column++)
      ws_array_row (array, row)[column] =
          ws_blank_to_zero (ws_evaluator_at (evaluator, result, row, column));
  }
  return array;
}

/* A whole column fits only from the first row. */
static gboolean
passes_last_row (const WsEvaluator *evaluator, WsRow height)
{
  return evaluator->row > 0 && height == ws_whole_column_rows (evaluator->cells) &&
         ws_formula_has_whole_column (evaluator->dynamic->formula);
}

static WsValue
store_anchor (WsEvaluator *evaluator, const WsArgument *result)
{
  WsRow height = ws_argument_height (result);
  gboolean spills = !ws_argument_is_single (result), fits = !passes_last_row (evaluator, height);
  WsArray *array = spills && fits ? capture (evaluator, result) : NULL;

  ws_dynamic_set_array (evaluator->dynamic, evaluator->row, array, height);
  if (!fits || ws_dynamic_anchor (evaluator->dynamic, evaluator->row)->is_blocked)
    return WS_ERROR_SPILL;
  return ws_evaluator_at (evaluator, result, 0, 0);
}

static WsValue
evaluate_row (WsEvaluator *evaluator)
{
  WsDynamic *dynamic = evaluator->dynamic;
  const WsTraits *traits = ws_evaluator_traits (evaluator, evaluator->root);
  g_auto (WsArgument) result = { 0 };

  if (dynamic != NULL && dynamic->refusal != 0)
    return dynamic->refusal;
  for (guint i = traits->first;
       dynamic != NULL && i <= ws_outline_index (evaluator->outline, evaluator->root); i++) {
    if (dynamic->sites[i].areas != NULL && dynamic->sites[i].varies) {
      WsArea *area = &dynamic->sites[i].areas[evaluator->row - dynamic->rows.first];

      evaluator->states[i].before = *area;
      *area = (WsArea){ 0 };
    }
  }
  evaluator->n_draws = (ws_outline_index (evaluator->outline, evaluator->root) + 1) * DRAW_SPACING;
  result = ws_evaluate (evaluator, evaluator->root);
  if (traits->is_many)
    return store_anchor (evaluator, &result);
  return ws_argument_is_single (&result) ? ws_evaluator_at (evaluator, &result, 0, 0)
                                         : WS_ERROR_VALUE;
}

static void
evaluator_free (gpointer data)
{
  WsEvaluator *evaluator = data;

  for (guint i = 0; i < evaluator->outline->n_nodes; i++) {
    WsNodeState *state = &evaluator->states[i];

    ws_argument_clear (&state->kept);
    g_clear_pointer (&state->call, ws_call_free);
    g_clear_pointer (&state->stage, ws_stage_free);
  }
  g_clear_error (&evaluator->budget.failure);
  g_ptr_array_unref (evaluator->waiting);
  g_free (evaluator->states);
  g_free (evaluator->outline);
  g_free (evaluator);
}

static void
evaluator_init (WsEvaluator *evaluator, const WsFrame *frame, const WsInstruction *instruction,
                WsRow row)
{
  const WsCells *cells = frame->host->cells;
  WsDynamic *dynamic = ws_dynamics_find (cells->dynamics, instruction->column, row);
  WsOutline *outline = ws_outline_new (instruction->formula, instruction->column, cells);

  *evaluator = (WsEvaluator){
    .frame = frame,
    .cells = cells,
    .root = instruction->node,
    .outline = outline,
    .states = g_new0 (WsNodeState, outline->n_nodes),
    .dynamic = dynamic != NULL && dynamic->formula == instruction->formula ? dynamic : NULL,
    .budget = { .cancellable = frame->host->cancellable },
    .waiting = g_ptr_array_new (),
    .column = instruction->column,
  };
}

/* Until the next pass, the array may have another size than the cells laid out for it. */
static WsValue
read_spilled (const WsCells *cells, const WsReference *marker, int column, WsRow row)
{
  WsArea place = ws_reference_area (marker, column, (WsRows){ row, row + 1 });
  const WsDynamic *dynamic =
      ws_dynamics_find (cells->dynamics, place.first_column, place.rows.first);
  const WsArray *array = ws_dynamic_anchor (dynamic, place.rows.first)->array;

  if (ws_cells_get (cells, place.first_column, place.rows.first) == WS_ERROR_CYCLE)
    return WS_ERROR_CYCLE;
  if (array == NULL || column - place.first_column >= array->width)
    return WS_BLANK;
  return ws_array_at (array, row - place.rows.first, column - place.first_column);
}

void
ws_frame_evaluate (WsFrame *frame, const WsInstruction *instruction, WsCall *call, WsRows rows,
                   WsValue *out)
{
  const WsCells *cells = frame->host->cells;
  WsEvaluator *evaluator;
  gboolean had_failed;

  if (instruction->formula == NULL) {
    for (WsRow row = rows.first; row < rows.end; row++)
      *out++ = read_spilled (cells, &instruction->node->reference, instruction->column, row);
    return;
  }
  evaluator = ws_call_get_memo (call, sizeof (WsEvaluator), evaluator_free);
  if (evaluator->outline == NULL)
    evaluator_init (evaluator, frame, instruction, rows.first);
  had_failed = evaluator->budget.failure != NULL;
  for (evaluator->row = rows.first; evaluator->row < rows.end; evaluator->row++) {
    *out++ =
        ws_memory_budget_take (&evaluator->budget, 0) ? evaluate_row (evaluator) : WS_ERROR_NUM;
    if (!had_failed && evaluator->budget.failure != NULL) {
      ws_dynamics_fail (cells->dynamics, evaluator->column, evaluator->row,
                        g_error_copy (evaluator->budget.failure));
      had_failed = TRUE;
    }
  }
}
