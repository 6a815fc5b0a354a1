/* The least memory traffic of a plan. */

#pragma once

#include "workbook/sheet.h"

/* For the recalculation from `before` to `after`: each step reads once the cells that it needs and
 * does not make, and writes its dirty ones. Trees and indexes count for nothing. */
guint64 bench_count_traffic_bytes (WsSheet *before, WsSheet *after);
