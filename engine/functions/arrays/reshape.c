/* Functions that make arrays, or pick and order their lines. */

#include <glib/gi18n.h>

#include "base/memory.h"
#include "functions/arrays/copy.h"
#include "functions/arrays/group.h"
#include "functions/arrays/lines.h"
#include "functions/arrays/split.h"
#include "functions/arrays/unique.h"
#include "index/order.h"
#include "index/radix.h"

static WsValue
sequence (WsCall *call)
{
  double height = trunc (ws_call_option (call, 0, 1)), width = trunc (ws_call_option (call, 1, 1));
  double start = ws_call_option (call, 2, 1), step = ws_call_option (call, 3, 1);
  WsArray *result;

  if (height < 0 || width < 0)
    return WS_ERROR_VALUE;
  if (height == 0 || width == 0)
    return WS_ERROR_CALC;
  result = ws_call_make_array (call, height, width);
  if (result == NULL)
    return WS_ERROR_NUM;
  for (int i = 0; i < result->height * result->width; i++)
    result->values[i] = ws_number (start + i * step);
  return WS_BLANK;
}

static WsValue
transpose (WsCall *call)
{
  const WsArgument *array = &call->arguments[0];
  WsArray *result =
      ws_call_make_array (call, ws_argument_width (array), ws_argument_height (array));

  if (result == NULL)
    return WS_ERROR_NUM;
  ws_copy_cells (&(WsCopy){ call->cells, array, .n_rows = result->width,
                            .n_columns = result->height, .out = result->values, .row_stride = 1,
                            .column_stride = result->width });
  return WS_BLANK;
}

/* Whether `vector` has one value for each line of `array`, and which way those lie. */
static gboolean
goes_with (const WsArgument *vector, const WsArgument *array, gboolean *across)
{
  *across =
      ws_argument_width (vector) > 1 || ws_argument_height (vector) != ws_argument_height (array);
  return !*across || (ws_argument_height (vector) == 1 &&
                      ws_argument_width (vector) == ws_argument_width (array));
}

static WsValue
filter (WsCall *call)
{
  const WsArgument *truths = &call->arguments[1];
  g_auto (WsArgument) upright = { 0 };
  g_autofree guint32 *picked = NULL;
  WsLines lines, conditions;
  gboolean across;
  WsRow n_own, n_picked;
  WsValue error;

  if (!goes_with (truths, &call->arguments[0], &across))
    return WS_ERROR_VALUE;
  lines = ws_lines_of (call, &call->arguments[0], across);
  conditions = ws_lines_of (call, truths, across);
  n_own = ws_argument_is_packed (truths) ? (WsRow) truths->array->values[1]
                                         : MAX (lines.n_own, conditions.n_own);
  if (!ws_memory_budget_take (call->budget, n_own * sizeof (guint32)))
    return WS_ERROR_NUM;
  if (across) {
    WsArray *column = ws_array_new (call->budget, n_own, 1);

    if (column == NULL)
      return WS_ERROR_NUM;
    ws_lines_copy_place (&conditions, 0, NULL, n_own, column->values);
    upright = ws_argument_from_array (column, n_own);
  }
  error = ws_pick_rows (call->cells, across ? &upright : truths, (WsRows){ 0, n_own }, &picked,
                        &n_picked);
  if (error != 0)
    return error;
  if (n_picked == 0)
    return ws_call_has (call, 2) ? ws_call_return_whole (call, &call->arguments[2]) : WS_ERROR_CALC;
  return ws_lines_return (&lines, picked, n_picked,
                          picked[n_picked - 1] + 1 == (guint32) n_own ? lines.count - n_own : 0);
}

/* The lines of all the arguments, one after another. Short ones are padded with #N/A. */
static WsValue
stack (WsCall *call)
{
  gboolean across = call->function->kind == WS_KIND_BESIDE;
  double count = 0;
  int length = 0, next = 0;
  WsArray *result;

  for (guint i = 0; i < call->n_arguments; i++) {
    WsLines lines = ws_lines_of (call, &call->arguments[i], across);

    count += lines.count;
    length = MAX (length, lines.length);
  }
  result = ws_call_make_array (call, across ? length : count, across ? count : length);
  if (result == NULL)
    return WS_ERROR_NUM;
  for (guint i = 0; i < call->n_arguments; i++) {
    WsLines lines = ws_lines_of (call, &call->arguments[i], across);
    gsize line_stride = across ? 1 : result->width, place_stride = across ? result->width : 1;
    WsValue *corner = result->values + (gsize) next * line_stride;

    ws_copy_cells (&(WsCopy){ call->cells, lines.array, .n_rows = ws_argument_height (lines.array),
                              .n_columns = ws_argument_width (lines.array), .out = corner,
                              .row_stride = result->width, .column_stride = 1 });
    for (gsize place = lines.length; place < (gsize) length; place++) {
      for (gsize line = 0; line < (gsize) lines.count; line++)
        corner[line * line_stride + place * place_stride] = WS_ERROR_NA;
    }
    next += lines.count;
  }
  return WS_BLANK;
}

