#include "calc/fault.h"

#include "functions/function.h"
#include "plan/lowering.h"
#include "plan/outline.h"

/* What is known of one node. */
typedef struct {
  gboolean is_known;
  WsValue value;
  WsText text;
  WsFault fault;
  gboolean is_proven; /* else the fault is one of `n_suspects` */
  int n_suspects;
} Outcome;

typedef struct {
  const WsResults *results;
  WsPlace place;
  WsValue error;
  const WsNode *nodes;
  Outcome *outcomes;
} Search;

/* Functions that give an error by themselves, by how their names start. */
static const struct {
  const char *prefix;
  WsValue error;
  WsFaultKind kind;
  guint operand;
} suspects[] = {
  { "/", WS_ERROR_DIV0, WS_FAULT_DIVISOR, 1 },
  { "MOD", WS_ERROR_DIV0, WS_FAULT_DIVISOR, 1 },
  { "QUOTIENT", WS_ERROR_DIV0, WS_FAULT_DIVISOR, 1 },
  { "AVERAGE", WS_ERROR_DIV0, WS_FAULT_NO_NUMBERS, 0 },
  { "STDEV", WS_ERROR_DIV0, WS_FAULT_NO_NUMBERS, 0 },
  { "VAR", WS_ERROR_DIV0, WS_FAULT_NO_NUMBERS, 0 },
  { "MEDIAN", WS_ERROR_NUM, WS_FAULT_NO_NUMBERS, 0 },
  { "VLOOKUP", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "HLOOKUP", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "XLOOKUP", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "LOOKUP", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "MATCH", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "XMATCH", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "RANK", WS_ERROR_NA, WS_FAULT_NO_MATCH, 0 },
  { "FIND", WS_ERROR_VALUE, WS_FAULT_NO_MATCH, 0 },
  { "SEARCH", WS_ERROR_VALUE, WS_FAULT_NO_MATCH, 0 },
  { "VALUE", WS_ERROR_VALUE, WS_FAULT_UNREADABLE, 0 },
  { "DATEVALUE", WS_ERROR_VALUE, WS_FAULT_UNREADABLE, 0 },
  { "TIMEVALUE", WS_ERROR_VALUE, WS_FAULT_UNREADABLE, 0 },
  { "INDEX", WS_ERROR_REF, WS_FAULT_OUTSIDE, 0 },
  { "VLOOKUP", WS_ERROR_REF, WS_FAULT_OUTSIDE, 0 },
  { "HLOOKUP", WS_ERROR_REF, WS_FAULT_OUTSIDE, 0 },
  { "OFFSET", WS_ERROR_REF, WS_FAULT_FUNCTION, 0 },
  { "INDIRECT", WS_ERROR_REF, WS_FAULT_FUNCTION, 0 },
  { "IFS", WS_ERROR_NA, WS_FAULT_FUNCTION, 0 },
  { "SWITCH", WS_ERROR_NA, WS_FAULT_FUNCTION, 0 },
  { "FILTER", WS_ERROR_CALC, WS_FAULT_FUNCTION, 0 },
};

static const Outcome *
get_argument (const Search *search, const WsNode *node, guint index)
{
  return &search->outcomes[node->children[index] - search->nodes];
}

static Outcome
settle (const Search *search, WsValue value, WsFault fault)
{
  Outcome outcome = { .is_known = TRUE, .value = value, .is_proven = value == search->error };

  if (outcome.is_proven)
    outcome.fault = fault;
  return outcome;
}

static WsFault
blame (const Search *search, WsFaultKind kind, const WsNode *node, const char *name, guint operand)
{
  WsFault fault = { .kind = kind, .node = node, .function = name };

  if (operand < node->n_children) {
    const Outcome *outcome = get_argument (search, node, operand);

    fault.operand = ws_node_ungroup (node->children[operand]);
    fault.has_value = outcome->is_known;
    fault.value = outcome->value;
    fault.text = outcome->text;
  }
  return fault;
}

static Outcome
suspect (const Search *search, const WsNode *node, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (suspects); i++) {
    WsFault fault;

    if (suspects[i].error != search->error || !g_str_has_prefix (name, suspects[i].prefix))
      continue;
    fault = blame (search, suspects[i].kind, node, name, suspects[i].operand);
    if (fault.kind != WS_FAULT_DIVISOR || !fault.has_value || fault.value == ws_number (0) ||
        !ws_is_number (fault.value))
      return (Outcome){ .fault = fault, .n_suspects = 1 };
  }
  return (Outcome){ 0 };
}

