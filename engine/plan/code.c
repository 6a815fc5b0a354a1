/* Building code. An instruction that is there already is found rather than added. */

#include "plan/code.h"

/* How far back an equal instruction is looked for. */
#define SEARCH_DEPTH 256

static void
operand_clear (gpointer data)
{
  g_clear_pointer (&((WsOperand *) data)->element, ws_code_unref);
}

WsCode *
ws_code_new (void)
{
  WsCode *code = g_atomic_rc_box_new0 (WsCode);

  code->instructions = g_array_sized_new (FALSE, FALSE, sizeof (WsInstruction), 8);
  code->operands = g_array_sized_new (FALSE, FALSE, sizeof (WsOperand), 8);
  code->stores = g_array_new (FALSE, FALSE, sizeof (WsStore));
  code->reads = g_array_new (FALSE, FALSE, sizeof (WsRead));
  g_array_set_clear_func (code->operands, operand_clear);
  return code;
}

WsCode *
ws_code_ref (WsCode *code)
{
  return g_atomic_rc_box_acquire (code);
}

static void
code_clear (gpointer data)
{
  WsCode *code = data;

  g_array_unref (code->instructions);
  g_array_unref (code->operands);
  g_array_unref (code->stores);
  g_array_unref (code->reads);
}

void
ws_code_unref (WsCode *code)
{
  g_atomic_rc_box_release_full (code, code_clear);
}

void
ws_code_reset (WsCode *code)
{
  *code = (WsCode){
    .instructions = g_array_set_size (code->instructions, 0),
    .operands = g_array_set_size (code->operands, 0),
    .stores = g_array_set_size (code->stores, 0),
    .reads = g_array_set_size (code->reads, 0),
  };
}

static gboolean
coordinates_equal (WsCoordinate a, WsCoordinate b)
{
  return a.index == b.index && a.absolute == b.absolute;
}

static gboolean
operands_equal (const WsOperand *a, const WsOperand *b)
{
  if (a->kind != b->kind)
    return FALSE;
  if (ws_operand_is_value (a))
    return a->value == b->value;
  return a->range.first_column == b->range.first_column &&
         a->range.end_column == b->range.end_column &&
         coordinates_equal (a->range.rows[0], b->range.rows[0]) &&
         coordinates_equal (a->range.rows[1], b->range.rows[1]) &&
         (a->element == NULL || ws_code_equal (a->element, b->element));
}

static gboolean
instructions_equal (const WsCode *code_a, const WsInstruction *a, const WsCode *code_b,
                    const WsInstruction *b)
{
  if (a->opcode != b->opcode || a->function != b->function || a->column != b->column ||
      a->constant != b->constant || a->coercion != b->coercion || a->n_operands != b->n_operands ||
      a->formula != b->formula || a->expr != b->expr || !coordinates_equal (a->row, b->row))
    return FALSE;
  for (guint i = 0; i < a->n_operands; i++) {
    if (!operands_equal (ws_code_operands (code_a, a) + i, ws_code_operands (code_b, b) + i))
      return FALSE;
  }
  return TRUE;
}

guint
ws_code_emit (WsCode *code, WsInstruction instruction, const WsOperand *operands, guint n_operands)
{
  guint n_before = code->instructions->len;

  instruction.first_operand = code->operands->len;
  instruction.n_operands = n_operands;
  g_array_append_vals (code->operands, operands, n_operands);
  for (guint i = 0; i < n_operands; i++) {
    instruction.varies |= ws_operand_is_value (&operands[i])
                              ? ws_code_at (code, operands[i].value)->varies
                              : !ws_range_is_fixed (&operands[i].range);
  }

  /* For a device equal constants stay apart, or changing a number would change the kernel. */
  if (instruction.opcode != WS_CODE_CONSTANT || code->is_for_host) {
    for (guint i = n_before - MIN (n_before, SEARCH_DEPTH); i < n_before; i++) {
      if (instructions_equal (code, ws_code_at (code, i), code, &instruction)) {
        g_array_set_size (code->operands, instruction.first_operand);
        return i;
      }
    }
  }
  g_array_append_val (code->instructions, instruction);
  return n_before;
}

guint
ws_code_hash (const WsCode *code)
{
  guint hash = 0;

  for (guint i = 0; i < code->instructions->len; i++) {
    const WsInstruction *instruction = ws_code_at (code, i);

    /* Round numbers differ only in their upper half, which g_int64_hash() may ignore. */
    hash = hash * 31 + instruction->column + g_direct_hash (instruction->function) +
           (guint) (instruction->constant ^ instruction->constant >> 32);
  }
  return hash;
}

gboolean
ws_code_equal (const WsCode *a, const WsCode *b)
{
  if (a->instructions->len != b->instructions->len || a->stores->len != b->stores->len)
    return FALSE;
  for (guint i = 0; i < a->stores->len; i++) {
    if (ws_code_get_result (a, i) != ws_code_get_result (b, i))
      return FALSE;
  }
  for (guint i = 0; i < a->instructions->len; i++) {
    if (!instructions_equal (a, ws_code_at (a, i), b, ws_code_at (b, i)))
      return FALSE;
  }
  return TRUE;
}
