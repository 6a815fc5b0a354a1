/* Which runs hold dates or times. It is worked out for the first cell of a run, so all its cells
 * agree, and a chain such as =A2+1 is not followed row by row. */

#include "functions/catalog.h"
#include "workbook/sheet.h"

/* The grid asks for every cell of every frame, so the search is cut short after this many nodes. */
#define MAX_STEPS 256

typedef struct {
  const WsSheet *sheet;
  int steps_left;
} Search;

typedef struct Place Place;

struct Place {
  int column;
  const WsRun *run;
  const Place *reader; /* the run whose reference led here */
  int offset;          /* which column of its array */
};

/* Functions whose result is like one of their arguments: the first, then every `step`-th. */
static const struct {
  const char *name;
  guint first, step;
} choosers[] = {
  { "AVERAGE", 0, 1 }, { "CHOOSE", 1, 1 },   { "IF", 1, 1 },     { "IFERROR", 0, 1 },
  { "IFNA", 0, 1 },    { "IFS", 1, 2 },      { "INDEX", 0, 0 },  { "LARGE", 0, 0 },
  { "LOOKUP", 2, 0 },  { "MAX", 0, 1 },      { "MAXA", 0, 1 },   { "MAXIFS", 0, 0 },
  { "MEDIAN", 0, 1 },  { "MIN", 0, 1 },      { "MINA", 0, 1 },   { "MINIFS", 0, 0 },
  { "MODE", 0, 1 },    { "SINGLE", 0, 0 },   { "SMALL", 0, 0 },  { "SWITCH", 2, 2 },
  { "XLOOKUP", 2, 0 }, { "FILTER", 0, 0 },   { "SORT", 0, 0 },   { "SORTBY", 0, 0 },
  { "UNIQUE", 0, 0 },  { "SEQUENCE", 2, 0 }, { "VSTACK", 0, 1 },
};

static WsNumberStyle style_of_node (Search *search, const Place *place, const WsNode *node);

static gboolean
has_date (WsNumberStyle style)
{
  return style == WS_STYLE_DATE || style == WS_STYLE_DATE_TIME;
}

static gboolean
is_being_read (const Place *place, int column, const WsRun *run)
{
  for (; place != NULL; place = place->reader) {
    if (place->column == column && place->run == run)
      return TRUE;
  }
  return FALSE;
}

/* That of the first number or formula among the rows, where the search has not been yet. */
static WsNumberStyle
style_of_rows (Search *search, const Place *reader, int column, WsRows rows)
{
  const WsSheetColumn *source = ws_sheet_get_column (search->sheet, column);

  if (source->format_chosen || ws_is_number (ws_column_get (source->inputs, rows.first)))
    return source->format.style;
  for (guint i = ws_runs_search (source->runs, rows.first); i < source->runs->len; i++) {
    const WsRun *run = &g_array_index (source->runs, WsRun, i);

    if (run->rows.first >= rows.end || search->steps_left <= 0)
      break;
    /* A total below a column's own numbers says nothing of them. */
    if (run->rows.first > rows.first &&
        ws_is_number (ws_column_get (source->inputs, run->rows.first - 1)))
      break;
    if (!is_being_read (reader, column, run))
      return style_of_node (search, &(Place){ column, run, reader, 0 },
                            ws_formula_get_root (run->formula));
  }
  return source->format.style;
}

static WsNumberStyle
style_of_reference (Search *search, const Place *place, const WsNode *node, int column_offset)
{
  WsArea area = ws_reference_area (&node->reference, place->column, place->run->rows);

  return style_of_rows (search, place, area.first_column + column_offset, area.rows);
}

static WsNumberStyle
style_of_sum (WsNumberStyle left, WsNumberStyle right, gboolean subtracts)
{
  if (has_date (right) && (subtracts || has_date (left)))
    return WS_STYLE_GENERAL;
  if (left == WS_STYLE_GENERAL || left == right)
    return right;
  return right == WS_STYLE_GENERAL ? left : WS_STYLE_DATE_TIME;
}

static WsNumberStyle
style_of_operator (Search *search, const Place *place, const WsNode *node)
{
  WsNumberStyle left;

  if (node->op != WS_OP_ADD && node->op != WS_OP_SUBTRACT && node->op != WS_OP_PLUS)
    return WS_STYLE_GENERAL;
  left = style_of_node (search, place, node->children[0]);
  if (node->op == WS_OP_PLUS)
    return left;
  return style_of_sum (left, style_of_node (search, place, node->children[1]),
                       node->op == WS_OP_SUBTRACT);
}

