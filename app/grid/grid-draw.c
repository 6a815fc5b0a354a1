/* Draws one frame of the grid. */

#include <math.h>

#include "app/grid/painter.h"

#define RUN_MARK_WIDTH 2
#define RUN_MARK_GAP 3

#define UNFOLDED_LINE_HEIGHTS 24 /* its greatest width */
#define UNFOLDED_CHARACTERS 4000

/* A number keeps to the part of its cell that shows, lest some of its digits pass for all. */
static WsLabelFlags
keep_in_view (const WsGeometry *geometry, graphene_rect_t *bounds)
{
  float left = MAX (bounds->origin.x, geometry->header_width);
  float right = MIN (bounds->origin.x + bounds->size.width, geometry->width);
  gboolean is_whole = right - left == bounds->size.width;

  bounds->origin.x = left;
  bounds->size.width = right - left;
  return is_whole ? WS_LABEL_PLAIN : WS_LABEL_AT_EDGE;
}

/* Text runs on over the empty cells to its right, as a title above a table must. */
static graphene_rect_t
find_room_for_text (const WsPainter *painter, WsPlace place)
{
  WsSheet *sheet = ws_model_get_sheet (painter->grid->model);
  const WsResults *results = ws_model_get_results (painter->grid->model);
  WsArea area = ws_place_area (place);

  while (area.end_column < painter->visible.end_column &&
         !ws_extent_is_filled (sheet, results, (WsPlace){ area.end_column, place.row }))
    area.end_column++;
  return ws_geometry_get_bounds (painter->geometry, area);
}

/* Far from the top, a device may not have sent the first row. */
static gboolean
is_over_numbers (const WsPainter *painter, WsPlace name)
{
  WsCell below = ws_model_get_cell (painter->grid->model, name.column, name.row + 1);

  if (below.stale && below.value == WS_BLANK)
    below = ws_model_get_cell (painter->grid->model, name.column,
                               ws_geometry_get_visible (painter->geometry).rows.first);
  return ws_is_number (below.value);
}

static void
draw_cell (const WsPainter *painter, WsPlace place, gboolean is_header)
{
  WsCell cell = ws_model_get_cell (painter->grid->model, place.column, place.row);
  g_autofree char *text =
      ws_document_get_display_text (painter->grid->document, place.column, place.row);
  GdkRGBA color = ws_is_error (cell.value) ? painter->error : painter->text;
  WsLabelFlags flags = is_header ? WS_LABEL_BOLD : WS_LABEL_PLAIN;
  graphene_rect_t bounds = ws_geometry_get_bounds (painter->geometry, ws_place_area (place));
  float alignment = 0;

  if (text[0] == '\0' && !cell.stale)
    return;

  if (ws_is_number (cell.value)) {
    flags |= WS_LABEL_NUMBER | keep_in_view (painter->geometry, &bounds);
    alignment = 1;
  } else if (ws_is_error (cell.value) || ws_is_boolean (cell.value) || text[0] == '\0') {
    alignment = 0.5F;
  } else if (ws_text_is_right_to_left (text)) {
    flags |= WS_LABEL_RIGHT_TO_LEFT;
    alignment = 1;
  } else if (!is_header) {
    bounds = find_room_for_text (painter, place);
  } else {
    alignment = is_over_numbers (painter, place) ? 1 : 0;
  }
  if (cell.stale) {
    flags |= WS_LABEL_STALE;
    color = ws_color_fade (color, 0.45F);
  }
  ws_painter_draw_label (painter, place, bounds, text[0] != '\0' ? text : "…", flags, alignment,
                         color);
}

static void
draw_row (const WsPainter *painter, WsRow row)
{
  WsArea area = { painter->visible.first_column, painter->visible.end_column, { row, row + 1 } };
  graphene_rect_t bounds = ws_geometry_get_bounds (painter->geometry, area);
  gboolean is_header = ws_grid_is_header_row (painter->grid, row);

  if (is_header)
    ws_painter_fill (painter, bounds, ws_color_fade (painter->text, 0.05F));
  else if (ws_grid_is_ragged_row (painter->grid, row))
    ws_painter_fill (painter, bounds, ws_color_fade (painter->warning, 0.1F));

  for (int column = area.first_column; column < area.end_column; column++)
    draw_cell (painter, (WsPlace){ column, row }, is_header);
}

