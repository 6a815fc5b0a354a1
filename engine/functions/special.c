/* Functions that plan/lower-special.c lowers to other kernels. These entries serve inside array
 * formulas, which are evaluated from their trees. */

#include <glib/gi18n.h>

#include "functions/criterion.h"
#include "functions/function.h"

static WsValue
choose_case (WsCall *call)
{
  WsTexts *texts = call->cells->texts;
  WsValue subject = ws_texts_coerce (texts, WS_TO_FOLDED, call->arguments[0].value);
  guint i;

  for (i = 1; i + 1 < call->n_arguments; i += 2) {
    WsValue equal =
        ws_equal (subject, ws_texts_coerce (texts, WS_TO_FOLDED, call->arguments[i].value), false);

    if (equal != WS_FALSE)
      return ws_error_or (equal, call->arguments[i + 1].value);
  }
  return i < call->n_arguments ? call->arguments[i].value : WS_ERROR_NA;
}

static WsValue
forecast (WsCall *call)
{
  WsCall fit = *call;
  WsValue values[3] = { call->arguments[0].value };

  fit.arguments++;
  fit.n_arguments--;
  values[1] = ws_function_call (ws_function_find ("SLOPE"), &fit);
  values[2] = ws_function_call (ws_function_find ("INTERCEPT"), &fit);
  return ws_function_find (".point-on-line")->scalar (values);
}

static WsValue
draw (WsCall *call)
{
  return ws_random ((WsValue) call->cells->seed, (WsValue) call->cells->recalculation,
                    ws_random_site (call->column, call->n_draws++), ws_number (call->row + 1));
}

static WsValue
draw_between (WsCall *call)
{
  return ws_random_between (ws_call_number (call, 0, 0), ws_call_number (call, 1, 0),
                            ws_real_of (draw (call)));
}

static WsValue
row_number (WsCall *call)
{
  if (!ws_call_has (call, 0))
    return ws_number (call->row + 1);
  return call->arguments[0].is_range ? ws_number (call->arguments[0].area.rows.first + 1)
                                     : WS_ERROR_VALUE;
}

const WsFunction ws_special_functions[] = {
  WS_HOST_FUNCTION ("ROW", row_number, 0, 1, "n:r", "[cell]",
                    N_ ("The row number of a cell, or of the formula"), "=ROW(B3)", "3",
                    .info.in_kernels = TRUE),
  WS_HOST_FUNCTION ("SWITCH", choose_case, 3, WS_MAX_ARGUMENTS - 1, "v:*v",
                    "subject, case, value, …, [otherwise]",
                    N_ ("The value after the first case that equals the subject"),
                    "=SWITCH(2,1,\"a\",2,\"b\",\"c\")", "b", .takes_values = TRUE,
                    .info.in_kernels = TRUE),
  WS_HOST_FUNCTION ("FORECAST", forecast, 3, 3, "n:nrr", "x, ys, xs",
                    N_ ("The y at x on the best line through pairs"), "=FORECAST(10,B1:B4^2,B1:B4)",
                    "45", .info.in_kernels = TRUE),
  WS_HOST_FUNCTION ("RAND", draw, 0, 0, "n:", "", N_ ("A random number from 0 up to 1"),
                    "=RAND()<1", "TRUE", .is_volatile = TRUE, .info.in_kernels = TRUE),
  WS_HOST_FUNCTION ("RANDBETWEEN", draw_between, 2, 2, "n:ss", "bottom, top",
                    N_ ("A random whole number from bottom to top"), "=RANDBETWEEN(2.5,3.5)", "3",
                    .is_volatile = TRUE, .info.in_kernels = TRUE),
  { .info.name = NULL },
};
