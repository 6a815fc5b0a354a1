/* Makes the table and the host's loops for aggregates.def. */

#define TABLE_NAME ws_aggregate_functions
#define TABLE_ROWS "functions/tables/aggregates.def"
#include "functions/tables/table.h"
