/* Makes the table and the host's loops for math.def. */

#define TABLE_NAME ws_math_functions
#define TABLE_ROWS "functions/tables/math.def"
#include "functions/tables/table.h"
