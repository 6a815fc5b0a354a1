/* A run of a serial step, decoded for many rows on end. What does not depend on the step's own
 * results is computed ahead for a block of rows, and only the rest goes row by row. */

#pragma once

#include "host/machine.h"

typedef struct WsRecurrence WsRecurrence;

/* The machine must outlive it. `block_rows` is a power of two, and at most WS_BLOCK_ROWS. */
WsRecurrence *ws_recurrence_new (const WsMachine *machine, int block_rows);
void ws_recurrence_free (WsRecurrence *self);

/* Computes and stores `rows`, downward if `direction` is 1 and upward if it is -1, and in each row
 * the runs as they are listed. */
void ws_recurrences_run (WsRecurrence *const *recurrences, guint n_recurrences, WsRows rows,
                         int direction);