static WsNumberStyle
style_of_arguments (Search *search, const Place *place, const WsNode *call, guint first, guint step)
{
  for (guint i = first; i < call->n_children && search->steps_left > 0; i += step) {
    WsNumberStyle style = style_of_node (search, place, call->children[i]);

    if (style != WS_STYLE_GENERAL || step == 0)
      return style;
  }
  return WS_STYLE_GENERAL;
}

static WsNumberStyle
style_of_vlookup (Search *search, const Place *place, const WsNode *call)
{
  double index;

  if (call->n_children < 3 || call->children[1]->kind != WS_NODE_RANGE ||
      call->children[2]->kind != WS_NODE_VALUE || !ws_is_number (call->children[2]->value))
    return WS_STYLE_GENERAL;
  index = CLAMP (ws_real_of (call->children[2]->value), 1, WS_MAX_COLUMNS);
  return style_of_reference (search, place, call->children[1], (int) index - 1);
}

/* The keys are like their column, and so are totals that pick among the values. */
static WsNumberStyle
style_of_groups (Search *search, const Place *place, const WsNode *call)
{
  Place of_values = *place;
  WsArea keys;

  if (call->n_children < 3 || call->children[0]->kind != WS_NODE_RANGE)
    return WS_STYLE_GENERAL;
  keys = ws_reference_area (&call->children[0]->reference, place->column, place->run->rows);
  of_values.offset -= keys.end_column - keys.first_column;
  if (of_values.offset < 0)
    return style_of_node (search, place, call->children[0]);
  for (gsize i = 0; call->children[2]->kind == WS_NODE_NAME && i < G_N_ELEMENTS (choosers); i++) {
    if (g_ascii_strcasecmp (call->children[2]->text, choosers[i].name) == 0)
      return style_of_node (search, &of_values, call->children[1]);
  }
  return WS_STYLE_GENERAL;
}

static WsNumberStyle
style_of_call (Search *search, const Place *place, const WsNode *call)
{
  const WsFunctionInfo *function = ws_catalog_find (call->text);

  if (function != NULL && function->style != WS_STYLE_GENERAL)
    return function->style;
  for (gsize i = 0; i < G_N_ELEMENTS (choosers); i++) {
    if (call->text[0] == choosers[i].name[0] && g_str_equal (call->text, choosers[i].name))
      return style_of_arguments (search, place, call, choosers[i].first, choosers[i].step);
  }
  if (g_str_equal (call->text, "VLOOKUP"))
    return style_of_vlookup (search, place, call);
  if (g_str_equal (call->text, "GROUPBY"))
    return style_of_groups (search, place, call);
  if (g_str_equal (call->text, "INT") || g_str_equal (call->text, "TRUNC"))
    return has_date (style_of_arguments (search, place, call, 0, 0)) ? WS_STYLE_DATE
                                                                     : WS_STYLE_GENERAL;
  return WS_STYLE_GENERAL;
}

static WsNumberStyle
style_of_node (Search *search, const Place *place, const WsNode *node)
{
  if (search->steps_left-- <= 0)
    return WS_STYLE_GENERAL;
  switch (node->kind) {
  case WS_NODE_CELL:
    return style_of_reference (search, place, node, 0);
  case WS_NODE_RANGE:
  case WS_NODE_SPILL:
    return style_of_reference (search, place, node, place->offset);
  case WS_NODE_GROUP:
    return style_of_node (search, place, node->children[0]);
  case WS_NODE_OPERATOR:
    return style_of_operator (search, place, node);
  case WS_NODE_CALL:
    return style_of_call (search, place, node);
  default:
    return WS_STYLE_GENERAL;
  }
}

WsColumnFormat
ws_sheet_get_format (const WsSheet *sheet, int column, WsRow row)
{
  return ws_sheet_get_spilled_format (sheet, column, row, column);
}

WsColumnFormat
ws_sheet_get_spilled_format (const WsSheet *sheet, int column, WsRow row, int target)
{
  const WsSheetColumn *own = ws_sheet_get_column (sheet, target);
  const WsRun *run = ws_runs_find (ws_sheet_get_column (sheet, column)->runs, row);
  Search search = { sheet, MAX_STEPS };
  WsNumberStyle style;

  if (run == NULL || own->format_chosen)
    return own->format;
  style = style_of_node (&search, &(Place){ column, run, NULL, target - column },
                         ws_formula_get_root (run->formula));
  if (style == own->format.style || (style == WS_STYLE_GENERAL && search.steps_left < 0))
    return own->format;
  return ws_column_format_with_style (&own->format, style);
}
