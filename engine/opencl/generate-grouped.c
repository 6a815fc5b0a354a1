/* WS_CODE_GROUPED: what its index is built from, and how a row reads its group. */

#include "functions/kernels.h"
#include "functions/running.h"
#include "opencl/generator.h"
#include "plan/grouped.h"

#define MARKS_PER_KEY 2

typedef struct {
  WsGrouped grouped;
  const WsInstruction *instruction;
  gboolean drops_zeros;
  gboolean counts_zeros; /* they take no place in a sum's tree, so a last key sets them apart */
  guint n_keys;          /* of the index */
} Call;

static Call
describe (const WsCode *code, guint value)
{
  const WsInstruction *instruction = ws_code_at (code, value);
  Call call = { .grouped = ws_grouped_describe (code, instruction), .instruction = instruction };

  if (call.grouped.use == WS_GROUPED_TOTAL && instruction->function->summary == WS_SUMMARY_SUM) {
    call.drops_zeros = ws_total_ignores_zeros (instruction->function);
    call.counts_zeros = !call.drops_zeros;
  }
  call.n_keys = MAX (call.grouped.n_keys + call.counts_zeros, 1);
  return call;
}

static gboolean
share_index (const Call *a, const Call *b)
{
  const WsOperand *own = a->grouped.source, *other = b->grouped.source;

  return a->grouped.use == b->grouped.use && a->drops_zeros == b->drops_zeros &&
         a->counts_zeros == b->counts_zeros &&
         ws_ranges_have_one_shape (&own->range, &other->range) &&
         own->range.rows[0].index == other->range.rows[0].index &&
         ws_code_equal (own->element, other->element);
}

/* Whether that result of the element counts for anything. */
static void
print_test (WsGenerator *element, const Call *call, guint result)
{
  guint value = ws_code_get_result (element->code, result);

  if (call->grouped.use == WS_GROUPED_FIRST)
    ws_print (element, "v%u == WS_TRUE", value);
  else
    ws_print (element, "%s (v%u)",
              call->grouped.use == WS_GROUPED_RANK ? "ws_is_number" : "ws_is_summarised", value);
  if (call->drops_zeros)
    ws_print (element, " && v%u != 0", value);
}

static void
print_keys (WsGenerator *element, const Call *call, guint marks)
{
  g_autofree guint8 *roles = ws_code_assign_roles (element->code, TRUE, element->cells->texts);
  guint cell = ws_code_get_result (element->code, WS_GROUPED_CELL), n_keys = call->grouped.n_keys;

  ws_print (element, "    const int side = 0;\n");
  for (guint i = 0; i < element->code->instructions->len; i++)
    ws_print_instruction (element, i, roles[i]);
  ws_print (element, "    const bool is_kept = ");
  print_test (element, call, WS_GROUPED_CELL);
  ws_print (element, ";\n    ws_value verdict = ");
  print_test (element, call, WS_GROUPED_OUTSIDE);
  ws_print (element, " ? WS_NEEDS_HOST : 0;\n");
  for (guint i = 0; i < n_keys; i++)
    ws_print (element,
              "    keys[%u] = ws_key_of (table%u, v%u);\n"
              "    verdict = ws_is_error (keys[%u]) ? WS_NEEDS_HOST : verdict;\n"
              "    if (is_kept)\n      ws_mark_key (parameters + %u, keys[%u]);\n",
              i, ws_generator_find_table (element, WS_KEY_EXACT),
              ws_code_get_result (element->code, WS_GROUPED_KEYS + i), i, marks + MARKS_PER_KEY * i,
              i);
  ws_print_host_check (element, "verdict");
  if (call->n_keys > n_keys)
    ws_print (element, "    keys[%u] = %d && v%u == 0;\n", n_keys, call->counts_zeros, cell);
  ws_print (element, "    keys[$count] = ws_unless_tail ($index, position, %s(v%u));\n",
            call->grouped.use == WS_GROUPED_RANK ? "ws_key_of_number " : "", cell);
}

static guint
find_index (WsGenerator *generator, guint value, const Call *call)
{
  GArray *supplies = generator->kernel->supplies;
  WsGroupedUse use = call->grouped.use;
  g_autoptr (GString) text = g_string_new (NULL);
  WsGenerator element = *generator;
  guint supply, marks = generator->kernel->parameters->len;

  for (guint i = 0; i < supplies->len; i++) {
    const WsSupply *old = &g_array_index (supplies, WsKernelSupply, i).supply;
    Call other = old->kind == WS_SUPPLY_GROUPS ? describe (old->code, old->value) : *call;

    if (old->kind == WS_SUPPLY_GROUPS && share_index (call, &other))
      return i;
  }
  supply = ws_generator_add_supply (generator, WS_SUPPLY_GROUPS, value);
  g_array_index (supplies, WsKernelSupply, supply).parameter = marks;
  for (guint i = 0; i < MARKS_PER_KEY * call->grouped.n_keys; i++)
    ws_generator_add_parameter (generator, 0);
  element.code = call->grouped.source->element;
  element.out = text;
  print_keys (&element, call, marks);
  ws_generator_add_builder (generator, supply, text,
                            (WsIndexForm){ call->n_keys,
                                           use == WS_GROUPED_SELECTION || use == WS_GROUPED_RANK,
                                           use != WS_GROUPED_FIRST });
  return supply;
}