typedef struct {
  WsLines lines;
  int place;
  gboolean descending;
} SortKey;

/* Blanks come last, so a blank end stays where it is. */
static int
count_lines_to_sort (const WsLines *lines, const SortKey *keys, guint n_keys)
{
  int n_own = lines->n_own;

  for (guint i = 0; i < n_keys; i++) {
    if (ws_lines_at (&keys[i].lines, lines->count - 1, keys[i].place) != WS_BLANK)
      return lines->count;
    n_own = MAX (n_own, keys[i].lines.n_own);
  }
  return n_own;
}

static WsValue
sort_lines (const WsLines *lines, const SortKey *keys, guint n_keys)
{
  WsCall *call = lines->call;
  int n_lines = count_lines_to_sort (lines, keys, n_keys);
  g_autofree guint32 *order = NULL;
  g_autofree WsValue *values = NULL;

  if (!ws_memory_budget_take (call->budget, (guint64) n_lines * WS_BYTES_PER_LINE))
    return WS_ERROR_NUM;
  order = ws_memory_new_unset (n_lines * sizeof *order);
  values = ws_memory_new_unset (n_lines * sizeof *values);
  for (int line = 0; line < n_lines; line++)
    order[line] = line;
  for (guint i = n_keys; i-- > 0;) {
    WsMemoryBudget *budget = call->budget;

    ws_lines_copy_place (&keys[i].lines, keys[i].place, i + 1 < n_keys ? order : NULL, n_lines,
                         values);
    if (!ws_order_make_keys (call->cells->texts, values, n_lines, keys[i].descending,
                             budget->cancellable, &budget->failure) ||
        !ws_radix_sort ((guint64 *) values, order, n_lines, budget->cancellable, &budget->failure))
      return WS_ERROR_NUM;
  }
  g_clear_pointer (&values, g_free);
  return ws_lines_return (lines, order, n_lines, lines->count - n_lines);
}

/* The `index`-th of an argument's values, the last standing for any further ones. */
static WsValue
listed_number (const WsCall *call, guint argument, int index)
{
  const WsArgument *list = &call->arguments[argument];
  WsValue value;

  if (!ws_call_has (call, argument))
    return ws_number (1);
  value = ws_argument_nth (call, list, MIN (index, ws_argument_size (list) - 1));
  value = ws_texts_coerce (call->cells->texts, WS_TO_NUMBER, value);
  return ws_error_or (value, ws_number (trunc (ws_real_of (value))));
}

static WsValue
set_direction (SortKey *key, WsValue direction)
{
  key->descending = direction == ws_number (-1);
  return ws_error_or (direction,
                      key->descending || direction == ws_number (1) ? WS_BLANK : WS_ERROR_VALUE);
}

static gint64
count_listed (const WsCall *call, guint argument)
{
  return ws_call_has (call, argument) ? ws_argument_size (&call->arguments[argument]) : 1;
}

static WsValue
sort (WsCall *call)
{
  WsLines lines = ws_lines_of (call, &call->arguments[0], ws_call_option (call, 3, 0) != 0);
  gint64 n_keys = count_listed (call, 1);
  g_autofree SortKey *keys = NULL;

  if (n_keys > WS_MAX_ARGUMENTS ||
      (count_listed (call, 2) != 1 && count_listed (call, 2) != n_keys))
    return WS_ERROR_VALUE;
  keys = g_new (SortKey, n_keys);
  for (int i = 0; i < n_keys; i++) {
    WsValue place = listed_number (call, 1, i);
    WsValue problem = ws_error_or (place, set_direction (&keys[i], listed_number (call, 2, i)));

    if (problem != WS_BLANK || ws_real_of (place) < 1 || ws_real_of (place) > lines.length)
      return ws_error_or (problem, WS_ERROR_VALUE);
    keys[i].lines = lines;
    keys[i].place = (int) ws_real_of (place) - 1;
  }
  return sort_lines (&lines, keys, n_keys);
}

static WsValue
sortby (WsCall *call)
{
  guint n_keys = call->n_arguments / 2;
  g_autofree SortKey *keys = g_new0 (SortKey, n_keys);
  WsLines lines;

  for (guint i = 0; i < n_keys; i++) {
    const WsArgument *by = &call->arguments[2 * i + 1];
    WsValue problem = set_direction (&keys[i], listed_number (call, 2 * i + 2, 0));
    gboolean across;

    if (problem != WS_BLANK || !goes_with (by, &call->arguments[0], &across) ||
        (i > 0 && across != keys[0].lines.across))
      return ws_error_or (problem, WS_ERROR_VALUE);
    keys[i].lines = ws_lines_of (call, by, across);
  }
  lines = ws_lines_of (call, &call->arguments[0], keys[0].lines.across);
  return sort_lines (&lines, keys, n_keys);
}