static Outcome
read_cell (const Search *search, WsPlace place)
{
  WsValue value = ws_column_get (ws_results_get_column (search->results, place.column), place.row);
  Outcome outcome = settle (search, value, (WsFault){ .kind = WS_FAULT_CELL, .source = place });

  outcome.text = ws_results_get_text (search->results, value);
  return outcome;
}

static WsRow
find_value (const WsColumn *column, WsRows rows, WsValue value)
{
  rows.end = MIN (rows.end, ws_column_get_n_rows (column));
  for (WsRow row = rows.first, end; row < rows.end; row = end) {
    const WsValue *values = ws_column_peek (column, row, &end);

    for (WsRow i = 0; values != NULL && row + i < MIN (end, rows.end); i++)
      if (values[i] == value)
        return row + i;
  }
  return -1;
}

static Outcome
read_reference (const Search *search, const WsNode *node)
{
  WsArea area = ws_reference_area (&node->reference, search->place.column,
                                   ws_place_area (search->place).rows);

  if (node->kind == WS_NODE_CELL)
    return read_cell (search, (WsPlace){ area.first_column, area.rows.first });
  area.end_column = MIN (area.end_column, ws_results_get_n_columns (search->results));
  for (int column = area.first_column; column < area.end_column; column++) {
    WsRow row =
        find_value (ws_results_get_column (search->results, column), area.rows, search->error);

    if (row >= 0)
      return (Outcome){ .fault = { .kind = WS_FAULT_CELL, .source = { column, row } },
                        .n_suspects = 1 };
  }
  return (Outcome){ 0 };
}

/* The leftmost proven fault of the arguments from `first` on; else all that are suspect. */
static Outcome
gather (const Search *search, const WsNode *node, guint first, Outcome own)
{
  for (guint i = first; i < node->n_children; i++) {
    const Outcome *argument = get_argument (search, node, i);

    if (argument->is_proven)
      return (Outcome){ .fault = argument->fault, .is_proven = TRUE };
    if (own.n_suspects == 0)
      own.fault = argument->fault;
    own.n_suspects += argument->n_suspects;
  }
  return own;
}

/* IF and IFERROR give one argument, and the errors of the others do not count. */
static Outcome
choose (const Search *search, const WsNode *node, const char *name)
{
  const Outcome *first = get_argument (search, node, 0);
  guint chosen;

  if (!g_str_equal (name, "IF")) {
    gboolean any_error = g_str_equal (name, "IFERROR");

    if (!first->is_known)
      return gather (search, node, any_error || search->error == WS_ERROR_NA, (Outcome){ 0 });
    chosen = any_error ? ws_is_error (first->value) : first->value == WS_ERROR_NA;
  } else if (!first->is_known || ws_is_text (first->value)) {
    return gather (search, node, 0, (Outcome){ 0 });
  } else if (ws_is_error (first->value)) {
    chosen = 0;
  } else {
    chosen = first->value == WS_FALSE || first->value == WS_BLANK || first->value == ws_number (0)
                 ? 2
                 : 1;
  }
  return chosen < node->n_children ? *get_argument (search, node, chosen) : (Outcome){ 0 };
}

static gboolean
takes_number (const WsFunction *function, guint index)
{
  return strchr ("ns", ws_function_get_letter (function, index)) != NULL;
}

static WsValue
to_number (const Outcome *outcome)
{
  if (ws_is_text (outcome->value))
    return ws_text_to_number (outcome->text.bytes, outcome->text.length);
  if (outcome->value == WS_BLANK || ws_is_boolean (outcome->value))
    return ws_number (outcome->value == WS_TRUE);
  return outcome->value;
}

/* FALSE unless it is a kernel with all its arguments at hand, and none of them text. */
static gboolean
compute (const Search *search, const WsNode *node, const WsFunction *function, WsValue *result)
{
  WsValue values[WS_MAX_KERNEL_ARGUMENTS] = { 0 };

  if (function->form != WS_FORM_KERNEL || function->is_volatile ||
      node->n_children != function->info.max_arguments)
    return FALSE;
  for (guint i = 0; i < node->n_children; i++) {
    const Outcome *argument = get_argument (search, node, i);

    if (!argument->is_known)
      return FALSE;
    values[i] = function->takes_values ? argument->value : to_number (argument);
    if (ws_is_text (values[i]) || (ws_is_text (argument->value) && !takes_number (function, i)))
      return FALSE;
  }
  *result = function->scalar (values);
  return TRUE;
}