/* A tint, and a bar down the left that breaks where one run meets the next. */
static void
draw_runs (const WsPainter *painter, int column)
{
  const WsSheet *sheet = ws_model_get_sheet (painter->grid->model);

  for (WsRow row = painter->visible.rows.first; row < painter->visible.rows.end;) {
    WsRows run = ws_sheet_find_run (sheet, column, row);
    graphene_rect_t bounds;
    gboolean is_current;

    /* By rows, as a filter may hide millions of runs between two that show. */
    row = ws_geometry_next_row (painter->geometry, MAX (run.end - 1, row));
    if (ws_rows_count (run) == 0)
      continue;
    bounds = ws_geometry_get_bounds (painter->geometry, (WsArea){ column, column + 1, run });
    is_current = ws_area_holds ((WsArea){ column, column + 1, run }, painter->cursor);
    ws_painter_fill (painter, bounds, ws_color_fade (painter->run, is_current ? 0.11F : 0.055F));
    ws_painter_fill (painter,
                     GRAPHENE_RECT_INIT (bounds.origin.x, bounds.origin.y + RUN_MARK_GAP,
                                         RUN_MARK_WIDTH, bounds.size.height - 2 * RUN_MARK_GAP - 1),
                     ws_color_fade (painter->run, is_current ? 1 : 0.55F));
  }
}

static void
draw_matches (const WsPainter *painter, int column)
{
  const WsMatches *matches = painter->grid->matches;
  const WsRowMask *rows = matches != NULL ? ws_matches_get_rows (matches, column) : NULL;

  for (WsRow row = painter->visible.rows.first; rows != NULL && row < painter->visible.rows.end;
       row = ws_geometry_next_row (painter->geometry, row)) {
    if (ws_row_mask_has (rows, row))
      ws_painter_fill (
          painter,
          ws_geometry_get_bounds (painter->geometry, ws_place_area ((WsPlace){ column, row })),
          painter->match);
  }
}

static void
draw_cells (const WsPainter *painter)
{
  const WsGeometry *geometry = painter->geometry;
  graphene_rect_t selected = ws_geometry_get_bounds (geometry, painter->selected);

  for (int column = painter->visible.first_column; column < painter->visible.end_column; column++) {
    draw_runs (painter, column);
    draw_matches (painter, column);
  }
  if (!ws_selection_is_single (painter->grid->selection))
    ws_painter_fill (painter, selected, ws_color_fade (painter->accent, 0.16F));
  ws_painter_draw_column_lines (painter, (float) geometry->header_height, (float) geometry->height);
  ws_painter_draw_row_lines (painter, (float) geometry->header_width, (float) geometry->width);
  for (WsRow row = painter->visible.rows.first; row < painter->visible.rows.end;
       row = ws_geometry_next_row (geometry, row))
    draw_row (painter, row);

  ws_painter_outline (painter, selected, 1, painter->accent);
  ws_painter_outline (painter, ws_geometry_get_bounds (geometry, ws_place_area (painter->cursor)),
                      2, painter->accent);
  ws_painter_draw_copied (painter);
  ws_painter_draw_references (painter);
  ws_painter_draw_fill_handle (painter);
  if (ws_area_holds ((WsArea){ 0, WS_MAX_COLUMNS, painter->visible.rows }, painter->cursor))
    gtk_widget_snapshot_child (GTK_WIDGET (painter->grid), GTK_WIDGET (painter->grid->entry),
                               painter->snapshot);
}

/* The painter's rows with their numbers, between two heights. */
static void
draw_pane (const WsPainter *painter, int top, int bottom)
{
  int left = painter->geometry->header_width;
  int height = MAX (bottom - top, 0);

  gtk_snapshot_push_clip (
      painter->snapshot,
      &GRAPHENE_RECT_INIT (left, top, MAX (painter->geometry->width - left, 0), height));
  draw_cells (painter);
  gtk_snapshot_pop (painter->snapshot);

  gtk_snapshot_push_clip (painter->snapshot, &GRAPHENE_RECT_INIT (0, top, left, height));
  ws_painter_draw_row_headings (painter);
  gtk_snapshot_pop (painter->snapshot);
}

