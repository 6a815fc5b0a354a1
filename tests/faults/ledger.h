/* A sheet with each kind of work that a device does, and answers that arithmetic gives. */

#pragma once

#include "scenario.h"
#include "calc/calculator.h"

#define LEDGER_ROWS 40000

/* Its factor, in F1, is 2. */
WsSheet *ledger_new (void);
void ledger_set_factor (WsSheet **sheet, int factor);
void assert_ledger (WsResults *results, int factor);

/* On `device`, or on the host if that is NULL. The device may fail, but not the calculation. */
WsResults *calculate_rows (WsCalculator *calculator, WsSheet *sheet, WsDevice *device, WsRows rows);

static inline const char *
get_failure (const WsResults *results)
{
  return ws_results_get_report (results)->failure;
}
