/* Matrices, in the order of arithmetic that kernels/matrix.cl lays down. */

#include <glib/gi18n.h>
#include <string.h>

#include "functions/array.h"
#include "functions/arrays/matrix-device.h"
#include "functions/kernels.h"

/* So many rows of a product share each row of the right matrix while it is in the cache. */
#define PRODUCT_ROWS 16

/* The first error, else #VALUE! if anything is not a number, else blank. */
static WsValue
check_numbers (const WsCall *call, const WsArgument *matrix)
{
  WsSize used = ws_argument_get_used (call, matrix);
  WsValue problem =
      used.height < ws_argument_height (matrix) || used.width < ws_argument_width (matrix)
          ? WS_ERROR_VALUE
          : WS_BLANK;

  for (WsRow row = 0; row < used.height; row++) {
    for (int column = 0; column < used.width; column++) {
      WsValue value = ws_argument_at (call, matrix, row, column);

      if (ws_is_error (value))
        return value;
      if (!ws_is_number (value))
        problem = WS_ERROR_VALUE;
    }
  }
  return problem;
}

/* With `n_extra` columns of zeros on the right. */
static WsArray *
copy_numbers (WsCall *call, const WsArgument *matrix, int n_extra)
{
  int width = ws_argument_width (matrix);
  WsArray *copy = ws_array_new (call->budget, ws_argument_height (matrix), width + n_extra);

  for (WsRow row = 0; copy != NULL && row < copy->height; row++) {
    for (int column = 0; column < copy->width; column++)
      ws_array_row (copy, row)[column] =
          column < width ? ws_argument_at (call, matrix, row, column) : 0;
  }
  return copy;
}

WS_VECTORISED static void
add_multiple (WsValue *restrict sums, ws_real factor, const WsValue *restrict row, int count)
{
  for (int i = 0; i < count; i++)
    sums[i] =
        WS_BITS_OF (ws_matrix_add_product (ws_real_of (sums[i]), factor, ws_real_of (row[i])));
}

static void
multiply (const WsCall *call, WsArray *left, WsArray *right, WsArray *product)
{
  WsMatrixDevice *device = call->cells->matrix_device;
  gsize n_values = (gsize) product->height * product->width;

  if (device != NULL && device->multiply (device, left, right, product))
    return;
  memset (product->values, 0, n_values * sizeof (WsValue));
  for (WsRow first = 0; first < left->height && ws_memory_budget_take (call->budget, 0);
       first += PRODUCT_ROWS) {
    for (int k = 0; k < left->width; k++) {
      for (WsRow row = first; row < MIN (first + PRODUCT_ROWS, left->height); row++)
        add_multiple (ws_array_row (product, row), ws_real_of (ws_array_row (left, row)[k]),
                      ws_array_row (right, k), right->width);
    }
  }
  for (gsize i = 0; i < n_values; i++)
    product->values[i] = ws_number (ws_real_of (product->values[i]));
}

static WsValue
mmult (WsCall *call)
{
  const WsArgument *a = &call->arguments[0], *b = &call->arguments[1];
  WsValue problem = ws_error_or (check_numbers (call, a), check_numbers (call, b));
  g_autoptr (WsArray) left = NULL;
  g_autoptr (WsArray) right = NULL;
  WsArray *product;

  if (problem != WS_BLANK || ws_argument_width (a) != ws_argument_height (b))
    return ws_error_or (problem, WS_ERROR_VALUE);
  product = ws_call_make_array (call, ws_argument_height (a), ws_argument_width (b));
  left = copy_numbers (call, a, 0);
  right = copy_numbers (call, b, 0);
  if (product == NULL || left == NULL || right == NULL)
    return WS_ERROR_NUM;
  multiply (call, left, right, product);
  return WS_BLANK;
}

WS_VECTORISED static void
eliminate (WsValue *restrict row, const WsValue *restrict pivot_row, int count)
{
  ws_real factor = ws_real_of (row[0]);

  for (int i = 0; i < count; i++)
    row[i] =
        WS_BITS_OF (ws_matrix_eliminate (ws_real_of (row[i]), factor, ws_real_of (pivot_row[i])));
}

static double
magnitude_at (WsArray *matrix, WsRow row, int column)
{
  return fabs (ws_real_of (ws_array_row (matrix, row)[column]));
}

/* Brings the pivot of column `k` to the diagonal, and returns the row that it was in. */
static WsRow
raise_pivot (WsArray *matrix, int k)
{
  WsRow best = k;

  for (WsRow row = k + 1; row < matrix->height; row++) {
    if (magnitude_at (matrix, row, k) > magnitude_at (matrix, best, k))
      best = row;
  }
  for (int column = k; column < matrix->width; column++) {
    WsValue displaced = ws_array_row (matrix, k)[column];

    ws_array_row (matrix, k)[column] = ws_array_row (matrix, best)[column];
    ws_array_row (matrix, best)[column] = displaced;
  }
  return best;
}

