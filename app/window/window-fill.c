/* Actions that clear and fill cells. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/edit/column-dialog.h"
#include "app/edit/extent.h"
#include "app/window/window-private.h"

static WsArea
get_closed_selection (WsWindow *self)
{
  return ws_extent_close (ws_window_get_sheet (self),
                          ws_selection_get_area (ws_window_get_selection (self)));
}

static void
clear (WsWindow *self)
{
  WsArea area = ws_extent_clip (ws_window_get_sheet (self),
                                ws_selection_get_area (ws_window_get_selection (self)));

  if (area.end_column > area.first_column && ws_rows_count (area.rows) > 0)
    ws_editor_apply (self->editor, area, ws_command_set (area, ""));
}

static void
ask_for_cells (WsWindow *self)
{
  ws_window_show_toast (self, _ ("Select the cells to fill"));
}

/* One row that holds something goes to the end of the data. An empty one takes the row above. */
static void
fill_down (WsWindow *self)
{
  WsPlace cursor = ws_window_get_cursor (self);
  const WsRowMask *hidden;
  WsArea area;

  if (!ws_editor_commit (self->editor))
    return;

  area = get_closed_selection (self);
  hidden = ws_sheet_get_hidden (ws_window_get_sheet (self));
  if (ws_rows_count (area.rows) == 1) {
    WsRow place = ws_row_mask_to_place (hidden, cursor.row);

    if (ws_extent_is_filled (ws_window_get_sheet (self), NULL, cursor))
      area.rows.end = ws_editor_find_data_end (self->editor, area);
    else if (place > 0)
      area.rows.first = ws_row_mask_from_place (hidden, place - 1);
  }

  if (ws_rows_count (area.rows) > 1)
    ws_editor_apply (self->editor, area, ws_command_fill_down (area));
  else
    ask_for_cells (self);
}

/* One column takes the column to its left. */
static void
fill_right (WsWindow *self)
{
  WsArea source, target;

  if (!ws_editor_commit (self->editor))
    return;

  source = target = get_closed_selection (self);
  if (source.end_column - source.first_column == 1)
    source.first_column--;
  source.end_column = target.first_column = source.first_column + 1;

  if (source.first_column >= 0)
    ws_editor_fill (self->editor, source, target, WS_FILL_COPY);
  else
    ask_for_cells (self);
}

/* The filled cells at the start of the selection count on through the rest of it: along a single
 * row, else down. If there is no rest, they go down to the end of the data. */
static void
fill_series (WsWindow *self)
{
  WsArea source, target;
  WsDirection direction;
  WsPlace last;

  if (!ws_editor_commit (self->editor))
    return;

  source = target = get_closed_selection (self);
  direction = ws_rows_count (source.rows) == 1 ? WS_RIGHT : WS_DOWN;
  last = (WsPlace){ source.first_column, source.rows.first };
  if (!ws_extent_is_filled (ws_window_get_sheet (self), NULL, last)) {
    ws_window_show_toast (self, _ ("Start the selection with the first cells of the series"));
    return;
  }
  if (ws_extent_is_filled (ws_window_get_sheet (self), NULL,
                           ws_editor_step (self->editor, last, direction)))
    last = ws_extent_jump (ws_window_get_sheet (self), NULL, last, direction);

  if (direction == WS_RIGHT && last.column + 1 < source.end_column) {
    source.end_column = target.first_column = last.column + 1;
  } else if (last.row + 1 < source.rows.end) {
    source.rows.end = target.rows.first = last.row + 1;
  } else {
    target.rows = (WsRows){ source.rows.end, ws_editor_find_data_end (self->editor, source) };
  }

  if (ws_rows_count (target.rows) > 0)
    ws_editor_fill (self->editor, source, target, WS_FILL_COUNT);
  else
    ask_for_cells (self);
}

/* A cell or two beside the data, such as a rate, are not the table that is meant. */
static WsTable
find_table (WsWindow *self)
{
  int column = ws_window_get_cursor (self).column;
  WsTable table = ws_document_get_table (self->document, column);

  return ws_rows_count (table.body.rows) > 1 ? table : ws_document_get_table (self->document, 0);
}

static WsArea
get_next_column (WsTable table)
{
  return (WsArea){ table.body.end_column, table.body.end_column + 1, table.body.rows };
}

typedef struct {
  WsArea cells;
  char *name, *formula;
} NewColumn;

static void
new_column_free (gpointer data)
{
  NewColumn *column = data;

  g_free (column->name);
  g_free (column->formula);
  g_free (column);
}

static GVariant *
make_column (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
             GError **error)
{
  NewColumn *column = data;

  return ws_command_formula_column (column->cells, column->name, column->formula, error);
}

static void
select_column (WsWindow *self, gpointer data)
{
  if (!ws_editor_is_editing (self->editor))
    ws_grid_go_to (self->grid, ((NewColumn *) data)->cells);
}

static void
on_column_chosen (WsWindow *self, const char *name, const char *formula)
{
  NewColumn column = { get_next_column (find_table (self)), g_strdup (name), g_strdup (formula) };
  WsEdit edit = { make_column, g_memdup2 (&column, sizeof column), new_column_free, FALSE };

  ws_window_edit (self, _ ("Adding the column…"), &edit, select_column);
}

static void
add_formula_column (WsWindow *self)
{
  GtkWindow *dialog;
  WsTable table;

  if (!ws_editor_commit (self->editor))
    return;

  table = find_table (self);
  if (ws_rows_count (table.body.rows) == 0) {
    ws_window_show_toast (self, _ ("There are no rows of data to fill"));
    return;
  }
  dialog = ws_column_dialog_new (GTK_WINDOW (self), ws_window_get_sheet (self), table,
                                 get_next_column (table));
  g_signal_connect_object (dialog, "chosen", G_CALLBACK (on_column_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

const WsAction ws_fill_actions[] = {
  { "win.clear", clear, WS_WITH_SHEET, .trigger = NULL },
  { "win.fill-down", fill_down, WS_WITH_SHEET, .trigger = "<Control>d" },
  { "win.fill-right", fill_right, WS_WITH_SHEET, .trigger = "<Control>r" },
  { "win.fill-series", fill_series, WS_WITH_SHEET, .trigger = "<Control><Alt>s" },
  { "win.add-formula-column", add_formula_column, WS_WITH_SHEET, .trigger = "<Control><Alt>f" },
  { 0 },
};
