/* Random numbers for the evaluator. Lowering makes the same ones from kernels. */

#include <glib/gi18n.h>

#include "functions/function.h"
#include "functions/kernels.h"

static WsValue
draw (WsCall *call)
{
  return ws_random ((WsValue) call->cells->seed, (WsValue) call->cells->recalculation,
                    ws_random_stream (call->column, call->draw), ws_number (call->row + 1));
}

static WsValue
draw_between (WsCall *call)
{
  return ws_random_between (ws_call_number (call, 0, 0), ws_call_number (call, 1, 0),
                            ws_real_of (draw (call)));
}

const WsFunction ws_random_functions[] = {
  WS_HOST_FUNCTION ("RAND", draw, 0, 0, "n:", "", N_ ("A random number from 0 up to 1"),
                    "=RAND()<1", "TRUE", .is_volatile = TRUE, .info.in_kernels = TRUE,
                    .operation = WS_DO_RAND),
  WS_HOST_FUNCTION ("RANDBETWEEN", draw_between, 2, 2, "n:ss", "bottom, top",
                    N_ ("A random whole number from bottom to top"), "=RANDBETWEEN(2.5,3.5)", "3",
                    .is_volatile = TRUE, .info.in_kernels = TRUE, .operation = WS_DO_RANDBETWEEN),
  { .info.name = NULL },
};
