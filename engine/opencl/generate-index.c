/* The indexes of a kernel, and the glue with which a device builds them. */

#include "functions/kernels.h"
#include "opencl/generator.h"
#include "opencl/library.h"

static void
print_term (WsGenerator *generator, const WsLookup *lookup, const WsLookupTerm *term, guint key)
{
  WsRow offset = term->range.rows[0].index - lookup->terms[0].range.rows[0].index;
  guint notation = ws_lookup_find_notation (lookup, term, generator->cells);

  ws_print (generator, "  cell = ws_load (");
  ws_print_column (generator, term->range.first_column, WS_VIEW_KEYS, &term->range);
  ws_print (generator, ", row + (int) parameters[%u]);\n",
            ws_generator_add_parameter (generator, offset));
  if (term->kind == WS_TERM_FILTER)
    ws_print (generator, "  is_kept &= ws_filter (supply%u, cell, 0) == 0;\n",
              ws_generator_add_criterion (generator, term->value, notation));
  else if (term->kind == WS_TERM_ASCENDING || term->kind == WS_TERM_DESCENDING)
    ws_print (generator,
              "  is_kept &= ws_is_number (cell);\n  keys[%u] = 0;\n"
              "  keys[$count] = ws_key_of_number (cell);\n",
              key);
  else
    ws_print (generator, "  keys[%u] = ws_key_of (table%u, cell);\n", key,
              ws_generator_find_table (generator, term->kind == WS_TERM_EXACT
                                                      ? WS_KEY_EXACT
                                                      : WS_KEY_GROUPED (notation)));
}

void
ws_generator_add_builder (WsGenerator *generator, guint supply, GString *keys, WsIndexForm form)
{
  g_array_index (generator->kernel->supplies, WsKernelSupply, supply).form = form;
  g_string_prepend (keys, "\nWS_FN bool\n$name_keys (@_PARAMETERS, int position, ws_value *keys)\n"
                          "{\n  const int row = (int) $index[WS_INDEX_FIRST_ROW] + position;\n");
  g_string_append (keys, "  return is_kept;\n}\n");
  g_string_append (keys, ws_library_get_file ("grouping.cl.in"));

  ws_fill_in (keys, "$name", g_strdup_printf (WS_NAME "_index%u", supply));
  ws_fill_in (keys, "$index", g_strdup_printf ("supply%u", supply));
  ws_fill_in (keys, "$count", g_strdup_printf ("%u", form.n_keys));
  g_string_append (generator->helpers, keys->str);
}

static void
print_builder (const WsGenerator *outer, const WsLookup *lookup, guint supply)
{
  g_autoptr (GString) text = g_string_new ("  bool is_kept = true;\n  ws_value cell;\n\n");
  WsGenerator generator = *outer;
  int direction = lookup->kind == WS_LOOKUP_GROUP ? lookup->direction : 0;
  guint n_keys = 0;

  generator.out = text;
  for (guint i = 0; i < lookup->n_terms; i++) {
    print_term (&generator, lookup, &lookup->terms[i], n_keys);
    n_keys += lookup->terms[i].kind != WS_TERM_FILTER;
  }
  ws_generator_add_builder (&generator, supply, text,
                            (WsIndexForm){ n_keys, direction, direction != 0 });
}

/* A device orders only numbers, and among codes some texts are ordered as those. */
static gboolean
can_build (const WsCells *cells, const WsLookup *lookup)
{
  for (guint i = 0; i < lookup->n_terms; i++) {
    const WsLookupTerm *term = &lookup->terms[i];

    if ((term->kind == WS_TERM_ASCENDING || term->kind == WS_TERM_DESCENDING) &&
        ws_texts_get_notation (cells->texts, ws_lookup_find_notation (lookup, term, cells))
            ->has_codes)
      return FALSE;
  }
  return (lookup->kind == WS_LOOKUP_EQUAL || lookup->kind == WS_LOOKUP_GROUP) &&
         ws_range_width (&lookup->terms[0].range) == 1;
}

guint
ws_generator_find_index (WsGenerator *generator, guint value, const WsLookup *lookup)
{
  WsKernel *kernel = generator->kernel;
  WsCode *code = generator->code;
  guint supply;

  for (guint i = 0; i < kernel->supplies->len; i++) {
    const WsSupply *old = &g_array_index (kernel->supplies, WsKernelSupply, i).supply;
    WsLookup other;

    if (old->kind == WS_SUPPLY_INDEX && old->code == code &&
        ws_lookup_describe (code, ws_code_at (code, old->value), generator->cells->texts, &other) &&
        ws_lookups_share_index (lookup, &other))
      return i;
  }

  supply = ws_generator_add_supply (generator, WS_SUPPLY_INDEX, value);
  if (can_build (generator->cells, lookup) && code == kernel->code && !kernel->is_wide)
    print_builder (generator, lookup, supply);
  return supply;
}

void
ws_print_groups (WsGenerator *generator, int kind, guint supply, const char *values)
{
  GArray *trees = generator->kernel->trees;
  WsKernelTree tree = { .kind = kind, .supply = (int) supply };
  gsize start = generator->out->len;

  ws_print (generator, "      const ws_groups groups = { supply%u, tree%u, %s };\n", supply,
            trees->len, values);
  g_string_append_printf (
      generator->helpers,
      "\nkernel void\n@_range%u_raise (@_PARAMETERS, int height, int n_nodes)\n{\n%s"
      "      if (get_global_id (0) < n_nodes)\n"
      "        ws_groups_raise (%d, groups, height, get_global_id (0));\n}\n",
      trees->len, generator->out->str + start, kind);
  g_array_append_val (trees, tree);
}
