/* Finds which rows are alike, one column of keys at a time. */

#pragma once

#include "store/value.h"

/* The most that a call takes, besides its arguments. */
#define WS_GROUPING_BYTES_PER_ROW 36

/* For each row, `firsts` holds the first row that is like it so far: zeros at the start. This tells
 * apart those whose keys differ, and returns how many kinds there are now. */
guint32 ws_grouping_refine (guint32 *firsts, const WsValue *keys, guint32 n_rows);