static Outcome
call (const Search *search, const WsNode *node, const WsFunction *function)
{
  const char *name = function->info.name;
  Outcome outcome = gather (search, node, 0, suspect (search, node, name));
  WsValue value;

  for (guint i = 0; !outcome.is_proven && i < node->n_children; i++) {
    const Outcome *argument = get_argument (search, node, i);

    if (takes_number (function, i) && argument->is_known && ws_is_text (argument->value) &&
        ws_is_error (to_number (argument)))
      return settle (search, WS_ERROR_VALUE, blame (search, WS_FAULT_TEXT, node, name, i));
  }
  if (compute (search, node, function, &value)) {
    if (outcome.fault.kind == WS_FAULT_UNKNOWN)
      outcome.fault = blame (search, node->n_children > 0 ? WS_FAULT_ARGUMENTS : WS_FAULT_FUNCTION,
                             node, name, 0);
    return settle (search, value, outcome.fault);
  }
  if (g_str_has_prefix (name, "IS") || g_str_has_prefix (name, "COUNT"))
    return (Outcome){ 0 };

  /* A total never gets as far as its own error if a cell has one. */
  if (function->form == WS_FORM_AGGREGATE && !outcome.is_proven) {
    Outcome cells = gather (search, node, 0, (Outcome){ 0 });

    cells.is_proven = cells.fault.kind == WS_FAULT_CELL;
    return cells.is_proven ? cells : outcome;
  }
  return outcome;
}

static Outcome
apply (const Search *search, const WsNode *node)
{
  const WsFunction *function = node->kind == WS_NODE_CALL ? ws_function_find (node->text)
                                                          : ws_operator_get_function (node->op);

  if (function == NULL && node->kind == WS_NODE_CALL && ws_catalog_find (node->text) == NULL)
    return settle (search, WS_ERROR_NAME, (WsFault){ .kind = WS_FAULT_NAME, .node = node });
  if (function == NULL || node->n_children < function->info.min_arguments ||
      node->n_children > function->info.max_arguments)
    return gather (search, node, 0, (Outcome){ 0 });
  if (g_strv_contains ((const char *[]){ "IF", "IFERROR", "IFNA", NULL }, function->info.name))
    return choose (search, node, function->info.name);
  return call (search, node, function);
}

static Outcome
work_out (const Search *search, const WsNode *node)
{
  switch (node->kind) {
  case WS_NODE_VALUE:
    return settle (search, node->value, (WsFault){ .kind = WS_FAULT_WRITTEN });
  case WS_NODE_TEXT:
    return (Outcome){ TRUE, WS_TEXT, .text = { node->text, strlen (node->text) } };
  case WS_NODE_CELL:
  case WS_NODE_RANGE:
  case WS_NODE_SPILL:
    return read_reference (search, node);
  case WS_NODE_NAME:
    /* LET may have given it a meaning. */
    if (search->error != WS_ERROR_NAME)
      return (Outcome){ 0 };
    return (Outcome){ .fault = { .kind = WS_FAULT_NAME, .node = node }, .n_suspects = 1 };
  case WS_NODE_GROUP:
    return *get_argument (search, node, 0);
  case WS_NODE_OPERATOR:
  case WS_NODE_CALL:
    return apply (search, node);
  default:
    return (Outcome){ 0 };
  }
}

WsFault
ws_fault_find (const WsResults *results, const WsFormula *formula, WsPlace place)
{
  guint n_nodes;
  const WsNode *nodes = ws_formula_get_nodes (formula, &n_nodes);
  g_autofree Outcome *outcomes = g_new0 (Outcome, n_nodes);
  WsValue error = ws_column_get (ws_results_get_column (results, place.column), place.row);
  Search search = { results, place, error, nodes, outcomes };
  const Outcome *root = &outcomes[ws_formula_get_root (formula) - nodes];

  for (guint i = 0; i < n_nodes; i++)
    outcomes[i] = work_out (&search, &nodes[i]);
  return root->is_proven || root->n_suspects == 1 ? root->fault
                                                  : (WsFault){ .kind = WS_FAULT_UNKNOWN };
}
