/* A dialog that tells what one column of a document's table holds. */

#pragma once

#include <adwaita.h>

#include "warpsheet.h"

void ws_summary_window_present (GtkWindow *parent, WsDocument *document, int column);
