/* Calls that the host makes through a function's `host` entry, in their form for a device. Each is
 * printed as a block that sets `result`. */

#include "functions/kernels.h"
#include "opencl/generator.h"

/* As a rule; see ws_selector. */
#define SELECTION_PASSES 12

static int
print_list_values (WsGenerator *generator, const WsOperand *operand, int start)
{
  const WsRange *range = &operand->range;
  int width = ws_range_width (range), height = range->rows[1].index - range->rows[0].index + 1;

  if (ws_operand_is_value (operand)) {
    ws_print (generator, "      values[%d] = v%u;\n", start, operand->value);
    return 1;
  }
  ws_print (generator, "      for (int i = 0, top = ");
  ws_print_rows (generator, range);
  ws_print (generator, ".x; i < %d; i++) {\n", height);
  for (int i = 0; i < width; i++) {
    ws_print (generator, "        values[%d + i * %d] = ws_load (", start + i, width);
    ws_print_column (generator, range->first_column + i, WS_VIEW_READ, range);
    ws_print (generator, ", top + i);\n");
  }
  ws_print (generator, "      }\n");
  return width * height;
}

/* As ws_function_call() has it. */
static void
print_argument_errors (WsGenerator *generator, const WsInstruction *call)
{
  const WsOperand *operands = ws_code_operands (generator->code, call);

  for (guint i = call->n_operands; i-- > 0;) {
    if (ws_operand_is_value (&operands[i]))
      ws_print (generator, "      result = %s (v%u, result);\n",
                call->function->takes_values || ws_function_get_letter (call->function, i) == 'v'
                    ? "ws_cycle_or"
                    : "ws_error_or",
                operands[i].value);
  }
}

static void
print_lists (WsGenerator *generator, const WsInstruction *call)
{
  guint n_lists = ws_function_count_lists (call->function);
  int starts[WS_MAX_KERNEL_ARGUMENTS + 1] = { 0 };
  gsize declaration = generator->out->len;
  const char *fit = ws_generator_get_fit (generator, call->function, 0);
  g_autofree char *values = NULL;

  for (guint i = 0; i < call->n_operands; i++) {
    guint list = MIN (i, n_lists - 1);
    int count = print_list_values (generator, ws_code_operands (generator->code, call) + i,
                                   starts[n_lists]);

    if (ws_function_get_letter (call->function, i) == 'c')
      ws_print (generator,
                "      for (int i = %d; i < %d; i++)\n"
                "        values[i] = values[i] == WS_BLANK ? WS_BLANK : "
                "ws_coerce_by_table (WS_TO_NUMBER, table%u, ws_refuse_boolean (values[i]));\n",
                starts[n_lists], starts[n_lists] + count,
                ws_generator_find_table (generator, WS_TO_NUMBER));
    while (++list <= n_lists)
      starts[list] += count;
  }
  if (*fit != '\0')
    ws_print (generator,
              "      for (int i = 0; i < %d; i++)\n        values[i] = %s (values[i]);\n",
              starts[n_lists], fit);
  values = g_strdup_printf ("      ws_value values[%d];\n", starts[n_lists]);
  g_string_insert (generator->out, (gssize) declaration, values);

  ws_print (generator, "      const ws_list lists[] = {");
  for (guint i = 0; i < n_lists; i++)
    ws_print (generator, " { values + %d, %d },", starts[i], starts[i + 1] - starts[i]);
  ws_print (generator, " };\n      result = %s (lists);\n", call->function->symbol);
  print_argument_errors (generator, call);
}

/* Shows the selector each of the values that it selects from. */
static void
print_pass (WsGenerator *generator, const WsInstruction *call, const char *step)
{
  for (guint i = 0; i < call->n_operands && ws_function_get_letter (call->function, i) == 'r';
       i++) {
    const WsOperand *operand = ws_code_operands (generator->code, call) + i;
    const WsRange *range = &operand->range;

    if (ws_operand_is_value (operand)) {
      ws_print (generator, "      selector = %s (selector, v%u);\n", step, operand->value);
      continue;
    }
    ws_print (generator, "      for (int2 rows = ");
    ws_print_rows (generator, range);
    ws_print (generator, "; rows.x <= rows.y; rows.x++) {\n");
    for (int column = range->first_column; column < range->end_column; column++) {
      ws_print (generator, "        selector = %s (selector, ws_load (", step);
      ws_print_column (generator, column, WS_VIEW_READ, range);
      ws_print (generator, ", rows.x));\n");
    }
    ws_print (generator, "      }\n");
  }
}

static void
print_selection (WsGenerator *generator, const WsInstruction *call)
{
  const WsOperand *last = ws_code_operands (generator->code, call) + call->n_operands - 1;
  int kind = call->function->variant;
  g_autofree char *parameter =
      kind != WS_SELECT_MEDIAN ? g_strdup_printf ("v%u", last->value) : g_strdup ("0");

  ws_print (generator, "      ws_selector selector = ws_selector_start ();\n");
  print_pass (generator, call, "ws_selector_survey");
  ws_print (generator,
            "      selector = ws_selector_end_survey (selector, %d, ws_real_of (%s));\n"
            "      for (; selector.low < selector.high; selector = ws_selector_end_pass "
            "(selector)) {\n",
            kind, parameter);
  print_pass (generator, call, "ws_selector_add");
  ws_print (generator, "      }\n      result = ws_selector_result (selector, %d);\n", kind);
  print_argument_errors (generator, call);
  generator->kernel->loop_work += SELECTION_PASSES * ws_call_count_listed (generator->code, call);
}

