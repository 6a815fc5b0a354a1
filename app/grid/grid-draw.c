/* Draws one frame of the grid. */

#include <math.h>

#include "app/grid/frame.h"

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
find_room_for_text (const WsFrame *frame, WsPlace place)
{
  WsSheet *sheet = ws_model_get_sheet (frame->grid->model);
  const WsResults *results = ws_model_get_results (frame->grid->model);
  WsArea area = ws_place_area (place);

  while (area.end_column < frame->visible.end_column &&
         !ws_extent_is_filled (sheet, results, (WsPlace){ area.end_column, place.row }))
    area.end_column++;
  return ws_geometry_get_bounds (frame->geometry, area);
}

/* Far from the top, a device may not have sent the first row. */
static gboolean
is_over_numbers (const WsFrame *frame, WsPlace name)
{
  WsCell below = ws_model_get_cell (frame->grid->model, name.column, name.row + 1);

  if (below.stale && below.value == WS_BLANK)
    below = ws_model_get_cell (frame->grid->model, name.column,
                               ws_geometry_get_visible (frame->geometry).rows.first);
  return ws_is_number (below.value);
}

static void
draw_cell (const WsFrame *frame, WsPlace place, gboolean is_header)
{
  WsCell cell = ws_model_get_cell (frame->grid->model, place.column, place.row);
  g_autofree char *text =
      ws_document_get_display_text (frame->grid->document, place.column, place.row);
  GdkRGBA color = ws_is_error (cell.value) ? frame->error : frame->text;
  WsLabelFlags flags = is_header ? WS_LABEL_BOLD : WS_LABEL_PLAIN;
  graphene_rect_t bounds = ws_geometry_get_bounds (frame->geometry, ws_place_area (place));
  float alignment = 0;

  if (text[0] == '\0' && !cell.stale)
    return;

  if (ws_is_number (cell.value)) {
    flags |= WS_LABEL_NUMBER | keep_in_view (frame->geometry, &bounds);
    alignment = 1;
  } else if (ws_is_error (cell.value) || ws_is_boolean (cell.value) || text[0] == '\0') {
    alignment = 0.5F;
  } else if (ws_text_is_right_to_left (text)) {
    flags |= WS_LABEL_RIGHT_TO_LEFT;
    alignment = 1;
  } else if (!is_header) {
    bounds = find_room_for_text (frame, place);
  } else {
    alignment = is_over_numbers (frame, place) ? 1 : 0;
  }
  if (cell.stale) {
    flags |= WS_LABEL_STALE;
    color = ws_color_fade (color, 0.45F);
  }
  ws_frame_draw_label (frame, place, bounds, text[0] != '\0' ? text : "…", flags, alignment, color);
}

static void
draw_row (const WsFrame *frame, WsRow row)
{
  WsArea area = { frame->visible.first_column, frame->visible.end_column, { row, row + 1 } };
  graphene_rect_t bounds = ws_geometry_get_bounds (frame->geometry, area);
  gboolean is_header = ws_grid_is_header_row (frame->grid, row);

  if (is_header)
    ws_frame_fill (frame, bounds, ws_color_fade (frame->text, 0.05F));
  else if (ws_grid_is_ragged_row (frame->grid, row))
    ws_frame_fill (frame, bounds, ws_color_fade (frame->warning, 0.1F));

  for (int column = area.first_column; column < area.end_column; column++)
    draw_cell (frame, (WsPlace){ column, row }, is_header);
}

