/* When a masked array is the same in all the rows outside the sought group, so that one row tells.
 */

#pragma once

#include "plan/masks.h"

/* Beyond this, a product with comparisons may overflow. */
#define WS_MAX_PLAIN_FACTOR 1e200

/* That holds, and is an error in all of them or in none, if no key is an error, none of the parts
 * that it adds to `compared` has one, and those added to `factors` have only blanks and such
 * numbers. It fails if the form does not tell. */
gboolean ws_mask_is_even_outside (const WsMask *mask, GPtrArray *compared, GPtrArray *factors);
