/* How wide columns are. */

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

/* From the header down, as a title above it is no guide. */
static WsRows
choose_sample (WsGrid *self)
{
  WsSheet *sheet = ws_model_get_sheet (self->model);
  WsSource *source = ws_document_get_source (self->document);
  WsRow first = source != NULL ? MAX (ws_source_get_header_row (source), 0) : 0;
  int n_rows = SAMPLE_CELLS / MAX (ws_sheet_get_n_columns (sheet), 1);

  return (WsRows){ first,
                   MIN (first + CLAMP (n_rows, 2, SAMPLE_ROWS), ws_sheet_get_n_rows (sheet)) };
}

void
ws_grid_size_columns (WsGrid *self)
{
  int n_columns = ws_sheet_get_n_columns (ws_model_get_sheet (self->model));
  int narrowest = digits_to_width (self, MIN_AUTOMATIC_WIDTH);
  int widest = digits_to_width (self, MAX_AUTOMATIC_WIDTH);
  WsRows sample = choose_sample (self);
  int *edges = self->geometry->edges;

  for (int column = 0; column < WS_MAX_COLUMNS; column++) {
    int chosen = ws_document_get_column_width (self->document, column);
    int needed = measure_cells (self, column, column < n_columns ? sample : (WsRows){ 0, 0 });

    edges[column + 1] = edges[column] + (chosen > 0 ? CLAMP (chosen, MIN_WIDTH, MAX_WIDTH)
                                                    : CLAMP (needed, narrowest, widest));
  }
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

      if (ws_document_get_column_width (self->document, column) > 0 ||
          !ws_is_number (ws_model_get_cell (self->model, column, row).value))
        continue;
      width = measure_cell (self, column, row);
      if (MIN (width, widest) > ws_geometry_get_column_width (self->geometry, column))
        ws_geometry_set_column_width (self->geometry, column, MIN (width, widest));
    }
  }
}

void
ws_grid_resize_column (WsGrid *self, int column, int width)
{
  width = CLAMP (width, MIN_WIDTH, MAX_WIDTH);
  ws_document_set_column_width (self->document, column, width);
  ws_geometry_set_column_width (self->geometry, column, width);
  ws_grid_geometry_changed (self);
}

void
ws_grid_fit_column (WsGrid *self, int column)
{
  WsRows visible = ws_geometry_get_visible (self->geometry).rows;

  ws_grid_resize_column (self, column, measure_cells (self, column, visible));
}