/* A tint, and a bar down the left that breaks where one run meets the next. */
static void
draw_runs (const WsFrame *frame, int column)
{
  const GArray *runs = ws_sheet_get_column (ws_model_get_sheet (frame->grid->model), column)->runs;

  for (WsRow row = frame->visible.rows.first; row < frame->visible.rows.end;) {
    const WsRun *run = ws_runs_find (runs, row);
    graphene_rect_t bounds;
    gboolean is_current;

    /* By rows, as a filter may hide millions of runs between two that show. */
    row = ws_geometry_next_row (frame->geometry, run != NULL ? run->rows.end - 1 : row);
    if (run == NULL)
      continue;
    bounds = ws_geometry_get_bounds (frame->geometry, (WsArea){ column, column + 1, run->rows });
    is_current = ws_area_holds ((WsArea){ column, column + 1, run->rows }, frame->cursor);
    ws_frame_fill (frame, bounds, ws_color_fade (frame->run, is_current ? 0.11F : 0.055F));
    ws_frame_fill (frame,
                   GRAPHENE_RECT_INIT (bounds.origin.x, bounds.origin.y + RUN_MARK_GAP,
                                       RUN_MARK_WIDTH, bounds.size.height - 2 * RUN_MARK_GAP - 1),
                   ws_color_fade (frame->run, is_current ? 1 : 0.55F));
  }
}

static void
draw_matches (const WsFrame *frame, int column)
{
  const WsMatches *matches = frame->grid->matches;
  const WsRowMask *rows = matches != NULL ? ws_matches_get_rows (matches, column) : NULL;

  for (WsRow row = frame->visible.rows.first; rows != NULL && row < frame->visible.rows.end;
       row = ws_geometry_next_row (frame->geometry, row)) {
    if (ws_row_mask_has (rows, row))
      ws_frame_fill (
          frame, ws_geometry_get_bounds (frame->geometry, ws_place_area ((WsPlace){ column, row })),
          frame->match);
  }
}

static void
draw_cells (const WsFrame *frame)
{
  const WsGeometry *geometry = frame->geometry;
  graphene_rect_t selected = ws_geometry_get_bounds (geometry, frame->selected);

  for (int column = frame->visible.first_column; column < frame->visible.end_column; column++) {
    draw_runs (frame, column);
    draw_matches (frame, column);
  }
  if (!ws_selection_is_single (frame->grid->selection))
    ws_frame_fill (frame, selected, ws_color_fade (frame->accent, 0.16F));
  ws_frame_draw_column_lines (frame, (float) geometry->header_height, (float) geometry->height);
  ws_frame_draw_row_lines (frame, (float) geometry->header_width, (float) geometry->width);
  for (WsRow row = frame->visible.rows.first; row < frame->visible.rows.end;
       row = ws_geometry_next_row (geometry, row))
    draw_row (frame, row);

  ws_frame_outline (frame, selected, 1, frame->accent);
  ws_frame_outline (frame, ws_geometry_get_bounds (geometry, ws_place_area (frame->cursor)), 2,
                    frame->accent);
  ws_frame_draw_copied (frame);
  ws_frame_draw_references (frame);
  ws_frame_draw_fill_handle (frame);
  if (ws_area_holds ((WsArea){ 0, WS_MAX_COLUMNS, frame->visible.rows }, frame->cursor))
    gtk_widget_snapshot_child (GTK_WIDGET (frame->grid), GTK_WIDGET (frame->grid->entry),
                               frame->snapshot);
}

/* The frame's rows with their numbers, between two heights. */
static void
draw_pane (const WsFrame *frame, int top, int bottom)
{
  int left = frame->geometry->header_width;
  int height = MAX (bottom - top, 0);

  gtk_snapshot_push_clip (
      frame->snapshot,
      &GRAPHENE_RECT_INIT (left, top, MAX (frame->geometry->width - left, 0), height));
  draw_cells (frame);
  gtk_snapshot_pop (frame->snapshot);

  gtk_snapshot_push_clip (frame->snapshot, &GRAPHENE_RECT_INIT (0, top, left, height));
  ws_frame_draw_row_headings (frame);
  gtk_snapshot_pop (frame->snapshot);
}

