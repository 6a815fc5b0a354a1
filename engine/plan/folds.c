/* Finds like terms by comparing their instructions, and counts the lines that a kernel still
 * needs. */

#include "plan/folds.h"

#define MIN_FOLD_TERMS 8

static int
find_value (const guint *values, guint n_values, guint value)
{
  for (guint i = 0; i < n_values; i++) {
    if (values[i] == value)
      return (int) i;
  }
  return -1;
}

static gboolean
append_value (guint *values, guint *n_values, guint value)
{
  if (*n_values == WS_MAX_TERM_SIZE)
    return FALSE;
  values[(*n_values)++] = value;
  return TRUE;
}

/* The host prepares a filter's criterion. */
static gboolean
is_criterion (const WsInstruction *instruction, guint operand)
{
  return instruction->opcode == WS_CODE_FILTER && operand == 1;
}

static gboolean
add_to_term (WsFoldTerm *term, const WsCode *code, guint value, guint depth)
{
  const WsInstruction *instruction = ws_code_at (code, value);

  if (find_value (term->members, term->n_members, value) >= 0)
    return TRUE;
  if (instruction->opcode >= WS_CODE_AGGREGATE)
    return append_value (term->inputs, &term->n_inputs, value);
  for (guint i = 0; i < instruction->n_operands; i++) {
    if (!is_criterion (instruction, i) &&
        (depth == WS_MAX_TERM_SIZE ||
         !add_to_term (term, code, ws_code_operands (code, instruction)[i].value, depth + 1)))
      return FALSE;
  }
  return append_value (term->members, &term->n_members, value);
}

gboolean
ws_fold_term_init (WsFoldTerm *term, const WsCode *code, const WsOperand *values, guint n_values)
{
  term->n_members = term->n_inputs = 0;
  for (guint i = 0; i < n_values; i++) {
    if (!ws_operand_is_value (&values[i]) || !add_to_term (term, code, values[i].value, 0))
      return FALSE;
  }
  return TRUE;
}

/* Whether the operands are the same members of their terms, or the same values from outside. */
static gboolean
operands_match (const WsFoldTerm *a, const WsOperand *of_a, const WsFoldTerm *b,
                const WsOperand *of_b, guint n_operands)
{
  for (guint i = 0; i < n_operands; i++) {
    int place = find_value (a->members, a->n_members, of_a[i].value);

    if (place != find_value (b->members, b->n_members, of_b[i].value) ||
        (place < 0 && of_a[i].value != of_b[i].value))
      return FALSE;
  }
  return TRUE;
}

static gboolean
are_alike (const WsCode *code, const WsOperand *of_a, const WsOperand *of_b, guint n_values)
{
  WsFoldTerm a, b;

  if (!ws_fold_term_init (&a, code, of_a, n_values) ||
      !ws_fold_term_init (&b, code, of_b, n_values) || a.n_members != b.n_members)
    return FALSE;
  for (guint i = 0; i < a.n_members; i++) {
    const WsInstruction *x = ws_code_at (code, a.members[i]), *y = ws_code_at (code, b.members[i]);
    const WsOperand *of_x = ws_code_operands (code, x), *of_y = ws_code_operands (code, y);

    if (x->opcode != y->opcode || x->function != y->function || x->coercion != y->coercion ||
        x->row.absolute != y->row.absolute || x->n_operands != y->n_operands ||
        !operands_match (&a, of_x, &b, of_y, x->n_operands) ||
        (x->opcode == WS_CODE_FILTER && (of_x[1].value != of_y[1].value || x->column != y->column)))
      return FALSE;
  }
  return operands_match (&a, of_a, &b, of_b, n_values);
}

guint
ws_aggregate_get_term_width (const WsInstruction *aggregate)
{
  return aggregate->function->summary == WS_SUMMARY_PAIRS ? 2 : 1;
}

guint
ws_aggregate_count_fold (const WsCode *code, const WsInstruction *aggregate, guint operand)
{
  const WsOperand *first = ws_code_operands (code, aggregate) + operand;
  guint width = ws_aggregate_get_term_width (aggregate), n_terms = 1;

  while (operand + (n_terms + 1) * width <= aggregate->n_operands &&
         are_alike (code, first, first + (gsize) n_terms * width, width))
    n_terms++;
  return n_terms >= MIN_FOLD_TERMS ? n_terms : 0;
}

