/* Interprets code: one vectorised loop an instruction over a block of rows, or one row alone. */

#pragma once

#include "host/host.h"
#include "plan/tables.h"

/* A block's values stay in the first-level cache from one instruction to the next. */
#define WS_BLOCK_ROWS 512

typedef struct WsMachine WsMachine;

/* Computes at once what is the same for all `rows`. */
WsMachine *ws_machine_new (WsHost *host, WsCode *code, WsRows rows);
void ws_machine_free (WsMachine *machine);

/* One value that does not vary, and only what it needs. The evaluator finds its run by `row`. */
WsValue ws_machine_evaluate_invariant (WsHost *host, WsCode *code, guint value, WsRow row);

/* Ready for blocks. It evaluates instruction `result` from the keys of its table, which are given.
 */
WsMachine *ws_machine_new_for_table (WsHost *host, WsCode *code, WsRows rows, guint result,
                                     const WsValueTable *table);

/* Computes and stores one row, on the calculating thread. */
void ws_machine_run_row (WsMachine *machine, WsRow row);

/* After this, all the workers may run blocks at once, and none a row. */
void ws_machine_prepare_blocks (WsMachine *machine);

/* Computes and stores rows of one aligned block, whose chunks the columns already own. */
void ws_machine_run_block (WsMachine *machine, guint worker, WsRows rows);

/* The results of an element's code: the same twice, unless it makes pairs. */
typedef struct {
  const WsValue *x, *y;
} WsElements;

/* Sets the values of a WS_CODE_GIVEN, for that worker's next block. */
void ws_machine_give (WsMachine *machine, guint worker, guint value, const WsValue *values);

/* For up to WS_BLOCK_ROWS rows. They are good until that worker's next call. */
WsElements ws_machine_evaluate (WsMachine *machine, guint worker, WsRows rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsMachine, ws_machine_free)