/* The blank rows below the sheet count if their value is a zero too. */
static void
print_total (WsGenerator *generator, const Call *call, guint supply)
{
  const WsFunction *function = call->instruction->function;
  g_autofree char *values =
      g_strdup_printf ("supply%u + supply%u[WS_INDEX_CELLS], supply%u[WS_INDEX_N_MEMBERS] << 32, 0",
                       supply, supply, supply);

  ws_print_groups (generator, function->summary, supply, values);
  ws_print (generator, "      ws_summary summary = ws_groups_summary (%d, groups, group);\n",
            function->summary);
  if (call->counts_zeros)
    ws_print (generator,
              "      keys[%u] = 1;\n"
              "      const ws_members zeros = ws_find_group (index, keys, %u);\n"
              "      summary.count += (ws_real) (zeros.end - zeros.first);\n"
              "      if (zeros.first < zeros.end)\n"
              "        summary.error = ws_error_or (ws_unless_tail (index, ws_member_position "
              "(index, zeros.end - 1), 0), summary.error);\n",
              call->n_keys - 1, call->n_keys);
  ws_print (generator, "      result = ws_error_or (summary.error, %s (summary));\n",
            function->symbol);
}

static void
print_first (WsGenerator *generator, const WsGrouped *grouped)
{
  const WsOperand *arguments = grouped->arguments;

  ws_print (generator, "      const int at = group.first < group.end ? "
                       "ws_member_position (index, group.first) : -1;\n"
                       "      result = at < 0 ? WS_ERROR_NA : ");
  if (grouped->n_arguments == 0) {
    ws_print (generator, "ws_number ((ws_real) (at + 1));\n");
    return;
  }
  ws_print (generator, "ws_load (");
  ws_print_column (generator, arguments->range.first_column, WS_VIEW_READ, &arguments->range);
  ws_print (generator, ", at + ");
  ws_print_rows (generator, &arguments->range);
  ws_print (generator, ".x);\n");
  if (grouped->n_arguments > 1)
    ws_print (generator, "      result = ws_cycle_or (v%u, at < 0 ? v%u : result);\n",
              arguments[1].value, arguments[1].value);
}

static void
print_ordered (WsGenerator *generator, const Call *call)
{
  const WsOperand *arguments = call->grouped.arguments;
  guint n_arguments = call->grouped.n_arguments;
  int variant = call->instruction->function->variant;

  if (call->grouped.use == WS_GROUPED_RANK) {
    ws_print (generator, "      result = ws_rank_member (index, group, v%u, ", arguments[0].value);
    ws_print (generator, "%d && v%u != 0, %d);\n", n_arguments > 1,
              arguments[n_arguments - 1].value, variant != 0);
  } else if (n_arguments > 0) {
    ws_print (generator, "      result = ws_select_member (index, group, %d, ws_real_of (v%u));\n",
              variant, arguments[0].value);
  } else {
    ws_print (generator, "      result = ws_select_member (index, group, %d, 0);\n", variant);
  }
  for (guint i = n_arguments; i-- > 0;)
    ws_print (generator, "      result = ws_error_or (v%u, result);\n", arguments[i].value);
}

void
ws_print_grouped (WsGenerator *generator, guint index)
{
  const Call call = describe (generator->code, index);
  guint supply = find_index (generator, index, &call);
  guint marks = g_array_index (generator->kernel->supplies, WsKernelSupply, supply).parameter;

  ws_print (generator,
            "    ws_value v%u;\n    {\n      const ws_index index = supply%u;\n"
            "      ws_value result, keys[%u] = { 0 };\n",
            index, supply, call.n_keys);
  for (guint i = 0; i < call.grouped.n_keys; i++)
    ws_print (generator, "      keys[%u] = ws_key_of (table%u, v%u);\n", i,
              ws_generator_find_table (generator, WS_KEY_EXACT), call.grouped.sought[i].value);
  ws_print (generator, "      const ws_members group = ws_find_group (index, keys, %u);\n",
            call.n_keys);
  if (call.grouped.use == WS_GROUPED_TOTAL)
    print_total (generator, &call, supply);
  else if (call.grouped.use == WS_GROUPED_FIRST)
    print_first (generator, &call.grouped);
  else
    print_ordered (generator, &call);
  for (guint i = 0; i < call.grouped.n_keys; i++)
    ws_print (generator,
              "      result = ws_is_plain_key (parameters + %u, keys[%u]) ? result : "
              "WS_NEEDS_HOST;\n",
              marks + MARKS_PER_KEY * i, i);
  ws_print_host_check (generator, "result");
  ws_print (generator, "      v%u = result;\n    }\n", index);
}
