/* The cells of a document. It draws only those in view, and keeps nothing for the others.
 *
 * Properties, which notify: "zoom" (a double, where 1 is the size of other text). */

#pragma once

#include "app/edit/editor.h"

#define WS_MIN_ZOOM 0.5
#define WS_MAX_ZOOM 3.0

#define WS_TYPE_GRID (ws_grid_get_type ())
G_DECLARE_FINAL_TYPE (WsGrid, ws_grid, WS, GRID, GtkWidget)

/* Once. The grid shares the editor's selection. */
void ws_grid_set_editor (WsGrid *self, WsEditor *editor);
void ws_grid_set_document (WsGrid *self, WsDocument *document);

/* Scrolls as little as shows the cell. */
void ws_grid_reveal (WsGrid *self, WsPlace place);

/* Selects `area`, scrolls to its first cell and takes the focus. */
void ws_grid_go_to (WsGrid *self, WsArea area);

/* The cells to highlight, or NULL. The grid borrows them. */
void ws_grid_set_matches (WsGrid *self, const WsMatches *matches);

void ws_grid_set_zoom (WsGrid *self, double zoom);

/* To their names and the cells from the top of the view on, as many as are quick to measure. */
void ws_grid_fit_selected_columns (WsGrid *self);

/* These are in the widget's coordinates. An area may lie out of view. A heading's rectangle is the
 * part that shows, or else the nearest edge, so a popover can point at it. A popover may have
 * the grid as its parent: the grid presents it. */
GdkRectangle ws_grid_get_area_bounds (WsGrid *self, WsArea area);
GdkRectangle ws_grid_get_column_header_bounds (WsGrid *self, int column);
