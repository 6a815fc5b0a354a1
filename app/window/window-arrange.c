/* Actions that sort and filter the table at the cursor. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/arrange/filter-popover.h"
#include "app/arrange/sort-dialog.h"
#include "app/window/window-private.h"

typedef struct {
  WsRow header;
  GArray *sort_columns;
  int filter_column;
  GVariant *condition;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->sort_columns, g_array_unref);
  g_clear_pointer (&request->condition, g_variant_unref);
  g_free (request);
}

/* Takes what `request` points to. */
static void
arrange (WsWindow *self, const char *title, WsEditFunc make_command, Request request)
{
  request.header = ws_document_get_header_row (self->document);
  ws_window_edit (
      self, title,
      &(WsEdit){ make_command, g_memdup2 (&request, sizeof request), request_free, TRUE }, NULL);
}

/* The cursor's column; or -1 if there is nothing to arrange there, which the user is told. */
static int
find_column (WsWindow *self)
{
  int column;
  WsArea body;

  if (!ws_editor_commit (self->editor))
    return -1;
  column = ws_window_get_cursor (self).column;
  body = ws_document_get_table (self->document, column).body;
  if (column >= body.first_column && column < body.end_column && ws_rows_count (body.rows) > 0)
    return column;
  ws_window_show_toast (self, _ ("This column has no rows of data"));
  return -1;
}

static GVariant *
make_sort (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
           GError **error)
{
  const Request *request = data;

  return ws_arrange_sort (results, request->header, (WsSortColumn *) request->sort_columns->data,
                          request->sort_columns->len, cancellable, error);
}

static void
sort_by (WsWindow *self, GArray *columns)
{
  arrange (self, _ ("Sorting…"), make_sort, (Request){ .sort_columns = g_array_ref (columns) });
}

static void
sort_by_cursor (WsWindow *self, gboolean descending)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (WsSortColumn));
  WsSortColumn column = { find_column (self), descending };

  if (column.column >= 0)
    sort_by (self, g_array_append_val (columns, column));
}

static void
sort_ascending (WsWindow *self)
{
  sort_by_cursor (self, FALSE);
}

static void
sort_descending (WsWindow *self)
{
  sort_by_cursor (self, TRUE);
}

static void
ask_how_to_sort (WsWindow *self)
{
  int column = find_column (self);
  GtkWindow *dialog;

  if (column < 0)
    return;
  dialog = ws_sort_dialog_new (GTK_WINDOW (self), self->document, column);
  g_signal_connect_object (dialog, "chosen", G_CALLBACK (sort_by), self, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static GVariant *
make_filter (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
             GError **error)
{
  const Request *request = data;

  return ws_arrange_filter (results, request->header, request->filter_column, request->condition,
                            cancellable, error);
}

static void
on_filter_chosen (WsWindow *self, int column, GVariant *condition)
{
  if (condition != NULL)
    arrange (self, _ ("Filtering…"), make_filter,
             (Request){ .filter_column = column, .condition = g_variant_ref (condition) });
  else if (ws_sheet_is_filtered (ws_window_get_sheet (self), column))
    ws_window_apply (self, ws_command_clear_filter (column));
}

static void
ask_how_to_filter (WsWindow *self)
{
  int column = find_column (self);
  GdkRectangle heading;
  GtkPopover *popover;

  if (column < 0)
    return;
  heading = ws_grid_get_column_header_bounds (self->grid, column);
  popover = ws_filter_popover_new (GTK_WIDGET (self->grid), self->document, column);
  g_signal_connect_object (popover, "chosen", G_CALLBACK (on_filter_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (popover, "closed", G_CALLBACK (ws_window_focus_grid), self,
                           G_CONNECT_SWAPPED);
  gtk_popover_set_pointing_to (popover, &heading);
  gtk_popover_popup (popover);
}

static GVariant *
make_filters_again (WsSheet *sheet, const WsResults *results, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  return ws_arrange_reapply_filters (results, ((Request *) data)->header, cancellable, error);
}

static void
reapply_filters (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    arrange (self, _ ("Filtering…"), make_filters_again, (Request){ 0 });
}

static GVariant *
make_unfiltered (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
                 GError **error)
{
  return ws_arrange_clear_filters (sheet);
}

static void
clear_filters (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    ws_window_edit (self, _ ("Filtering…"), &(WsEdit){ .make_command = make_unfiltered }, NULL);
}

const WsAction ws_arrange_actions[] = {
  { "win.sort-ascending", sort_ascending, WS_WITH_SHEET, .trigger = NULL },
  { "win.sort-descending", sort_descending, WS_WITH_SHEET, .trigger = NULL },
  { "win.sort", ask_how_to_sort, WS_WITH_SHEET, .trigger = "<Control><Shift>r" },
  { "win.filter", ask_how_to_filter, WS_WITH_SHEET, .trigger = "<Alt>Down" },
  { "win.reapply-filters", reapply_filters, WS_WITH_FILTERS, .trigger = "<Control><Alt>r" },
  { "win.clear-filters", clear_filters, WS_WITH_FILTERS, .trigger = "<Control><Shift>l" },
  { "win.export-visible", ws_window_export_visible, WS_WITH_SHEET_AT_REST,
    .trigger = "<Control>e" },
  { 0 },
};
