/* Hands the arguments of a call to a kernel that walks lists. */

#include <string.h>

#include "base/memory.h"
#include "functions/function.h"

guint
ws_function_count_lists (const WsFunction *function)
{
  const char *letters = function->signature + strlen ("n:");

  return strcspn (letters, "*") + (strchr (letters, '*') != NULL);
}

/* Whole rows, and as many for each range, so that lists that go together stay in step. */
static WsSize
size_in_list (const WsCall *call, const WsArgument *argument)
{
  WsSize size = { ws_argument_height (argument), ws_argument_width (argument) };

  if (argument->array == NULL)
    size.height = MIN (size.height, MAX (call->cells->n_rows, WS_MAX_LIST_VALUES));
  return size;
}

WsValue
ws_call_with_lists (WsCall *call)
{
  guint n_lists = ws_function_count_lists (call->function);
  ws_list lists[WS_MAX_KERNEL_ARGUMENTS] = { 0 };
  gsize n_values = 0;
  WsValue *next;

  for (guint i = 0; i < call->n_arguments; i++) {
    WsSize size = size_in_list (call, &call->arguments[i]);

    n_values += (gsize) size.height * size.width;
  }
  if (n_values > G_MAXINT || !ws_memory_check (n_values * sizeof (WsValue), NULL))
    return WS_ERROR_NUM;
  next = (gpointer) g_string_set_size (call->scratch, n_values * sizeof (WsValue))->str;

  for (guint i = 0; i < call->n_arguments; i++) {
    WsSize size = size_in_list (call, &call->arguments[i]);
    ws_list *list = &lists[MIN (i, n_lists - 1)];
    gboolean coerces = ws_function_get_letter (call->function, i) == 'c';

    if (i < n_lists)
      list->values = next;
    list->count += size.height * size.width;
    for (WsRow row = 0; row < size.height; row++) {
      for (int column = 0; column < size.width; column++, next++) {
        *next = ws_argument_at (call, &call->arguments[i], row, column);
        if (coerces && *next != WS_BLANK)
          *next = ws_coerce_argument (call->cells->texts, 'c', *next);
      }
    }
  }
  return call->function->of_lists (lists);
}
