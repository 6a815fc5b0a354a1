/* How wide columns are. The workbook keeps the chosen widths as they are without zoom. */

#include <math.h>

#include "app/grid/grid-private.h"

/* In digits. */
#define DEFAULT_WIDTH 11
#define MIN_AUTOMATIC_WIDTH 8
#define MAX_AUTOMATIC_WIDTH 32

/* In pixels. */
#define MIN_WIDTH 24
#define MAX_WIDTH 2000
#define MARGINS (2 * WS_CELL_PADDING + 4)

/* Opening reads this many of the first rows, or fewer if the sheet is very wide. */
#define SAMPLE_ROWS 200
#define SAMPLE_CELLS 20000

static int
digits_to_width (WsGrid *self, int n_digits)
{
  return n_digits * ws_labels_estimate_width (self->labels, "0", WS_LABEL_PLAIN) + MARGINS;
}

static int
measure_cell (WsGrid *self, int column, WsRow row)
{
  g_autofree char *text = ws_document_get_display_text (self->document, column, row);
  WsLabelFlags flags = ws_grid_is_header_row (self, row) ? WS_LABEL_BOLD : WS_LABEL_PLAIN;

  return text[0] == '\0' ? 0 : ws_labels_estimate_width (self->labels, text, flags) + MARGINS;
}

/* The width that these cells need; the default if they show nothing. */
static int
measure_cells (WsGrid *self, int column, WsRows rows)
{
  int width = 0;

  for (WsRow row = ws_visible_row_from (self->geometry->hidden, rows.first); row < rows.end;
       row = ws_geometry_next_row (self->geometry, row)) {
    int cell_width = measure_cell (self, column, row);

    width = MAX (width, cell_width);
  }
  return width > 0 ? width : digits_to_width (self, DEFAULT_WIDTH);
}

static WsPlace
find_last (WsGrid *self)
{
  return ws_extent_get_last (ws_model_get_sheet (self->model), ws_model_get_results (self->model));
}

/* From the header down, as a title above it is no guide. */
static WsRows
choose_sample (WsGrid *self, WsRow first, int n_columns)
{
  int n_rows = CLAMP (SAMPLE_CELLS / MAX (n_columns, 1), 2, SAMPLE_ROWS);
  WsPlace start = { 0, MAX (first, self->geometry->frozen_row) };
  WsRow end = ws_place_move_visible (start, WS_DOWN, n_rows, self->geometry->hidden).row;

  return (WsRows){ start.row, MIN (end, MAX (find_last (self).row + 1, start.row)) };
}

static int
limit_width (WsGrid *self, double width)
{
  return (int) lround (CLAMP (width, MIN_WIDTH * self->zoom, MAX_WIDTH * self->zoom));
}

static int
get_chosen_width (WsGrid *self, int column)
{
  return ws_sheet_view_get_width (ws_model_get_view (self->model), column);
}

/* All, or only those whose chosen width is not as `before`. In one pass, as there are thousands. */
void
ws_grid_size_columns (WsGrid *self, const WsSheetView *before)
{
  int n_columns = ws_sheet_get_n_columns (ws_model_get_sheet (self->model));
  int narrowest = digits_to_width (self, MIN_AUTOMATIC_WIDTH);
  int widest = digits_to_width (self, MAX_AUTOMATIC_WIDTH);
  WsRows sample = choose_sample (self, 0, n_columns);
  int *edges = self->geometry->edges;

  for (int column = 0, old_edge = edges[0]; column < WS_MAX_COLUMNS; column++) {
    int chosen = get_chosen_width (self, column), width = edges[column + 1] - old_edge;

    if (before == NULL || chosen != ws_sheet_view_get_width (before, column)) {
      int needed = measure_cells (self, column,
                                  column < n_columns && chosen == 0 ? sample : (WsRows){ 0, 0 });

      width =
          chosen > 0 ? limit_width (self, chosen * self->zoom) : CLAMP (needed, narrowest, widest);
    }
    old_edge = edges[column + 1];
    edges[column + 1] = edges[column] + width;
  }
}

static gboolean
is_automatic (WsGrid *self, int column)
{
  return get_chosen_width (self, column) == 0 &&
         !(self->drag.kind == WS_DRAG_EDGE && self->drag.column == column);
}

