/* Counts a run's instructions, buffers and totalled rows. */

#include "plan/assess.h"

#include "formula/runs.h"
#include "plan/folds.h"

/* A short run that totals this many rows goes where they are. */
#define MIN_DEVICE_TOTAL_ROWS 1024

/* What bounds a wide kernel's text, and so the time to build it. */
#define MAX_WIDE_LINES 1500
#define MAX_WIDE_TABLES 60

/* An index, a tree, and a table of ranks. Each term may add a column and two tables of keys. */
#define LOOKUP_BUFFERS 3

#define TOTAL_COST 3
#define WINDOW_COST 16
#define HOST_CALL_COST 100

static double
count_totalled_rows (const WsCode *code, const WsGraphRun *run, const WsCells *cells)
{
  double n_rows = 0;

  for (guint i = 0; i < code->operands->len; i++) {
    const WsOperand *operand = &g_array_index (code->operands, WsOperand, i);
    WsRows reach = ws_range_reach (&operand->range, run->rows);

    if (operand->kind == WS_OPERAND_SOURCE)
      n_rows += ws_rows_count (ws_rows_intersect (reach, (WsRows){ 0, cells->n_rows }));
  }
  return n_rows;
}

static guint
count_buffers (const WsCode *code, WsTexts *texts)
{
  guint n_buffers = code->stores->len;

  for (guint i = 0; i < code->instructions->len; i++) {
    const WsInstruction *instruction = ws_code_at (code, i);
    const WsOperand *operands = ws_code_operands (code, instruction);
    gboolean is_listed = ws_call_count_listed (code, instruction) > 0;
    WsLookup lookup;

    n_buffers += instruction->opcode == WS_CODE_LOAD || instruction->opcode == WS_CODE_FILTER;
    n_buffers += instruction->opcode == WS_CODE_CALL && instruction->varies &&
                 instruction->function->work == WS_WORK_TEXT;
    if (instruction->opcode == WS_CODE_CALL &&
        ws_lookup_describe (code, instruction, texts, &lookup))
      n_buffers += LOOKUP_BUFFERS + 3 * lookup.n_terms + ws_range_width (&lookup.results);
    n_buffers += instruction->opcode == WS_CODE_GROUPED ? LOOKUP_BUFFERS + 1 : 0;
    for (guint j = 0; j < instruction->n_operands; j++) {
      if (operands[j].kind == WS_OPERAND_SOURCE)
        n_buffers += count_buffers (operands[j].element, texts);
      else if (operands[j].kind == WS_OPERAND_RANGE && is_listed)
        n_buffers += ws_range_width (&operands[j].range);
    }
  }
  return n_buffers;
}

gboolean
ws_code_is_wide (const WsCode *code, WsTexts *texts)
{
  return count_buffers (code, texts) > WS_MAX_BUFFERS;
}

/* The trees, indexes and criteria, which keep an argument each. */
static guint
count_tables (const WsCode *code)
{
  g_autoptr (GHashTable) criteria = g_hash_table_new (NULL, NULL);
  guint n_tables = 0;

  for (guint i = 0; i < code->instructions->len; i++) {
    const WsInstruction *instruction = ws_code_at (code, i);
    const WsOperand *operands = ws_code_operands (code, instruction);

    if (instruction->opcode == WS_CODE_FILTER)
      n_tables +=
          g_hash_table_add (criteria, GSIZE_TO_POINTER ((gsize) operands[1].value * WS_MAX_COLUMNS +
                                                        instruction->column));
    if (instruction->opcode == WS_CODE_CALL && instruction->varies &&
        ws_call_count_listed (code, instruction) == 0)
      n_tables += 2;
    for (guint j = 0; j < instruction->n_operands; j++) {
      if (operands[j].kind == WS_OPERAND_SOURCE)
        n_tables += 1 + count_tables (operands[j].element);
    }
  }
  return n_tables;
}

