/* Sorts a table's numbers, and finds the brackets of a block's values without a branch. */

#include "host/brackets.h"

#include <float.h>
#include <math.h>

#include "functions/kernels.h"
#include "host/machine.h"

#define MIN_ROWS_PER_NUMBER 4

/* Of a whole column, which is mostly blank if it holds a small table. */
#define MAX_CELLS_PER_ROW 4

/* Up to here, comparing with all the numbers beats halving. */
#define FEW_NUMBERS 16

/* Numbers that agree in 15 digits are equal, so one this close to the table's is in no bracket. */
#define MARGIN 1e-13

/* Where the results of those and of other types would be. */
#define NO_SLOT 0

/* What has as many of the numbers at or below it. */
typedef struct {
  WsValue start;    /* the last of those, which has a result of its own */
  double low, high; /* the bracket lies between these */
} Bracket;

struct WsBrackets {
  GArray *numbers; /* doubles, rising */
  Bracket *brackets;
  WsValue *results;            /* after NO_SLOT, for each bracket and then its start */
  gint64 slots[WS_BLOCK_ROWS]; /* of the latest rows */
};

static gboolean
seeks_in_table (const WsFunction *function)
{
  return function->work == WS_WORK_LOOKUP && ws_function_get_letter (function, 0) == 'k' &&
         ws_function_get_letter (function, 1) == 'r';
}

gboolean
ws_call_has_brackets (const WsCode *code, const WsInstruction *call)
{
  const WsOperand *operands = ws_code_operands (code, call);

  if (call->formula != NULL || !call->varies || !seeks_in_table (call->function) ||
      ws_operand_is_value (&operands[1]))
    return FALSE;
  for (guint i = 1; i < call->n_operands; i++) {
    if (ws_operand_is_value (&operands[i]) ? ws_code_at (code, operands[i].value)->varies
                                           : !ws_range_is_fixed (&operands[i].range))
      return FALSE;
  }
  return TRUE;
}

gboolean
ws_expr_has_brackets (const WsInstruction *evaluation, const WsExpr *root)
{
  gint64 size;

  if (evaluation->given_argument != 1 || !seeks_in_table (root->function))
    return FALSE;
  size = (gint64) root->arguments[1]->size.height * root->arguments[1]->size.width;
  return size > 1 && size <= WS_MAX_BRACKETS;
}

/* Fails once there are more than `limit`. */
static gboolean
add_numbers (GArray *numbers, const WsCells *cells, const WsArgument *table, int column,
             WsRow height, guint limit)
{
  WsValue scratch[WS_BLOCK_ROWS];

  for (WsRow first = 0; first < height && numbers->len <= limit; first += WS_BLOCK_ROWS) {
    WsRows rows = { first, MIN (first + WS_BLOCK_ROWS, height) };
    const WsValue *values = ws_argument_read (cells, table, column, rows, scratch);

    for (int i = 0; i < ws_rows_count (rows); i++) {
      if (ws_is_number (values[i]))
        g_array_append_vals (numbers, &(double){ ws_real_of (values[i]) }, 1);
    }
  }
  return numbers->len <= limit;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The keys are in the first column or the first row, and more numbers do no harm. */
static GArray *
list_numbers (const WsCells *cells, const WsFunction *function, const WsArgument *table,
              WsRow n_rows)
{
  WsSize used = ws_argument_get_used (&(WsCall){ .cells = cells }, table);
  int width = function->operation == WS_DO_VLOOKUP ? MIN (used.width, 1) : used.width;
  guint limit = MIN (n_rows / MIN_ROWS_PER_NUMBER, WS_MAX_BRACKETS);
  g_autoptr (GArray) numbers = NULL;

  if (!table->is_range || used.height / MAX_CELLS_PER_ROW > n_rows)
    return NULL;
  numbers = g_array_new (FALSE, FALSE, sizeof (double));
  for (int column = 0; column < width; column++) {
    if (!add_numbers (numbers, cells, table, column,
                      column == 0 ? used.height : MIN (used.height, 1), limit))
      return NULL;
  }
  g_array_sort (numbers, compare_numbers);
  return numbers->len > 0 ? g_steal_pointer (&numbers) : NULL;
}

static double
step_away (double number, int direction)
{
  return number + direction * (fabs (number) * MARGIN + DBL_MIN);
}

WsBrackets *
ws_brackets_new (const WsCells *cells, const WsFunction *function, const WsArgument *table,
                 WsRow n_rows)
{
  GArray *list = n_rows >= MIN_ROWS_PER_NUMBER * FEW_NUMBERS
                     ? list_numbers (cells, function, table, n_rows)
                     : NULL;
  const double *numbers;
  WsBrackets *self;
  gsize count;

  if (list == NULL)
    return NULL;
  numbers = (const double *) list->data;
  count = list->len;
  self = g_new (WsBrackets, 1);
  self->numbers = list;
  self->brackets = g_new (Bracket, count + 1);
  self->results = g_new (WsValue, 2 * count + 3);
  self->brackets[0] = (Bracket){ WS_NEEDS_HOST, -INFINITY, 0 };
  for (gsize i = 0; i < count; i++) {
    self->brackets[i].high = step_away (numbers[i], -1);
    self->brackets[i + 1] =
        (Bracket){ WS_BITS_OF (numbers[i]), step_away (numbers[i], 1), INFINITY };
  }
  for (gsize i = 0; i < 2 * count + 3; i++)
    self->results[i] = WS_NEEDS_HOST;
  return self;
}

void
ws_brackets_free (WsBrackets *self)
{
  g_array_unref (self->numbers);
  g_free (self->brackets);
  g_free (self->results);
  g_free (self);
}

/* All the rows take each step together. A value that is no number is a NaN, and so stays at 0. */
WS_VECTORISED static void
count_not_above (const GArray *list, const WsValue *wanted, int count, gint64 *restrict places)
{
  const double *numbers = (const double *) list->data;
  gint64 n_left = list->len, n_last = n_left <= FEW_NUMBERS ? n_left : 0;

  for (int i = 0; i < count; i++)
    places[i] = 0;
  for (gint64 j = 0; j < n_last; j++) {
    for (int i = 0; i < count; i++)
      places[i] += numbers[j] <= ws_real_of (wanted[i]);
  }
  for (n_left -= n_last; n_left > 0; n_left /= 2) {
    gint64 half = (n_left + 1) / 2;

    for (int i = 0; i < count; i++)
      places[i] += half & -(gint64) (numbers[places[i] + half - 1] <= ws_real_of (wanted[i]));
  }
}

int
ws_brackets_recall (WsBrackets *self, const WsValue *wanted, int count, WsValue *out)
{
  const Bracket *brackets = self->brackets;
  const WsValue *results = self->results;
  int n_unknown = 0;

  count_not_above (self->numbers, wanted, count, self->slots);
  for (int i = 0; i < count; i++) {
    gint64 place = self->slots[i];
    double number = ws_real_of (wanted[i]);
    gint64 is_start = wanted[i] == brackets[place].start;
    gint64 is_within = (number > brackets[place].low) & (number < brackets[place].high);
    gint64 slot = (2 * place + 1 + is_start) & -(is_start | is_within);

    self->slots[i] = slot;
    out[i] = results[slot];
    n_unknown += out[i] == WS_NEEDS_HOST;
  }
  return n_unknown;
}

void
ws_brackets_learn (WsBrackets *self, const WsValue *results, int count)
{
  for (int i = 0; i < count; i++)
    self->results[self->slots[i]] = results[i];
  self->results[NO_SLOT] = WS_NEEDS_HOST;
}
