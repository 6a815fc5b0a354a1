/* References that are made at run time. */

#include "base/cursor.h"
#include "formula/address.h"
#include "host/evaluation.h"

/* A row or column that an address leaves out. */
#define OPEN (-1)

typedef struct {
  WsRow row;
  int column;
} Corner;

gboolean
ws_evaluator_claim (WsEvaluator *evaluator, const WsExpr *expr, WsArea area)
{
  return evaluator->cells->dynamics == NULL ||
         ws_dynamic_claim (evaluator->dynamic, evaluator->cells,
                           &evaluator->dynamic->references[expr->index], evaluator->row, area,
                           evaluator->states[expr->index].before);
}

WsArgument
ws_evaluator_settle (WsEvaluator *evaluator, const WsExpr *expr, WsArgument result)
{
  if (!expr->is_dynamic || (!expr->is_read && expr != evaluator->root) ||
      !ws_argument_is_cells (&result) || ws_evaluator_claim (evaluator, expr, result.area))
    return result;
  return ws_argument_from_value (WS_ERROR_CYCLE);
}

static WsValue
refuse_as_reference (const WsArgument *operand, WsValue otherwise)
{
  return operand->is_range ? otherwise : ws_error_or (operand->value, otherwise);
}

static WsArgument
combine (const WsExpr *call, const WsArgument *a, const WsArgument *b)
{
  WsArea area = { MAX (a->area.first_column, b->area.first_column),
                  MIN (a->area.end_column, b->area.end_column),
                  ws_rows_intersect (a->area.rows, b->area.rows) };

  if (!ws_argument_is_cells (a) || !ws_argument_is_cells (b))
    return ws_argument_from_value (
        refuse_as_reference (a, refuse_as_reference (b, WS_ERROR_VALUE)));
  if (ws_expr_does (call, WS_DO_SPAN))
    area = ws_area_span (a->area, b->area);
  return ws_area_size (area) > 0 ? ws_argument_from_area (area)
                                 : ws_argument_from_value (WS_ERROR_NULL);
}

static gboolean
narrow_to (int own, int *first, int *end)
{
  if (*end - *first == 1)
    return TRUE;
  if (own < *first || own >= *end)
    return FALSE;
  *first = own;
  *end = own + 1;
  return TRUE;
}

static WsArgument
take_single (const WsEvaluator *evaluator, const WsArgument *range)
{
  WsArea area = range->area;

  if (!ws_argument_is_cells (range))
    return ws_argument_from_value (ws_evaluator_at (evaluator, range, 0, 0));
  if (!narrow_to (evaluator->row, &area.rows.first, &area.rows.end) ||
      !narrow_to (evaluator->bound->column, &area.first_column, &area.end_column))
    return ws_argument_from_value (WS_ERROR_VALUE);
  return ws_argument_from_area (area);
}

static WsArgument
number_lines (WsEvaluator *evaluator, const WsArgument *range, gboolean across)
{
  int first = across ? range->area.first_column : range->area.rows.first;
  int count = across ? ws_argument_width (range) : ws_argument_height (range);
  WsArray *array;

  if (!ws_argument_is_cells (range))
    return ws_argument_from_value (refuse_as_reference (range, WS_ERROR_VALUE));
  if (count == 1)
    return ws_argument_from_value (ws_number (first + 1));
  array = ws_array_new (&evaluator->budget, across ? 1 : count, across ? count : 1);
  if (array == NULL)
    return ws_argument_from_value (WS_ERROR_NUM);
  for (int i = 0; i < count; i++)
    array->values[i] = ws_number (first + i + 1);
  return ws_argument_from_array (array, array->height);
}

WsArgument
ws_evaluate_places (WsEvaluator *evaluator, const WsExpr *call, const WsArgument *arguments)
{
  WsArgument own =
      ws_argument_from_area (ws_place_area ((WsPlace){ evaluator->bound->column, evaluator->row }));

  if (!call->function->gives_reference)
    return number_lines (evaluator, call->n_arguments > 0 ? arguments : &own,
                         ws_expr_does (call, WS_DO_COLUMN));
  return ws_evaluator_settle (evaluator, call,
                              ws_expr_does (call, WS_DO_SINGLE)
                                  ? take_single (evaluator, arguments)
                                  : combine (call, &arguments[0], &arguments[1]));
}

/* Whether the cell holds a formula, and one that may give several values. */
static gboolean
may_spill (const WsCells *cells, WsPlace place)
{
  const WsRun *run =
      place.column < cells->n_columns ? ws_runs_find (cells->runs[place.column], place.row) : NULL;
  g_autoptr (WsBound) bound = NULL;

  if (run == NULL || ws_cells_find_spilled (cells, place) != NULL)
    return FALSE;
  bound = ws_bind (run->formula, place.column, cells);
  return bound->root->is_many;
}

