/* Makes the table and the host's loops for distributions.def. */

#define TABLE_NAME ws_distribution_functions
#define TABLE_ROWS "functions/tables/distributions.def"
#include "functions/tables/table.h"
