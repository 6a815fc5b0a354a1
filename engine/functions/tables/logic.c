/* Makes the table and the host's loops for logic.def. */

#define TABLE_NAME ws_logic_functions
#define TABLE_ROWS "functions/tables/logic.def"
#include "functions/tables/table.h"