/* As the top of a grid that is scrolled to just that row. */
static void
draw_frozen_row (WsPainter painter)
{
  WsGeometry *geometry = painter.grid->geometry;
  double scroll_y = geometry->scroll_y;
  int bottom = geometry->header_height + geometry->row_height;

  painter.visible.rows = (WsRows){ geometry->frozen_row, geometry->frozen_row + 1 };
  geometry->scroll_y = ws_geometry_get_offset (geometry, geometry->frozen_row);
  draw_pane (&painter, geometry->header_height, bottom);
  geometry->scroll_y = scroll_y;

  ws_painter_fill (&painter, GRAPHENE_RECT_INIT (0, bottom - 1, geometry->width, 1),
                   ws_color_fade (painter.text, 0.25F));
}

static char *
get_lines_to_unfold (const WsPainter *painter)
{
  WsText text =
      ws_model_get_cell (painter->grid->model, painter->cursor.column, painter->cursor.row).text;
  g_autofree char *all = NULL;

  if (text.length == 0 || memchr (text.bytes, '\n', text.length) == NULL ||
      !ws_area_holds (painter->visible, painter->cursor) ||
      !ws_selection_is_single (painter->grid->selection) ||
      ws_editor_is_editing (painter->grid->editor))
    return NULL;
  all = ws_document_get_display_text (painter->grid->document, painter->cursor.column,
                                      painter->cursor.row);
  return ws_text_abridge (all, UNFOLDED_CHARACTERS, G_MAXINT);
}

/* Rows are one line high, so the cursor's cell opens over its neighbours if it has more. */
static void
draw_unfolded_cell (const WsPainter *painter)
{
  const WsGeometry *geometry = painter->geometry;
  g_autofree char *text = get_lines_to_unfold (painter);
  g_autoptr (PangoLayout) layout = NULL;
  graphene_rect_t body = ws_geometry_get_body (geometry);
  graphene_rect_t card = ws_geometry_get_bounds (geometry, ws_place_area (painter->cursor));
  int margin = (geometry->row_height - ws_labels_get_line_height (painter->grid->labels)) / 2;
  int widest = MIN (UNFOLDED_LINE_HEIGHTS * geometry->row_height, (int) body.size.width);
  PangoRectangle extents;

  if (text == NULL)
    return;
  layout = ws_labels_wrap (painter->grid->labels, text, MAX (widest - 2 * WS_CELL_PADDING, 1),
                           MAX ((int) body.size.height - 2 * margin, 1));
  pango_layout_get_pixel_extents (layout, NULL, &extents);
  card.size.width = MAX (card.size.width, extents.width + 2 * WS_CELL_PADDING + 1);
  card.size.height *= ceilf ((float) (extents.height + 2 * margin) / card.size.height);
  card.origin.x = MAX (MIN (card.origin.x, geometry->width - card.size.width), body.origin.x);
  card.origin.y = MAX (MIN (card.origin.y, geometry->height - card.size.height), body.origin.y);

  ws_painter_fill (painter, card, painter->background);
  ws_painter_outline (painter, card, 2, painter->accent);
  ws_painter_draw_layout (painter, layout, card.origin.x + (float) (WS_CELL_PADDING - extents.x),
                          card.origin.y + (float) margin, painter->text);
}

void
ws_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WsGrid *self = WS_GRID (widget);
  const WsGeometry *geometry = self->geometry;
  int top = geometry->header_height;
  WsPainter painter;

  if (self->document == NULL)
    return;

  ws_painter_init (&painter, self, snapshot);
  ws_painter_draw_heading_strips (&painter);
  ws_painter_draw_column_headings (&painter);
  if (ws_geometry_is_pinned (geometry)) {
    draw_frozen_row (painter);
    top += geometry->row_height;
    painter.visible.rows.first = ws_geometry_get_place (geometry, 0, top).row;
  }
  draw_pane (&painter, top, geometry->height);
  draw_unfolded_cell (&painter);
  gtk_widget_snapshot_child (widget, self->assistant, snapshot);
  ws_labels_end_frame (self->labels);
}
