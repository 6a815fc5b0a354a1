/* Makes the table and the host's loops for dates.def. */

#define TABLE_NAME ws_date_functions
#define TABLE_ROWS "functions/tables/dates.def"
#include "functions/tables/table.h"
