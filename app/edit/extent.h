/* The area of a selection, and the part of it that an edit is meant for. */

#pragma once

#include "warpsheet.h"

/* `area` without the rows and columns past the data. It may be left empty. */
WsArea ws_extent_clip (const WsSheet *sheet, WsArea area);

/* `area`, in which whole columns and whole rows end where the data does. */
WsArea ws_extent_close (const WsSheet *sheet, WsArea area);

/* The area with these opposite corners. */
WsArea ws_area_between (WsPlace a, WsPlace b);