/* Results and typed numbers come after the columns were sized. Columns only grow, so they settle.
 */
void
ws_grid_widen_for_numbers (WsGrid *self)
{
  WsArea visible = ws_geometry_get_visible (self->geometry);
  int widest = digits_to_width (self, MAX_AUTOMATIC_WIDTH);

  for (int column = visible.first_column; column < visible.end_column; column++) {
    for (WsRow row = visible.rows.first; row < visible.rows.end;
         row = ws_geometry_next_row (self->geometry, row)) {
      int width;

      if (!is_automatic (self, column) ||
          !ws_is_number (ws_model_get_cell (self->model, column, row).value))
        continue;
      width = measure_cell (self, column, row);
      if (MIN (width, widest) > ws_geometry_get_column_width (self->geometry, column))
        ws_geometry_set_column_width (self->geometry, column, MIN (width, widest));
    }
  }
}

static void
widen_for_name (WsGrid *self, int column)
{
  int width = MIN (measure_cell (self, column, self->geometry->frozen_row),
                   digits_to_width (self, MAX_AUTOMATIC_WIDTH));

  if (is_automatic (self, column) && width > ws_geometry_get_column_width (self->geometry, column))
    ws_geometry_set_column_width (self->geometry, column, width);
}

void
ws_grid_follow_columns (WsGrid *self, const WsWorkbook *before)
{
  const WsSheetView *view = ws_workbook_get_view (before, WS_MAIN_SHEET);
  WsArea visible = ws_geometry_get_visible (self->geometry);

  if (ws_change_moves_columns (ws_workbook_get_sheet (before, WS_MAIN_SHEET),
                               ws_model_get_sheet (self->model))) {
    ws_grid_size_columns (self, NULL);
    return;
  }
  if (view->widths != ws_model_get_view (self->model)->widths)
    ws_grid_size_columns (self, view);
  if (self->geometry->frozen_row >= 0)
    for (int column = visible.first_column; column <= MIN (visible.end_column, WS_MAX_COLUMNS - 1);
         column++)
      widen_for_name (self, column);
}

static int
fit (WsGrid *self, int column, WsRows sample)
{
  WsRow header = self->geometry->frozen_row;
  int name = header >= 0 ? measure_cell (self, column, header) : 0;
  int cells = measure_cells (self, column, sample);

  return MAX (name, cells);
}

/* It is one edit, which the grid then follows like any other. */
static void
resize_columns (WsGrid *self, int first, int end, int width)
{
  WsRows sample =
      choose_sample (self, ws_geometry_get_visible (self->geometry).rows.first, end - first);
  g_autofree int *widths = g_new (int, end - first);
  gboolean differs = FALSE;

  for (int column = first; column < end; column++) {
    int shown = limit_width (self, width > 0 ? width : fit (self, column, sample));

    widths[column - first] = (int) ceil (shown / self->zoom);
    differs |= widths[column - first] != get_chosen_width (self, column);
  }
  if (differs)
    ws_model_apply (self->model, ws_command_set_widths (first, widths, end - first), NULL);
}

/* Only on screen, until the drag ends. */
void
ws_grid_resize_column (WsGrid *self, int column, int width)
{
  ws_geometry_set_column_width (self->geometry, column, limit_width (self, width));
  ws_grid_geometry_changed (self);
}

/* Of whole rows, only the columns that have data. */
static WsArea
get_selected_columns (WsGrid *self)
{
  WsArea area = ws_selection_get_area (self->selection);

  if (ws_area_is_rows (area))
    area.end_column = find_last (self).column + 1;
  return area;
}

void
ws_grid_resize_with_selection (WsGrid *self, int column, int width)
{
  WsArea area = get_selected_columns (self);

  if (ws_area_is_columns (area) && ws_area_holds (area, (WsPlace){ column, 0 }))
    resize_columns (self, area.first_column, area.end_column, width);
  else
    resize_columns (self, column, column + 1, width);
}

void
ws_grid_fit_selected_columns (WsGrid *self)
{
  WsArea area = get_selected_columns (self);

  resize_columns (self, area.first_column, area.end_column, 0);
}
