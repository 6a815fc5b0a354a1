/* Makes the table and the host's loops for finance.def. */

#define TABLE_NAME ws_finance_functions
#define TABLE_ROWS "functions/tables/finance.def"
#include "functions/tables/table.h"