static WsValue
distinguish (WsCall *call)
{
  const WsArgument *cells = &call->arguments[0];
  WsRows rows = cells->area.rows;
  WsArray *result;

  if (!ws_argument_is_cells (cells) || call->cells->distinguish == NULL)
    return ws_call_return_whole (call, cells);
  if (ws_argument_width (cells) > 1)
    return WS_ERROR_VALUE;
  result = ws_call_make_array (call, ws_argument_count_own_rows (call, cells), 1);
  if (result == NULL ||
      !ws_memory_budget_take (call->budget, (guint64) result->height * WS_BYTES_PER_LINE))
    return WS_ERROR_NUM;
  ws_lines_copy_place (&(WsLines){ call, .array = cells }, 0, NULL, result->height, result->values);
  call->cells->distinguish (call->cells->sheet, cells->area.first_column,
                            (WsRows){ rows.first, rows.first + result->height }, call->cells->texts,
                            result->values);
  call->result->area.rows.end = ws_rows_count (rows);
  return WS_BLANK;
}

const WsFunction ws_reshape_functions[] = {
  WS_ARRAY_FUNCTION ("SEQUENCE", sequence, 1, 4, "n:nnnn", "rows, [columns], [start], [step]",
                     N_ ("An array of evenly spaced numbers"), "=SUM(SEQUENCE(4))", "10",
                     .kind = WS_KIND_PICKED, .roles = "..s."),
  WS_ARRAY_FUNCTION ("TRANSPOSE", transpose, 1, 1, "r:r", "array",
                     N_ ("An array with its rows as columns"), "=COLUMNS(TRANSPOSE(A1:B4))", "4",
                     .kind = WS_KIND_TRANSPOSED),
  WS_ARRAY_FUNCTION ("FILTER", filter, 2, 3, "r:rra", "array, conditions, [if_empty]",
                     N_ ("The rows or columns whose condition holds"),
                     "=SUM(FILTER(B1:B4,A1:A4=\"pear\"))", "6", .kind = WS_KIND_PICKED,
                     .roles = "sks", .masking = "wf."),
  WS_ARRAY_FUNCTION ("UNIQUE", ws_unique, 1, 3, "r:rbb", "array, [by_column], [exactly_once]",
                     N_ ("The different rows or columns of an array"), "=ROWS(UNIQUE(A1:A4))", "3",
                     .kind = WS_KIND_PICKED, .roles = "sb."),
  /* Volatile, as a new spelling changes no value. */
  WS_ARRAY_FUNCTION ("DISTINGUISH", distinguish, 1, 1, "r:r", "column",
                     N_ ("A column, as written if equal numbers differ in meaning, like $5 and €5"),
                     "=SUM(DISTINGUISH(B1:B4))", "10", .kind = WS_KIND_PICKED, .is_volatile = TRUE),
  WS_ARRAY_FUNCTION ("SORT", sort, 1, 4, "r:rrrb", "array, [column], [order], [by_column]",
                     N_ ("An array with its rows in order"), "=INDEX(SORT(A1:A4,1,-1),1)", "plum",
                     .kind = WS_KIND_PICKED, .roles = "s..b"),
  WS_ARRAY_FUNCTION ("SORTBY", sortby, 2, WS_MAX_ARGUMENTS, "r:r*rn", "array, by, [order], …",
                     N_ ("An array in the order of others"), "=INDEX(SORTBY(A1:A4,B1:B4,-1),2)",
                     "plum", .kind = WS_KIND_PICKED, .roles = "sk*."),
  WS_ARRAY_FUNCTION ("VSTACK", stack, 1, WS_MAX_ARGUMENTS, "r:*r", "array, …",
                     N_ ("Arrays one below another"), "=ROWS(VSTACK(A1:B2,A1:B4))", "6",
                     .kind = WS_KIND_BELOW),
  WS_ARRAY_FUNCTION ("HSTACK", stack, 1, WS_MAX_ARGUMENTS, "r:*r", "array, …",
                     N_ ("Arrays side by side"), "=COLUMNS(HSTACK(A1:B4,A1:A4))", "3",
                     .kind = WS_KIND_BESIDE),
  WS_ARRAY_FUNCTION ("GROUPBY", ws_group_by, 3, 7, "r:rrtnnnr",
                     "keys, values, function, [headers], [totals], [sort_order], [filter]",
                     N_ ("Each different key, with a total of its values such as SUM or AVERAGE"),
                     "=INDEX(GROUPBY(A1:A4,B1:B4,SUM),2,2)", "6", .kind = WS_KIND_GROUPED,
                     .roles = "ksf*.", .find_delegate = ws_group_by_find_function),
  WS_ARRAY_FUNCTION ("TEXTSPLIT", ws_split_text, 2, 6, "t:trrbbv",
                     "text, column_delimiter, [row_delimiter], [skip_empty], [ignore_case], [pad]",
                     N_ ("Splits text into columns and rows"), "=INDEX(TEXTSPLIT(\"a,b\",\",\"),2)",
                     "b", .operation = WS_DO_SPLIT),
  { .info.name = NULL },
};
