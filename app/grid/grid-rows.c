/* Rows that are not as the others: the header, ragged ones and hidden ones. */

#include "app/grid/grid-private.h"

gboolean
ws_grid_is_header_row (WsGrid *self, WsRow row)
{
  return row == self->geometry->frozen_row;
}

gboolean
ws_grid_is_ragged_row (WsGrid *self, WsRow row)
{
  const WsSource *source = ws_document_get_source (self->document);

  return source != NULL && ws_is_ragged_row (ws_model_get_sheet (self->model), source, row);
}

/* The top row stays, unless what the filter leaves would then be mostly above the view. */
static void
take_hidden_rows (WsGrid *self, WsRowMask *hidden)
{
  WsGeometry *geometry = self->geometry;
  WsRow top = ws_geometry_get_visible (geometry).rows.first;
  WsPlace cursor = ws_selection_get_cursor (self->selection);
  WsPlace last = ws_extent_get_last_visible (ws_model_get_sheet (self->model),
                                             ws_model_get_results (self->model));
  double last_page;

  ws_row_mask_unref (geometry->hidden);
  geometry->hidden = ws_row_mask_ref (hidden);
  last_page = ws_geometry_get_offset (geometry, last.row + 1) -
              ws_geometry_get_page_rows (geometry) * geometry->row_height;
  geometry->scroll_y = MAX (MIN (ws_geometry_get_offset (geometry, top), last_page), 0);

  ws_selection_set_hidden (self->selection, hidden);
  if (ws_row_mask_has (hidden, cursor.row) &&
      ws_selection_get_cursor (self->selection).row > last.row)
    ws_selection_move (self->selection, (WsPlace){ cursor.column, last.row });
}

void
ws_grid_update_rows (WsGrid *self)
{
  WsRowMask *hidden = ws_sheet_get_hidden (ws_model_get_sheet (self->model));

  self->geometry->frozen_row = ws_sheet_get_header_row (ws_model_get_sheet (self->model));
  if (ws_row_mask_has (hidden, MAX (self->geometry->frozen_row, 0)))
    self->geometry->frozen_row = -1;
  if (hidden != self->geometry->hidden)
    take_hidden_rows (self, hidden);
}
