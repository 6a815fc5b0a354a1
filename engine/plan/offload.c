/* Gives each instruction its role, from the stores back to what they need. */

#include "plan/offload.h"

#include "text/format-code.h"

/* A kernel goes through them about ten times, so on more the host's sliding order is quicker. */
#define MAX_SELECTED_VALUES 512

/* Of a selection, text and booleans would count where they are given directly. */
guint
ws_call_count_listed (const WsCode *code, const WsInstruction *call)
{
  const WsOperand *operands = ws_code_operands (code, call);
  gboolean selects = ws_instruction_does (call, WS_DO_SELECT) && call->varies;
  gint64 n_values = 0;

  if (call->opcode != WS_CODE_CALL || (call->function->of_lists == NULL && !selects))
    return 0;
  for (guint i = 0; i < call->n_operands; i++) {
    const WsRange *range = &operands[i].range;

    if (ws_operand_is_value (&operands[i])) {
      if (selects && (ws_code_at (code, operands[i].value)->types & ~WS_MAY_BE_NUMBER) != 0)
        return 0;
      n_values++;
    } else if (range->rows[0].absolute == range->rows[1].absolute) {
      n_values +=
          (gint64) ws_range_width (range) * (range->rows[1].index - range->rows[0].index + 1);
    } else {
      return 0;
    }
  }
  return n_values <= (selects ? MAX_SELECTED_VALUES : WS_MAX_LIST_VALUES) ? (guint) n_values : 0;
}

static void
use (guint8 *roles, guint value)
{
  if (value != WS_NO_VALUE)
    roles[value] = WS_ROLE_DEVICE;
}

static gboolean
use_lookup (const WsCode *code, const WsInstruction *call, WsTexts *texts, guint8 *roles)
{
  WsLookup lookup;

  if (!ws_lookup_describe (code, call, texts, &lookup))
    return FALSE;
  for (guint i = 0; i < lookup.n_terms; i++) {
    if (lookup.terms[i].kind != WS_TERM_FILTER)
      use (roles, lookup.terms[i].value);
  }
  use (roles, lookup.far_bound);
  use (roles, lookup.row);
  use (roles, lookup.column);
  use (roles, lookup.if_missing);
  return TRUE;
}