/* The anchor's array is there before its cells are, so it serves unless their place is wanted. */
WsArgument
ws_evaluate_spill (WsEvaluator *evaluator, const WsExpr *spill)
{
  const WsCells *cells = evaluator->cells;
  WsArea area = ws_range_area (&spill->range, evaluator->row);
  const WsDynamic *dynamic = ws_dynamics_find (cells->dynamics, area.first_column, area.rows.first);
  WsValue value = ws_cells_get (cells, area.first_column, area.rows.first);
  WsPlace place = { area.first_column, area.rows.first };
  const WsAnchor *anchor;

  if (value == WS_ERROR_CYCLE)
    return ws_argument_from_value (value);
  if (cells->dynamics == NULL && value != WS_ERROR_SPILL && may_spill (cells, place))
    return ws_argument_from_area (ws_cells_find_spill (cells, place));
  if (dynamic == NULL || dynamic->anchors == NULL || value == WS_ERROR_SPILL)
    return ws_argument_from_value (WS_ERROR_REF);
  anchor = ws_dynamic_anchor (dynamic, area.rows.first);
  if (anchor->array == NULL)
    return ws_argument_from_area (area);
  if (spill->is_read)
    return ws_argument_from_array (ws_array_ref (anchor->array), anchor->height);
  area.end_column = area.first_column + anchor->array->width;
  area.rows.end = area.rows.first + anchor->height;
  return ws_argument_from_area (area);
}

static gboolean
scan_a1 (WsCursor *text, Corner *corner)
{
  gboolean has_dollar;

  *corner = (Corner){ OPEN, OPEN };
  ws_cursor_take (text, '$');
  text->at += ws_column_scan (text->at, text->end - text->at, &corner->column);
  has_dollar = corner->column != OPEN && ws_cursor_take (text, '$');
  text->at += ws_row_scan (text->at, text->end - text->at, &corner->row);
  return corner->row != OPEN || (corner->column != OPEN && !has_dollar);
}

/* R, R5 or R[-2]. Without that letter, it is left open. */
static gboolean
scan_r1c1_part (WsCursor *text, char letter, int own, int limit, int *index)
{
  gboolean is_relative, is_negative;
  gint64 number = 0;
  const char *digits;

  *index = OPEN;
  if (!ws_cursor_take (text, letter) && !ws_cursor_take (text, g_ascii_tolower (letter)))
    return TRUE;
  is_relative = ws_cursor_take (text, '[');
  is_negative = is_relative && !ws_cursor_take (text, '+') && ws_cursor_take (text, '-');
  for (digits = text->at; ws_is_digit (ws_cursor_peek (text)) && number <= limit; text->at++)
    number = number * 10 + (*text->at - '0');
  if (is_relative && (text->at == digits || !ws_cursor_take (text, ']')))
    return FALSE;
  if (is_relative || text->at == digits)
    number = own + 1 + (is_negative ? -number : number);
  *index = (int) CLAMP (number - 1, 0, limit);
  return number >= 1 && number <= limit;
}

static gboolean
scan_corner (const WsEvaluator *evaluator, gboolean is_a1, WsCursor *text, Corner *corner)
{
  if (is_a1)
    return scan_a1 (text, corner);
  return scan_r1c1_part (text, 'R', evaluator->row, WS_MAX_ROWS, &corner->row) &&
         scan_r1c1_part (text, 'C', evaluator->bound->column, WS_MAX_COLUMNS, &corner->column) &&
         (corner->row != OPEN || corner->column != OPEN);
}

static gboolean
parse_address (const WsEvaluator *evaluator, WsText address, gboolean is_a1, WsArea *area)
{
  WsCursor text = ws_cursor_trimmed (address.bytes, address.length);
  Corner a, b;

  if (!scan_corner (evaluator, is_a1, &text, &a))
    return FALSE;
  b = a;
  if (ws_cursor_take (&text, ':') ? !scan_corner (evaluator, is_a1, &text, &b)
                                  : is_a1 && (a.row == OPEN || a.column == OPEN))
    return FALSE;
  *area = (WsArea){ MIN (a.column, b.column),
                    MAX (a.column, b.column) + 1,
                    { MIN (a.row, b.row), MAX (a.row, b.row) + 1 } };
  if (a.row == OPEN)
    area->rows = (WsRows){ 0, ws_whole_column_rows (evaluator->cells) };
  if (a.column == OPEN)
    *area = (WsArea){ 0, WS_MAX_COLUMNS, area->rows };
  return ws_cursor_is_done (&text) && (a.row == OPEN) == (b.row == OPEN) &&
         (a.column == OPEN) == (b.column == OPEN);
}

WsValue
ws_evaluate_indirect (const WsEvaluator *evaluator, WsCall *call)
{
  WsValue address = call->arguments[0].value;
  WsValue is_a1 = call->n_arguments > 1 ? call->arguments[1].value : ws_number (1);
  WsArea area;

  if (ws_is_error (address) || ws_is_error (is_a1))
    return ws_error_or (address, is_a1);
  if (!parse_address (evaluator, ws_texts_get (call->cells->texts, address), is_a1 != 0, &area))
    return WS_ERROR_REF;
  *call->result = ws_argument_from_area (area);
  return WS_BLANK;
}
