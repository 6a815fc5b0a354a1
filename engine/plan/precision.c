/* Follows dates and keys back through a run's code, and then through the graph. */

#include "plan/precision.h"

/* One look at a run's code, and at that of its elements. */
typedef struct {
  const WsNarrowing *narrowing;
  const WsGraphRun *run;
  GArray *keys;
  gboolean needs_exact, lacks_form, rounds, reads_anything;
} Survey;

static void
add_key (GArray *keys, const WsRange *range, WsRows rows)
{
  WsArea area = { range->first_column, range->end_column, ws_range_reach (range, rows) };

  g_array_append_val (keys, area);
}

static gboolean
is_equality (const WsCode *code, const WsInstruction *instruction)
{
  const WsOperand *operands = ws_code_operands (code, instruction);

  return instruction->function->operation == WS_DO_EQUALITY &&
         (ws_code_at (code, operands[0].value)->types & (WS_MAY_BE_NUMBER | WS_MAY_BE_BLANK)) &&
         (ws_code_at (code, operands[1].value)->types & (WS_MAY_BE_NUMBER | WS_MAY_BE_BLANK));
}

static gboolean
is_about_dates (const WsFunction *function)
{
  return ws_catalog_get_category (&function->info) == WS_CATEGORY_DATES;
}

static gboolean
searches (const WsFunction *function)
{
  return function->work == WS_WORK_LOOKUP || ws_function_takes_criteria (function);
}

/* Whether the least change in the operand could give quite another result. */
static gboolean
is_key (const WsCode *code, const WsInstruction *instruction, guint operand)
{
  const WsFunction *function = instruction->function;

  if (function == NULL)
    return instruction->opcode == WS_CODE_FILTER && operand < 2;
  if (function->aggregate_name != NULL) {
    gboolean has_third = instruction->n_operands > 2 &&
                         ws_code_operands (code, instruction)[2].kind != WS_OPERAND_OMITTED;
    WsConditionalLayout layout =
        ws_conditional_get_layout (function, instruction->n_operands, has_third);

    return operand >= layout.first_pair && operand < layout.end_pair;
  }
  return searches (function) || is_about_dates (function) || is_equality (code, instruction);
}

static void
survey_function (Survey *survey, const WsInstruction *instruction, gboolean is_exact)
{
  const WsFunction *function = instruction->function;
  gboolean rounds;

  if (instruction->formula != NULL || instruction->opcode == WS_CODE_GROUPED) {
    survey->reads_anything = TRUE;
    return;
  }
  /* The host supplies it, from whatever the cells hold. */
  if (instruction->opcode == WS_CODE_CALL && function->of_lists == NULL && !instruction->varies)
    return;
  rounds = function->single != WS_SINGLE_EXACT && !function->only_counts;
  survey->lacks_form |= function->single == WS_SINGLE_NEVER;
  survey->rounds |= rounds;
  survey->needs_exact |= (rounds && is_exact) || searches (function) || is_about_dates (function);
}

/* `rows` are those that the code is computed for. */
static void
survey_code (Survey *survey, const WsCode *code, WsRows rows, gboolean gives_key)
{
  g_autofree gboolean *is_exact = g_new0 (gboolean, code->instructions->len);

  for (guint i = 0; i < code->stores->len; i++)
    is_exact[g_array_index (code->stores, WsStore, i).value] = gives_key;
  for (guint i = code->instructions->len; i-- > 0;) {
    const WsInstruction *instruction = ws_code_at (code, i);
    const WsOperand *operands = ws_code_operands (code, instruction);
    WsRange cell = { instruction->column,
                     instruction->column + 1,
                     { instruction->row, instruction->row } };

    if (instruction->opcode == WS_CODE_LOAD && is_exact[i])
      add_key (survey->keys, &cell, rows);
    survey->needs_exact |= instruction->opcode == WS_CODE_FILTER;
    if (instruction->function != NULL)
      survey_function (survey, instruction, is_exact[i]);
    for (guint j = 0; j < instruction->n_operands; j++) {
      gboolean exact = is_exact[i] || is_key (code, instruction, j);

      if (ws_operand_is_value (&operands[j]))
        is_exact[operands[j].value] |= exact;
      else if (operands[j].kind == WS_OPERAND_SOURCE)
        survey_code (survey, operands[j].element, ws_range_reach (&operands[j].range, rows), exact);
      else if (exact)
        add_key (survey->keys, &operands[j].range, rows);
    }
  }
}

/* A range's first row may be a header, and its last one blank. */
static gboolean
reads_dates (const Survey *survey, const WsCode *code)
{
  const WsNarrowing *narrowing = survey->narrowing;

  for (guint i = 0; i < code->reads->len; i++) {
    const WsRange *range = &g_array_index (code->reads, WsRead, i).range;
    WsRows reach = ws_range_reach (range, survey->run->rows);

    for (int column = range->first_column; column < range->end_column; column++) {
      if (narrowing->holds_date (narrowing->data, column, MIN (reach.first + 1, reach.end - 1)))
        return TRUE;
    }
  }
  return FALSE;
}

void
ws_narrowing_assess (const WsNarrowing *narrowing, WsGraphRun *run, const WsCode *code,
                     GArray *keys)
{
  Survey survey = { .narrowing = narrowing, .run = run, .keys = keys };
  WsArea own = { run->column, run->column + 1, run->rows };

  survey_code (&survey, code, run->rows, FALSE);
  if (survey.reads_anything ||
      narrowing->holds_date (narrowing->data, run->column, run->rows.first))
    g_array_append_val (keys, own);
  if (run->obstacle != WS_ON_DEVICE)
    return;
  if (survey.needs_exact || (survey.rounds && reads_dates (&survey, code)))
    run->obstacle = WS_HOST_EXACT;
  else if (survey.lacks_form)
    run->obstacle = WS_HOST_NEEDS_DOUBLES;
}

static void
make_exact (const WsGraph *graph, WsGraphRun *run, GArray *keys)
{
  if (run->is_exact)
    return;
  run->is_exact = TRUE;
  if (run->obstacle == WS_ON_DEVICE)
    run->obstacle = WS_HOST_EXACT;
  for (guint i = 0; i < run->n_reads; i++)
    add_key (keys, &g_array_index (graph->reads, WsRead, run->first_read + i).range, run->rows);
}

void
ws_graph_keep_exact (WsGraph *graph, GArray *keys)
{
  while (keys->len > 0) {
    WsArea area = g_array_index (keys, WsArea, keys->len - 1);

    g_array_set_size (keys, keys->len - 1);
    for (int column = area.first_column; column < MIN (area.end_column, graph->n_columns);
         column++) {
      WsNodes runs = ws_graph_find_runs (graph, column, area.rows);

      for (guint i = runs.first; i < runs.end; i++)
        make_exact (graph, ws_graph_run (graph, i), keys);
    }
  }
}
