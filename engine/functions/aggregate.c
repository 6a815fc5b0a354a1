/* Aggregates of computed arrays, and of ranges whose shapes no tree over rows can follow. Like
 * the trees they go by columns, and so meet the same error first. */

#include "functions/kernels.h"
#include "functions/running.h"

static void
add_argument (const WsCall *call, WsRunning *running, const WsFunction *element, guint index)
{
  const WsArgument *argument = &call->arguments[index];
  WsSize used = ws_argument_get_used (call, argument);
  char letter = ws_function_get_letter (call->function, index);

  for (int column = 0; column < used.width; column++) {
    for (WsRow row = 0; row < used.height; row++) {
      WsValue value = ws_argument_at (call, argument, row, column);

      if (!argument->is_range && letter == 'b')
        value = ws_direct_condition (value, ws_coerce_argument (call->cells->texts, letter, value));
      else if (!argument->is_range)
        value = ws_coerce_argument (call->cells->texts, letter, value);
      ws_running_add (running, element != NULL ? element->scalar (&value) : value);
    }
  }
}

/* SUMPRODUCT wants one shape; the functions of pairs only as many cells. */
static gboolean
add_together (const WsCall *call, WsRunning *running, const WsFunction *element)
{
  const WsArgument *first = &call->arguments[0];
  gint64 n_used = 0;

  for (guint i = 0; i < call->n_arguments; i++) {
    const WsArgument *argument = &call->arguments[i];

    if (ws_argument_size (argument) != ws_argument_size (first) ||
        (call->function->mismatch == WS_ERROR_VALUE &&
         ws_argument_width (argument) != ws_argument_width (first)))
      return FALSE;
    n_used = MAX (n_used, (gint64) ws_argument_get_used (call, argument).height *
                              ws_argument_width (argument));
  }

  for (int column = 0; column < ws_argument_width (first); column++) {
    for (gint64 position = column; position < n_used; position += ws_argument_width (first)) {
      WsValue pair[2] = { ws_argument_nth (call, first, position), WS_BLANK };

      for (guint i = 1; i < call->n_arguments; i++) {
        pair[1] = ws_argument_nth (call, &call->arguments[i], position);
        if (element != NULL)
          pair[0] = element->scalar (pair);
      }
      ws_running_add_pair (running, pair[0], pair[1]);
    }
  }
  return TRUE;
}

WsValue
ws_call_aggregate (WsCall *call)
{
  const WsFunction *function = call->function;
  const WsFunction *element =
      function->element != NULL ? ws_function_find (function->element) : NULL;
  WsRunning running;

  ws_running_start (&running, function);
  if (function->mismatch != 0)
    return add_together (call, &running, element) ? ws_running_get (&running) : function->mismatch;
  for (guint i = 0; i < call->n_arguments; i++)
    add_argument (call, &running, element, i);
  return ws_running_get (&running);
}
