/* Arrays, and the results of functions that give more than one value. */

#pragma once

#include <gio/gio.h>

#include "functions/function.h"

#define WS_MAX_ARRAY_VALUES (1 << 28)

/* What one thread's evaluation may still do. After a failure it gets no more memory. */
struct WsMemoryBudget {
  GCancellable *cancellable;
  guint64 unchecked_bytes;
  GError *failure;
};

/* Whether to go on, and allocate so much more. */
gboolean ws_memory_budget_take (WsMemoryBudget *budget, guint64 bytes);

/* Whether an array may have that size. */
gboolean ws_memory_budget_check_size (WsMemoryBudget *budget, double height, double width);

/* With its values unset; NULL if it is not allowed. */
WsArray *ws_array_new (WsMemoryBudget *budget, double height, double width);
WsArray *ws_array_ref (const WsArray *array);
void ws_array_unref (const WsArray *array);

static inline WsValue *
ws_array_row (WsArray *array, WsRow row)
{
  return array->values + (gsize) row * array->width;
}

/* It takes the array, whose last row repeats down to `height`. */
static inline WsArgument
ws_argument_from_array (const WsArray *array, WsRow height)
{
  return (
      WsArgument){ .is_range = TRUE, .area = { 0, array->width, { 0, height } }, .array = array };
}

static inline WsArgument
ws_argument_from_value (WsValue value)
{
  return (WsArgument){ .value = value };
}

static inline gboolean
ws_argument_is_single (const WsArgument *argument)
{
  return !argument->is_range || ws_area_size (argument->area) == 1;
}

static inline gboolean
ws_argument_is_cells (const WsArgument *argument)
{
  return argument->is_range && argument->array == NULL;
}

/* For arguments that own their array. */
WsArgument ws_argument_copy (const WsArgument *argument);
void ws_argument_clear (WsArgument *argument);

/* How many rows must be looked at: all the others are like the last of these. */
WsRow ws_argument_count_own_rows (const WsCall *call, const WsArgument *argument);

/* Makes the call's result, which stands unless the function returns an error. If this gives NULL,
 * the function returns #NUM!. */
WsArray *ws_call_make_array (WsCall *call, double height, double width);

/* A part of an argument, counted from its first corner. Where only one value can be taken, more are
 * #VALUE!. */
WsValue ws_call_return_part (WsCall *call, const WsArgument *argument, WsArea part);

static inline WsValue
ws_call_return_whole (WsCall *call, const WsArgument *argument)
{
  return ws_call_return_part (
      call, argument,
      (WsArea){ 0, ws_argument_width (argument), { 0, ws_argument_height (argument) } });
}

/* A table row for a function that gives an array. */
#define WS_ARRAY_FUNCTION(...) WS_HOST_FUNCTION (__VA_ARGS__, .gives_array = TRUE)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsArray, ws_array_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsArgument, ws_argument_clear)
