/* Inserting and deleting rows and columns, as many as are selected. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

/* A selection of every row stands for the cursor's, and likewise one of every column. */
static WsArea
get_area (WsWindow *self)
{
  WsSelection *selection = ws_window_get_selection (self);
  WsArea area = ws_selection_get_area (selection);
  WsArea cursor = ws_place_area (ws_selection_get_cursor (selection));

  if (ws_area_is_columns (area))
    area.rows = cursor.rows;
  if (ws_area_is_rows (area))
    area = (WsArea){ cursor.first_column, cursor.end_column, area.rows };
  return area;
}

static void
insert_rows (WsWindow *self, gboolean below)
{
  WsRows rows = get_area (self).rows;
  WsRow at = below ? rows.end : rows.first;
  const WsRowMask *hidden = ws_sheet_get_hidden (ws_window_get_sheet (self));
  WsRow count = MAX (ws_rows_count (rows) - ws_row_mask_count (hidden, rows), 1);

  if (ws_editor_commit (self->editor))
    ws_window_apply (self, ws_command_insert_rows ((WsRows){ at, at + count }));
}

static void
insert_columns (WsWindow *self, gboolean after)
{
  WsArea area = get_area (self);
  int at = after ? area.end_column : area.first_column;

  if (ws_editor_commit (self->editor))
    ws_window_apply (self,
                     ws_command_insert_columns (at, at + area.end_column - area.first_column));
}

static void
insert_rows_above (WsWindow *self)
{
  insert_rows (self, FALSE);
}

static void
insert_rows_below (WsWindow *self)
{
  insert_rows (self, TRUE);
}

static void
insert_columns_before (WsWindow *self)
{
  insert_columns (self, FALSE);
}

static void
insert_columns_after (WsWindow *self)
{
  insert_columns (self, TRUE);
}

static GVariant *
make_deletion (WsSheet *sheet, const WsResults *results, gpointer rows, GCancellable *cancellable,
               GError **error)
{
  return ws_rows_make_deletion (sheet, *(const WsRows *) rows);
}

static void
delete_rows (WsWindow *self)
{
  WsRows rows = ws_selection_get_area (ws_window_get_selection (self)).rows;

  if (ws_editor_commit (self->editor))
    ws_window_edit (self, _ ("Deleting rows…"),
                    &(WsEdit){ make_deletion, g_memdup2 (&rows, sizeof rows), g_free, FALSE },
                    NULL);
}

static void
delete_columns (WsWindow *self)
{
  WsArea area = ws_selection_get_area (ws_window_get_selection (self));

  if (ws_editor_commit (self->editor))
    ws_window_apply (self, ws_command_delete_columns (area.first_column, area.end_column));
}

static gboolean
has_whole_columns (WsWindow *self)
{
  WsArea area = ws_selection_get_area (ws_window_get_selection (self));

  return ws_area_is_columns (area) && !ws_area_is_rows (area);
}

static void
insert_selected (WsWindow *self)
{
  (has_whole_columns (self) ? insert_columns_before : insert_rows_above) (self);
}

static void
delete_selected (WsWindow *self)
{
  (has_whole_columns (self) ? delete_columns : delete_rows) (self);
}

const WsAction ws_row_actions[] = {
  { "win.insert-rows-above", insert_rows_above, WS_WITH_SHEET, .trigger = NULL },
  { "win.insert-rows-below", insert_rows_below, WS_WITH_SHEET, .trigger = NULL },
  { "win.delete-rows", delete_rows, WS_WITH_SHEET, .trigger = NULL },
  { "win.insert-columns-before", insert_columns_before, WS_WITH_SHEET, .trigger = NULL },
  { "win.insert-columns-after", insert_columns_after, WS_WITH_SHEET, .trigger = NULL },
  { "win.delete-columns", delete_columns, WS_WITH_SHEET, .trigger = NULL },
  { "win.insert-rows-or-columns", insert_selected, WS_WITH_SHEET,
    .trigger = "<Control><Alt>plus|<Control><Alt>equal" },
  { "win.delete-rows-or-columns", delete_selected, WS_WITH_SHEET,
    .trigger = "<Control><Alt>minus" },
  { 0 },
};
