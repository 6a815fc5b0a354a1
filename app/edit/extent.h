/* The part of a selection that an edit is meant for. */

#pragma once

#include "app/edit/selection.h"

/* `area` without the rows and columns past the data. It may be left empty. */
WsArea ws_extent_clip (const WsSheet *sheet, WsArea area);

/* `area`, in which whole columns and whole rows end where the data does. */
WsArea ws_extent_close (const WsSheet *sheet, WsArea area);