static float
cost_of (const WsCode *code, const WsInstruction *instruction)
{
  const WsOperand *operands = ws_code_operands (code, instruction);
  int cost = 1;

  if (instruction->function == NULL)
    return 1;
  if (instruction->opcode >= WS_CODE_CALL)
    cost = HOST_CALL_COST;
  for (guint i = 0; instruction->opcode == WS_CODE_AGGREGATE && i < instruction->n_operands; i++)
    cost += operands[i].kind == WS_OPERAND_SOURCE ? WINDOW_COST : TOTAL_COST;
  return (float) (cost + instruction->function->extra_cost);
}

/* A kernel's table is for a column of inputs that repeats a few texts or whole numbers. */
static gboolean
has_good_tables (const WsGraphRun *run, const WsCode *code, const WsValueTable *tables,
                 const WsCells *cells)
{
  for (guint i = 0; i < code->instructions->len; i++) {
    const WsInstruction *key = ws_code_at (code, tables[i].keys[0]);
    WsKeySample sample;

    if (tables[i].n_keys == 0)
      continue;
    if (ws_rows_count (run->rows) < WS_MIN_TABLE_ROWS ||
        ws_runs_overlap (cells->runs[key->column],
                         ws_range_reach (&(WsRange){ .rows = { key->row, key->row } }, run->rows)))
      return FALSE;
    sample =
        ws_value_table_sample (&tables[i], code, cells, run->rows,
                               ws_code_reads_only_day (code, i, tables[i].keys[0], cells->texts));
    if (!sample.suits_kernels || sample.repeats < WS_MIN_TABLE_REPEATS)
      return FALSE;
  }
  return TRUE;
}

/* Either side only gathers from the tables, so the calls within them cost the rows nothing. */
static float
add_up_device_costs (const WsCode *code, const guint8 *roles)
{
  float cost = 0;

  for (guint i = 0; i < code->instructions->len; i++) {
    if (ws_code_at (code, i)->varies && roles[i] != WS_ROLE_UNUSED)
      cost += roles[i] == WS_ROLE_TABLED ? TOTAL_COST : cost_of (code, ws_code_at (code, i));
  }
  return cost;
}

guint
ws_assess_run (WsGraphRun *run, const WsCode *code, const WsCells *cells)
{
  guint n_buffers = 0;
  double n_totalled = count_totalled_rows (code, run, cells);
  g_autofree guint8 *roles = NULL;
  g_autofree WsValueTable *tables = NULL;

  run->kind = code->kind;
  if (ws_rows_count (run->rows) == 1 && (run->kind == WS_STEP_WINDOW || run->kind == WS_STEP_SCAN))
    run->kind = WS_STEP_REDUCE;
  run->run_cost = (float) (n_totalled * TOTAL_COST);
  for (guint i = 0; i < code->instructions->len; i++) {
    const WsInstruction *instruction = ws_code_at (code, i);

    if (instruction->varies)
      run->row_cost += cost_of (code, instruction);
  }

  if (ws_rows_count (run->rows) < WS_MIN_DEVICE_ROWS && n_totalled < MIN_DEVICE_TOTAL_ROWS) {
    run->obstacle = WS_HOST_SHORT_RUN;
    return 0;
  }
  n_buffers = count_buffers (code, cells->texts);
  roles = ws_code_assign_roles (code, FALSE, cells->texts);
  tables = roles != NULL ? ws_code_find_supplied_tables (code, cells->texts) : NULL;
  if (tables != NULL && (n_buffers > WS_MAX_BUFFERS || !has_good_tables (run, code, tables, cells)))
    g_clear_pointer (&roles, g_free);
  else if (tables != NULL)
    run->row_cost = add_up_device_costs (code, roles);
  if (roles == NULL)
    run->obstacle = WS_HOST_FUNCTION;
  else if (n_buffers > WS_MAX_BUFFERS &&
           (count_tables (code) > MAX_WIDE_TABLES ||
            ws_code_fold (code, roles, cells->texts) > MAX_WIDE_LINES))
    run->obstacle = WS_HOST_TOO_MANY_INPUTS;
  return n_buffers;
}