/* As the top of a grid that is scrolled to just that row. */
static void
draw_frozen_row (WsFrame frame)
{
  WsGeometry *geometry = frame.grid->geometry;
  double scroll_y = geometry->scroll_y;
  int bottom = geometry->header_height + geometry->row_height;

  frame.visible.rows = (WsRows){ geometry->frozen_row, geometry->frozen_row + 1 };
  geometry->scroll_y = ws_geometry_get_offset (geometry, geometry->frozen_row);
  draw_pane (&frame, geometry->header_height, bottom);
  geometry->scroll_y = scroll_y;

  ws_frame_fill (&frame, GRAPHENE_RECT_INIT (0, bottom - 1, geometry->width, 1),
                 ws_color_fade (frame.text, 0.25F));
}

static char *
get_lines_to_unfold (const WsFrame *frame)
{
  WsText text =
      ws_model_get_cell (frame->grid->model, frame->cursor.column, frame->cursor.row).text;
  g_autofree char *all = NULL;

  if (text.length == 0 || memchr (text.bytes, '\n', text.length) == NULL ||
      !ws_area_holds (frame->visible, frame->cursor) ||
      !ws_selection_is_single (frame->grid->selection) ||
      ws_editor_is_editing (frame->grid->editor))
    return NULL;
  all =
      ws_document_get_display_text (frame->grid->document, frame->cursor.column, frame->cursor.row);
  return ws_text_abridge (all, UNFOLDED_CHARACTERS, G_MAXINT);
}

/* Rows are one line high, so the cursor's cell opens over its neighbours if it has more. */
static void
draw_unfolded_cell (const WsFrame *frame)
{
  const WsGeometry *geometry = frame->geometry;
  g_autofree char *text = get_lines_to_unfold (frame);
  g_autoptr (PangoLayout) layout = NULL;
  graphene_rect_t body = ws_geometry_get_body (geometry);
  graphene_rect_t card = ws_geometry_get_bounds (geometry, ws_place_area (frame->cursor));
  int margin = (geometry->row_height - ws_labels_get_line_height (frame->grid->labels)) / 2;
  int widest = MIN (UNFOLDED_LINE_HEIGHTS * geometry->row_height, (int) body.size.width);
  PangoRectangle extents;

  if (text == NULL)
    return;
  layout = ws_labels_wrap (frame->grid->labels, text, MAX (widest - 2 * WS_CELL_PADDING, 1),
                           MAX ((int) body.size.height - 2 * margin, 1));
  pango_layout_get_pixel_extents (layout, NULL, &extents);
  card.size.width = MAX (card.size.width, extents.width + 2 * WS_CELL_PADDING + 1);
  card.size.height *= ceilf ((float) (extents.height + 2 * margin) / card.size.height);
  card.origin.x = MAX (MIN (card.origin.x, geometry->width - card.size.width), body.origin.x);
  card.origin.y = MAX (MIN (card.origin.y, geometry->height - card.size.height), body.origin.y);

  ws_frame_fill (frame, card, frame->background);
  ws_frame_outline (frame, card, 2, frame->accent);
  ws_frame_draw_layout (frame, layout, card.origin.x + (float) (WS_CELL_PADDING - extents.x),
                        card.origin.y + (float) margin, frame->text);
}

void
ws_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WsGrid *self = WS_GRID (widget);
  const WsGeometry *geometry = self->geometry;
  int top = geometry->header_height;
  WsFrame frame;

  if (self->document == NULL)
    return;

  ws_frame_init (&frame, self, snapshot);
  ws_frame_draw_heading_strips (&frame);
  ws_frame_draw_column_headings (&frame);
  if (ws_geometry_is_pinned (geometry)) {
    draw_frozen_row (frame);
    top += geometry->row_height;
    frame.visible.rows.first = ws_geometry_get_place (geometry, 0, top).row;
  }
  draw_pane (&frame, top, geometry->height);
  draw_unfolded_cell (&frame);
  gtk_widget_snapshot_child (widget, self->assistant, snapshot);
  ws_labels_end_frame (self->labels);
}