/* Sets `result` to the cell at `down` and `across` of the results, unless either is an error. */
static void
print_fetch (WsGenerator *generator, const WsLookup *lookup)
{
  ws_print (generator, "      const int at = ");
  ws_print_rows (generator, &lookup->results);
  ws_print (generator, ".x + ws_offset_of (down);\n      result = WS_BLANK;\n");
  for (int i = 0; i < ws_range_width (&lookup->results); i++) {
    ws_print (generator, "      if (ws_offset_of (across) == %d)\n        result = ws_load (", i);
    ws_print_column (generator, lookup->results.first_column + i, WS_VIEW_READ, &lookup->results);
    ws_print (generator, ", at);\n");
  }
  ws_print (generator, "      result = ws_error_or (across, ws_error_or (down, result));\n");
}

static void
print_choice (WsGenerator *generator, const char *name, guint value, const char *count,
              const char *if_zero)
{
  if (value == WS_NO_VALUE)
    ws_print (generator, "      const ws_value %s = ws_number (WS_R (1.0));\n", name);
  else
    ws_print (generator, "      const ws_value %s = ws_check_choice (v%u, %s, %s);\n", name, value,
              count, if_zero);
}

static void
print_cell (WsGenerator *generator, const WsInstruction *call, const WsLookup *lookup)
{
  g_autofree char *width = g_strdup_printf ("%d", ws_range_width (&lookup->results));

  ws_print (generator, "      const int2 rows = ");
  ws_print_rows (generator, &lookup->results);
  ws_print (generator, ";\n");
  print_choice (generator, "down", lookup->row, "rows.y - rows.x + 1",
                "rows.x == rows.y ? ws_number (WS_R (1.0)) : WS_NEEDS_HOST");
  print_choice (generator, "across", lookup->column, width,
                ws_range_width (&lookup->results) == 1 ? "ws_number (WS_R (1.0))"
                                                       : "WS_NEEDS_HOST");
  print_fetch (generator, lookup);
  ws_print (generator,
            "      if (down == WS_ERROR_VALUE || down == WS_NEEDS_HOST)\n        result = down;\n");
  print_argument_errors (generator, call);
}

/* Only text reads the ranks, and sorting all the sheet's text is not for a search among numbers. */
static char *
name_ranks (WsGenerator *generator, guint value)
{
  if (ws_code_at (generator->code, value)->types & WS_MAY_BE_TEXT)
    return g_strdup_printf ("table%u", ws_generator_find_table (generator, WS_TO_RANKED));
  return g_strdup ("index");
}

static void
print_match (WsGenerator *generator, const WsLookup *lookup)
{
  guint wanted = lookup->terms[0].value;
  g_autofree char *ranks = lookup->kind != WS_LOOKUP_EQUAL ? name_ranks (generator, wanted) : NULL;
  g_autofree char *width = g_strdup_printf ("%d", ws_range_width (&lookup->results));

  ws_print (generator, "      const ws_value %s = ", lookup->across ? "across" : "down");
  if (lookup->kind == WS_LOOKUP_EQUAL)
    ws_print (generator, "ws_find_equal (index, ws_key_of (table%u, v%u), rows, %d, %d);\n",
              ws_generator_find_table (generator, lookup->wildcards ? WS_KEY_SOUGHT : WS_KEY_EXACT),
              wanted, lookup->from_end, lookup->finds_blank);
  else if (lookup->kind == WS_LOOKUP_SORTED)
    ws_print (generator, "ws_find_sorted (index, %s, v%u, rows, %d);\n", ranks, wanted,
              lookup->direction);
  else
    ws_print (generator, "ws_find_nearest (index, %s, v%u, rows, %d, %d);\n", ranks, wanted,
              lookup->direction, lookup->from_end);
  print_choice (generator, lookup->across ? "down" : "across", lookup->column, width,
                "WS_ERROR_VALUE");

  if (ws_range_width (&lookup->results) == 0)
    ws_print (generator, "      result = %s;\n", lookup->across ? "across" : "down");
  else
    print_fetch (generator, lookup);
  if (lookup->if_missing != WS_NO_VALUE)
    ws_print (generator,
              "      result = ws_cycle_or (v%u, ws_error_or (down, across) == WS_ERROR_NA ? v%u : "
              "result);\n",
              lookup->if_missing, lookup->if_missing);
  ws_print (generator, "      result = ws_error_or (v%u, result);\n", wanted);
}

