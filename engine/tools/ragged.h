/* Where a file's ragged rows are now. */

#pragma once

#include "formats/source.h"

gboolean ws_is_ragged_row (const WsSheet *sheet, const WsSource *source, WsRow row);

/* The first visible row below `row` that came from one, going round at the end; or -1. */
WsRow ws_find_ragged_row (const WsSheet *sheet, const WsSource *source, WsRow row);