/* Clears the square part of `matrix` below its diagonal, and above it too if there is another part.
 * Fails if it is singular. The determinant's exponent is kept apart, lest it overflow on the way.
 */
static gboolean
reduce (const WsCall *call, WsArray *matrix, double *determinant)
{
  int order = matrix->height, exponent = 0, step;
  WsMatrixDevice *device = matrix->width > order ? call->cells->matrix_device : NULL;
  g_autofree double *in_row = g_new0 (double, 2 * order);
  double *in_column = in_row + order;
  gboolean is_singular;

  for (WsRow row = 0; row < order; row++) {
    for (int column = 0; column < order; column++) {
      in_row[row] = MAX (in_row[row], magnitude_at (matrix, row, column));
      in_column[column] = MAX (in_column[column], magnitude_at (matrix, row, column));
    }
  }
  *determinant = 1;
  if (device != NULL && device->invert (device, matrix, in_row, &is_singular))
    return !is_singular;
  for (int k = 0; k < order && ws_memory_budget_take (call->budget, 0); k++) {
    WsRow origin = raise_pivot (matrix, k);
    WsValue *pivot_row = ws_array_row (matrix, k);
    double pivot = ws_real_of (pivot_row[k]);

    if (ws_matrix_is_singular (pivot, in_row[origin], in_column[k], order))
      return FALSE;
    in_row[origin] = in_row[k];
    *determinant = frexp (*determinant * (origin == k ? pivot : -pivot), &step);
    exponent += step;
    for (int column = k; column < matrix->width; column++)
      pivot_row[column] = WS_BITS_OF (ws_matrix_scale (ws_real_of (pivot_row[column]), pivot));
    for (WsRow row = matrix->width > order ? 0 : k; row < order; row++) {
      if (row != k)
        eliminate (ws_array_row (matrix, row) + k, pivot_row + k, matrix->width - k);
    }
  }
  *determinant = ldexp (*determinant, exponent);
  return TRUE;
}

static WsValue
check_square (const WsCall *call)
{
  const WsArgument *matrix = &call->arguments[0];
  gboolean is_square = ws_argument_height (matrix) == ws_argument_width (matrix);

  return ws_error_or (check_numbers (call, matrix), is_square ? WS_BLANK : WS_ERROR_VALUE);
}

static WsValue
minverse (WsCall *call)
{
  WsValue problem = check_square (call);
  int order = ws_argument_width (&call->arguments[0]);
  g_autoptr (WsArray) work = NULL;
  WsArray *inverse;
  double determinant;

  if (problem != WS_BLANK)
    return problem;
  work = copy_numbers (call, &call->arguments[0], order);
  inverse = ws_call_make_array (call, order, order);
  if (work == NULL || inverse == NULL)
    return WS_ERROR_NUM;
  for (int i = 0; i < order; i++)
    ws_array_row (work, i)[order + i] = ws_number (1);
  if (!reduce (call, work, &determinant))
    return WS_ERROR_NUM;
  for (WsRow row = 0; row < order; row++) {
    for (int column = 0; column < order; column++)
      ws_array_row (inverse, row)[column] =
          ws_number (ws_real_of (ws_array_row (work, row)[order + column]));
  }
  return WS_BLANK;
}

static WsValue
mdeterm (WsCall *call)
{
  WsValue problem = check_square (call);
  g_autoptr (WsArray) work = NULL;
  double determinant;

  if (problem != WS_BLANK)
    return problem;
  work = copy_numbers (call, &call->arguments[0], 0);
  if (work == NULL)
    return WS_ERROR_NUM;
  return ws_number (reduce (call, work, &determinant) ? determinant : 0);
}

const WsFunction ws_matrix_functions[] = {
  WS_ARRAY_FUNCTION ("MMULT", mmult, 2, 2, "n:rr", "left, right",
                     N_ ("The product of two matrices"), "=MMULT({1,2},{3;4})", "11",
                     .info.in_kernels = TRUE),
  WS_ARRAY_FUNCTION ("MINVERSE", minverse, 1, 1, "n:r", "matrix",
                     N_ ("The inverse of a square matrix"), "=SUM(MINVERSE({2,0;0,4}))", "0.75",
                     .info.in_kernels = TRUE),
  WS_HOST_FUNCTION ("MDETERM", mdeterm, 1, 1, "n:r", "matrix",
                    N_ ("The determinant of a square matrix"), "=MDETERM({4,2;1,3})", "10",
                    .is_interpreted = TRUE),
  { .info.name = NULL },
};
