/* Loops over like terms. The first term is the loop's body, and each turn moves `parameters` on to
 * the next one's. */

#include "opencl/generator.h"

#include "plan/folds.h"

static void
print_term (WsGenerator *generator, const WsOperand *values, guint n_values)
{
  WsFoldTerm term;

  ws_fold_term_init (&term, generator->code, values, n_values);
  for (guint i = 0; i < term.n_members; i++)
    ws_print_instruction (generator, term.members[i], WS_ROLE_DEVICE);
}

/* Leaves the loop open, after the first term. */
static void
open_loop (WsGenerator *generator, guint n_terms, const WsOperand *values, guint n_values)
{
  guint n_before = generator->kernel->parameters->len;
  gsize start = generator->out->len;
  g_autofree char *head = NULL;

  print_term (generator, values, n_values);
  head = g_strdup_printf ("    for (int term = 0; term < %u; term++) {\n"
                          "    global const ws_value *const outer = parameters;\n    {\n"
                          "    global const ws_value *const parameters = outer + term * %u;\n",
                          n_terms, generator->kernel->parameters->len - n_before);
  g_string_insert (generator->out, (gssize) start, head);
}

/* A later term adds its parameters, but no text. */
static void
add_term (WsGenerator *generator, const WsOperand *values, guint n_values)
{
  gsize length = generator->out->len;

  print_term (generator, values, n_values);
  g_string_truncate (generator->out, length);
}

guint
ws_print_aggregate_fold (WsGenerator *generator, guint index, guint operand)
{
  const WsInstruction *aggregate = ws_code_at (generator->code, index);
  const WsOperand *values = ws_code_operands (generator->code, aggregate) + operand;
  guint n_terms = ws_aggregate_count_fold (generator->code, aggregate, operand);
  guint width = ws_aggregate_get_term_width (aggregate);
  int kind = aggregate->function->summary;

  if (n_terms == 0)
    return 0;
  open_loop (generator, n_terms, values, width);
  for (gsize i = 1; i < n_terms; i++)
    add_term (generator, values + i * width, width);
  ws_print (generator, "    s%u = ws_summary_merge (%d, s%u, ", index, kind, index);
  ws_print_summary_of (generator, aggregate, values);
  ws_print (generator, ");\n    }}\n");
  return n_terms * width;
}

static const WsOperand *
get_link_operands (const WsCode *code, const GArray *links, guint link)
{
  return ws_code_operands (code, ws_code_at (code, g_array_index (links, guint, link)));
}

gboolean
ws_print_chain (WsGenerator *generator, guint index)
{
  const WsCode *code = generator->code;
  g_autoptr (GArray) links = ws_chain_find (code, index);
  const WsOperand *first;

  if (links == NULL)
    return FALSE;
  first = get_link_operands (code, links, 0);
  ws_print (generator, "    ws_value v%u = v%u;\n", index, first[0].value);
  open_loop (generator, links->len, first + 1, 1);
  for (guint i = 1; i < links->len; i++)
    add_term (generator, get_link_operands (code, links, i) + 1, 1);
  ws_print (generator, "    v%u = ", index);
  ws_print_kernel_call (generator, ws_code_at (code, index),
                        (WsOperand[]){ { .value = index }, first[1] });
  ws_print (generator, ";\n    }}\n");
  return TRUE;
}
