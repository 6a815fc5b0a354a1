/* Arrays are counted references, and each takes its memory from the evaluator's budget. */

#include "config.h"

#include "functions/array.h"

#include <string.h>

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/memory.h"

/* Small arrays add up too, when each of many rows keeps one. */
#define BYTES_PER_CHECK (64 << 20)

gboolean
ws_memory_budget_take (WsMemoryBudget *budget, guint64 bytes)
{
  if (budget->failure != NULL || g_cancellable_is_cancelled (budget->cancellable))
    return FALSE;
  budget->unchecked_bytes += bytes;
  if (budget->unchecked_bytes < BYTES_PER_CHECK)
    return TRUE;
  budget->unchecked_bytes = 0;
  return ws_memory_check (bytes + BYTES_PER_CHECK, &budget->failure);
}

gboolean
ws_memory_budget_check_size (WsMemoryBudget *budget, double height, double width)
{
  if (height * width > WS_MAX_ARRAY_VALUES && budget->failure == NULL)
    g_set_error (&budget->failure, WS_ERROR, WS_FAILED_LIMIT,
                 /* Translators: rows by columns. */
                 _ ("An array of %.15g by %.15g is past the limit of %d values"), height, width,
                 WS_MAX_ARRAY_VALUES);
  return budget->failure == NULL;
}

WsArray *
ws_array_new (WsMemoryBudget *budget, double height, double width)
{
  WsArray *array;
  gsize size;

  if (!ws_memory_budget_check_size (budget, height, width))
    return NULL;
  size = sizeof (WsArray) + (gsize) (height * width) * sizeof (WsValue);
  if (!ws_memory_budget_take (budget, size))
    return NULL;
  array = g_atomic_rc_box_alloc (size);
  ws_memory_advise_huge (array, size);
  array->height = (WsRow) height;
  array->width = (int) width;
  return array;
}

WsArray *
ws_array_ref (const WsArray *array)
{
  return g_atomic_rc_box_acquire ((gpointer) array);
}

void
ws_array_unref (const WsArray *array)
{
  g_atomic_rc_box_release ((gpointer) array);
}

WsArgument
ws_argument_copy (const WsArgument *argument)
{
  if (argument->array != NULL)
    ws_array_ref (argument->array);
  return *argument;
}

void
ws_argument_clear (WsArgument *argument)
{
  if (argument->array != NULL)
    ws_array_unref (argument->array);

  /* Assigning all of it takes a string instruction on x86, which is slow to start. */
  memset (argument, 0, offsetof (WsArgument, digits));
  argument->value = WS_BLANK;
  argument->area = (WsArea){ 0 };
  argument->extent = (WsRows){ 0, 0 };
  argument->array = NULL;
}

WsRow
ws_argument_count_own_rows (const WsCall *call, const WsArgument *argument)
{
  WsRow end = argument->array != NULL ? argument->array->height : call->cells->n_rows + 1;

  return CLAMP (end - argument->area.rows.first, 1, ws_argument_height (argument));
}

WsArray *
ws_call_make_array (WsCall *call, double height, double width)
{
  WsArray *array = ws_array_new (call->budget, height, width);

  if (array != NULL)
    *call->result = ws_argument_from_array (array, array->height);
  return array;
}

WsValue
ws_call_return_part (WsCall *call, const WsArgument *argument, WsArea part)
{
  WsArea *area;

  if (call->result == NULL || !argument->is_range)
    return ws_area_size (part) == 1
               ? ws_argument_at (call, argument, part.rows.first, part.first_column)
               : WS_ERROR_VALUE;
  *call->result = ws_argument_copy (argument);
  area = &call->result->area;
  *area = (WsArea){ area->first_column + part.first_column,
                    area->first_column + part.end_column,
                    { area->rows.first + part.rows.first, area->rows.first + part.rows.end } };
  return WS_BLANK;
}
