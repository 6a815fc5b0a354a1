/* Makes the table and the host's loops for operators.def. */

#define TABLE_NAME ws_operator_functions
#define TABLE_ROWS "functions/tables/operators.def"
#include "functions/tables/table.h"