/* The last members of a ws_groups. */
static char *
name_values (const WsGenerator *outer, const WsLookup *lookup, guint supply)
{
  WsGenerator generator = *outer;

  generator.out = g_string_new (NULL);
  ws_print_column (&generator, lookup->results.first_column, WS_VIEW_INDEXED, &lookup->results);
  ws_print (&generator, ", (int) supply%u[WS_INDEX_FIRST_ROW] + (int) parameters[%u]", supply,
            ws_generator_add_parameter (&generator, lookup->results.rows[0].index -
                                                        lookup->terms[0].range.rows[0].index));
  return g_string_free (generator.out, FALSE);
}

static void
print_total (WsGenerator *generator, const WsLookup *lookup, guint supply)
{
  g_autofree char *values = name_values (generator, lookup, supply);
  int kind = lookup->aggregate->summary;

  if (lookup->far_bound != WS_NO_VALUE) {
    ws_print (generator,
              "      const ws_groups groups = { supply%u, 0, %s };\n"
              "      const ws_summary summary = ws_bounded_summary (%d, groups, members);\n",
              supply, values, kind);
    generator->kernel->loop_work += WS_MAX_BOUNDED;
  } else {
    ws_print_groups (generator, kind, supply, values);
    ws_print (generator,
              "      ws_summary summary = ws_groups_summary (%d, groups, members.first == "
              "group.first ? members : group);\n"
              "      summary.error = members.first == group.first ? summary.error : "
              "WS_NEEDS_HOST;\n",
              kind);
  }
  ws_print (generator, "      result = ws_error_or (summary.error, %s (summary));\n",
            lookup->aggregate->symbol);
}

static void
print_bound (WsGenerator *generator, const WsLookup *lookup, int test, guint bound)
{
  ws_print (generator, "      members = ws_keep_bounded (index, members, %d, %d, v%u);\n",
            lookup->direction, test, bound);
}

static void
print_group (WsGenerator *generator, const WsLookup *lookup, guint supply)
{
  guint n_keys = ws_lookup_count_keys (lookup), bound = WS_NO_VALUE, far_bound = lookup->far_bound;

  ws_print (generator, "      const ws_value keys[] = {");
  for (guint i = 0; i < lookup->n_terms; i++) {
    const WsLookupTerm *term = &lookup->terms[i];

    if (term->kind == WS_TERM_CRITERION) {
      guint notation = ws_lookup_find_notation (lookup, term, generator->cells);

      ws_print (generator, " ws_key_of (table%u, ws_blank_to_zero (v%u)),",
                ws_generator_find_table (generator, WS_KEY_ASKED (notation)), term->value);
    } else if (term->kind != WS_TERM_FILTER) {
      bound = term->value;
      ws_print (generator, " ws_is_number (max (v%u, v%u)) ? 0 : WS_NEEDS_HOST,", bound,
                far_bound != WS_NO_VALUE ? far_bound : bound);
    }
  }
  ws_print (generator,
            " };\n      const ws_members group = ws_find_group (index, keys, %u);\n"
            "      ws_members members = %s;\n",
            n_keys, bound == WS_NO_VALUE ? "ws_keep_in_rows (index, group, rows)" : "group");
  if (bound != WS_NO_VALUE)
    print_bound (generator, lookup, lookup->test, bound);
  if (far_bound != WS_NO_VALUE)
    print_bound (generator, lookup, lookup->far_test, far_bound);

  if (lookup->aggregate == NULL)
    ws_print (generator, "      result = ws_number ((ws_real) (members.end - members.first));\n");
  else
    print_total (generator, lookup, supply);
  ws_print (generator,
            "      for (int i = 0; i < %u; i++)\n"
            "        result = keys[i] == WS_NEEDS_HOST || keys[i] == WS_ERROR_CYCLE ? "
            "WS_NEEDS_HOST : result;\n",
            n_keys);
}

static void
print_lookup (WsGenerator *generator, guint index)
{
  const WsInstruction *call = ws_code_at (generator->code, index);
  WsLookup lookup;

  ws_lookup_describe (generator->code, call, generator->cells->texts, &lookup);
  if (lookup.kind == WS_LOOKUP_CELL) {
    print_cell (generator, call, &lookup);
  } else {
    guint supply = ws_generator_find_index (generator, index, &lookup);

    ws_print (generator,
              "      const ws_index index = supply%u;\n      const int2 rows = ", supply);
    ws_print_rows (generator, &lookup.terms[0].range);
    ws_print (generator, ";\n");
    if (lookup.kind == WS_LOOKUP_GROUP)
      print_group (generator, &lookup, supply);
    else
      print_match (generator, &lookup);
  }
  ws_print_host_check (generator, "result");
}

void
ws_print_host_call (WsGenerator *generator, guint index)
{
  const WsInstruction *call = ws_code_at (generator->code, index);

  ws_print (generator, "    ws_value v%u;\n    {\n      ws_value result;\n", index);
  if (call->function->of_lists != NULL)
    print_lists (generator, call);
  else if (ws_instruction_does (call, WS_DO_SELECT))
    print_selection (generator, call);
  else
    print_lookup (generator, index);
  ws_print (generator, "      v%u = result;\n    }\n", index);
}
