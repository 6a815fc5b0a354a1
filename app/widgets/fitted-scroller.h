/* Holds a scrolled window, and asks for the height of what that scrolls, at the width that it has.
 * GtkScrolledWindow's own natural height ignores the width, so it is wrong for wrapping text. */

#pragma once

#include <adwaita.h>

#define WS_TYPE_FITTED_SCROLLER (ws_fitted_scroller_get_type ())
G_DECLARE_FINAL_TYPE (WsFittedScroller, ws_fitted_scroller, WS, FITTED_SCROLLER, AdwBin)