GArray *
ws_chain_find (const WsCode *code, guint last)
{
  const WsInstruction *model = ws_code_at (code, last), *link = model;
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (guint));

  while (
      link->opcode == WS_CODE_KERNEL && link->function == model->function &&
      link->n_operands == 2 &&
      are_alike (code, ws_code_operands (code, model) + 1, ws_code_operands (code, link) + 1, 1)) {
    g_array_prepend_val (links, last);
    last = ws_code_operands (code, link)->value;
    link = ws_code_at (code, last);
  }
  return links->len >= MIN_FOLD_TERMS ? g_steal_pointer (&links) : NULL;
}

/* These mark what an instruction needs outside its loops, and return its size. */

static guint
need_term (const WsCode *code, const WsOperand *values, guint n_values, gboolean *needed)
{
  WsFoldTerm term;

  ws_fold_term_init (&term, code, values, n_values);
  for (guint i = 0; i < term.n_inputs; i++)
    needed[term.inputs[i]] = TRUE;
  return term.n_members;
}

static guint
need_operand (const WsOperand *operand, gboolean *needed)
{
  if (ws_operand_is_value (operand))
    needed[operand->value] = TRUE;
  return operand->kind == WS_OPERAND_SOURCE ? operand->element->instructions->len : 0;
}

static guint
need_aggregate (const WsCode *code, const WsInstruction *aggregate, gboolean *needed)
{
  const WsOperand *operands = ws_code_operands (code, aggregate);
  guint size = 0;

  for (guint i = 0; i < aggregate->n_operands; size++) {
    guint width = ws_operand_is_value (&operands[i]) ? ws_aggregate_get_term_width (aggregate) : 1;
    guint n_terms = ws_aggregate_count_fold (code, aggregate, i);

    if (n_terms > 0)
      size += need_term (code, &operands[i], width, needed);
    for (guint j = 0; n_terms == 0 && j < width; j++)
      size += need_operand (&operands[i + j], needed);
    i += MAX (n_terms, 1) * width;
  }
  return size;
}

static guint
need_instruction (const WsCode *code, guint index, WsTexts *texts, gboolean *needed)
{
  const WsInstruction *instruction = ws_code_at (code, index);
  const WsOperand *operands = ws_code_operands (code, instruction);
  g_autoptr (GArray) links = ws_chain_find (code, index);
  guint size = 1;
  WsLookup lookup;

  if (instruction->opcode == WS_CODE_AGGREGATE)
    return need_aggregate (code, instruction, needed);
  if (links != NULL) {
    operands = ws_code_operands (code, ws_code_at (code, g_array_index (links, guint, 0)));
    return need_operand (operands, needed) + need_term (code, operands + 1, 1, needed);
  }
  for (guint i = 0; i < instruction->n_operands; i++) {
    need_operand (&operands[i], needed);
    if (operands[i].kind == WS_OPERAND_RANGE && ws_call_count_listed (code, instruction) > 0)
      size += ws_range_width (&operands[i].range);
  }
  if (instruction->opcode == WS_CODE_CALL && ws_lookup_describe (code, instruction, texts, &lookup))
    size += ws_range_width (&lookup.results);
  return size;
}

guint
ws_code_fold (const WsCode *code, guint8 *roles, WsTexts *texts)
{
  g_autofree gboolean *needed = g_new0 (gboolean, code->instructions->len);
  guint size = 0;

  for (guint i = 0; i < code->stores->len; i++)
    needed[g_array_index (code->stores, WsStore, i).value] = TRUE;
  for (guint i = code->instructions->len; i-- > 0;) {
    const WsInstruction *instruction = ws_code_at (code, i);

    if (!needed[i]) {
      roles[i] = WS_ROLE_UNUSED;
    } else if (roles[i] == WS_ROLE_DEVICE) {
      size += need_instruction (code, i, texts, needed);
    } else {
      /* A lookup may take its bound from within an operand that it does not use. */
      for (guint j = 0; j < instruction->n_operands; j++)
        need_operand (ws_code_operands (code, instruction) + j, needed);
    }
  }
  return size;
}