static gboolean
use_operands (const WsCode *code, const WsInstruction *instruction, WsTexts *texts, guint8 *roles)
{
  const WsOperand *operands = ws_code_operands (code, instruction);

  for (guint i = 0; i < instruction->n_operands; i++) {
    g_autofree guint8 *inner = NULL;

    if (ws_operand_is_value (&operands[i]) && (instruction->opcode != WS_CODE_FILTER || i != 1))
      use (roles, operands[i].value);
    if (operands[i].kind == WS_OPERAND_SOURCE &&
        !(inner = ws_code_assign_roles (operands[i].element, TRUE, texts)))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  const WsCode *code;
  WsTexts *texts;
} Tabling;

/* A join such as ">"&A2 needs no table, as a lookup takes its number. */
static gboolean
is_by_column (const WsValueTable *table, const WsInstruction *call, gconstpointer data)
{
  const Tabling *tabling = data;
  const WsCode *code = tabling->code;

  return table->n_keys == 1 && ws_code_at (code, table->keys[0])->opcode == WS_CODE_LOAD &&
         call->formula == NULL && call->function->work == WS_WORK_TEXT &&
         call->function->form == WS_FORM_HOST &&
         ws_code_find_bare_bound (code, (guint) (call - ws_code_at (code, 0)), tabling->texts) == 0;
}

WsValueTable *
ws_code_find_supplied_tables (const WsCode *code, WsTexts *texts)
{
  return code->kind >= WS_STEP_TEXT
             ? ws_code_find_tables (code, texts, is_by_column, &(Tabling){ code, texts })
             : NULL;
}

static gboolean
shows_day (const WsCode *code, const WsInstruction *call, WsTexts *texts)
{
  const WsInstruction *written = ws_instruction_does (call, WS_DO_FORMAT) && call->formula == NULL
                                     ? ws_code_at (code, ws_code_operands (code, call)[1].value)
                                     : call;
  g_autoptr (WsFormatCode) format = NULL;

  if (written->opcode == WS_CODE_CONSTANT && ws_is_text (written->constant))
    format = ws_format_code_new (ws_texts_get (texts, written->constant));
  return format != NULL && ws_format_code_shows_only_day (format);
}

gboolean
ws_code_reads_only_day (const WsCode *code, guint value, guint key, WsTexts *texts)
{
  g_autofree gboolean *needed = g_new0 (gboolean, value + 1);

  ws_code_mark_needs (code, value, needed);
  for (guint i = key + 1; i <= value; i++) {
    const WsInstruction *reader = ws_code_at (code, i);
    const WsOperand *operands = ws_code_operands (code, reader);

    for (guint j = 0; needed[i] && j < reader->n_operands; j++) {
      if (ws_operand_is_value (&operands[j]) && operands[j].value == key &&
          !shows_day (code, reader, texts))
        return FALSE;
    }
  }
  return TRUE;
}

/* Of "<>"&A2 the host gives only the operand, which a kernel would take for a key. */
static gboolean
has_table (const WsCode *code, const WsValueTable *table, guint value, WsTexts *texts)
{
  return table->n_keys > 0 && ws_code_find_bare_test (code, value, texts) == 0;
}

guint8 *
ws_code_assign_roles (const WsCode *code, gboolean is_element, WsTexts *texts)
{
  g_autofree guint8 *roles = g_new0 (guint8, code->instructions->len);
  g_autofree WsValueTable *tables = is_element ? NULL : ws_code_find_supplied_tables (code, texts);

  for (guint i = 0; i < code->stores->len; i++)
    use (roles, g_array_index (code->stores, WsStore, i).value);
  for (guint i = code->instructions->len; i-- > 0;) {
    const WsInstruction *instruction = ws_code_at (code, i);
    gboolean calls_host =
        instruction->opcode == WS_CODE_CALL && ws_call_count_listed (code, instruction) == 0;

    if (roles[i] == WS_ROLE_UNUSED || instruction->opcode == WS_CODE_CONSTANT)
      continue;
    if (!instruction->varies && (calls_host || is_element)) {
      roles[i] = WS_ROLE_SUPPLIED;
    } else if (tables != NULL && has_table (code, &tables[i], i, texts)) {
      roles[i] = WS_ROLE_TABLED;
      use (roles, tables[i].keys[0]);
    } else if (!(calls_host ? use_lookup : use_operands) (code, instruction, texts, roles)) {
      return NULL;
    }
  }
  return g_steal_pointer (&roles);
}

void
ws_code_mark_needs (const WsCode *code, guint value, gboolean *needed)
{
  needed[value] = TRUE;
  for (guint i = value + 1; i-- > 0;) {
    const WsInstruction *instruction = ws_code_at (code, i);
    const WsOperand *operands = ws_code_operands (code, instruction);

    for (guint j = 0; needed[i] && j < instruction->n_operands; j++) {
      if (ws_operand_is_value (&operands[j]))
        needed[operands[j].value] = TRUE;
    }
  }
}

static void
list_value_reads (const WsCode *code, guint value, GArray *ranges)
{
  g_autofree gboolean *needed = g_new0 (gboolean, value + 1);
  gboolean reads_ranges = FALSE;

  ws_code_mark_needs (code, value, needed);
  for (guint i = 0; i <= value; i++) {
    const WsInstruction *instruction = ws_code_at (code, i);
    WsRange cell = { instruction->column,
                     instruction->column + 1,
                     { instruction->row, instruction->row } };

    if (needed[i] && instruction->opcode == WS_CODE_LOAD)
      g_array_append_val (ranges, cell);
    reads_ranges |= needed[i] && instruction->opcode >= WS_CODE_AGGREGATE;
  }

  /* Reads are not listed by instruction. */
  for (guint i = 0; reads_ranges && i < code->reads->len; i++) {
    const WsRange *range = &g_array_index (code->reads, WsRead, i).range;

    if (ws_range_is_fixed (range))
      g_array_append_vals (ranges, range, 1);
  }
}

void
ws_supply_list_reads (const WsSupply *supply, WsTexts *texts, GArray *ranges)
{
  WsLookup lookup;

  if (supply->kind != WS_SUPPLY_INDEX) {
    list_value_reads (supply->code, supply->value, ranges);
    return;
  }
  ws_lookup_describe (supply->code, ws_code_at (supply->code, supply->value), texts, &lookup);
  for (guint i = 0; i < lookup.n_terms; i++) {
    g_array_append_val (ranges, lookup.terms[i].range);
    if (lookup.terms[i].kind == WS_TERM_FILTER)
      list_value_reads (supply->code, lookup.terms[i].value, ranges);
  }
}
