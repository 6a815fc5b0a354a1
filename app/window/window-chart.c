/* Opening, closing and exporting the window's chart; and the summary of a column. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/chart/export.h"
#include "app/chart/summary-window.h"
#include "app/window/window-private.h"

/* The chart's share of the height when it first opens. */
#define CHART_SHARE 0.48

/* The grid may not have been laid out yet, so this waits for the frame after that. */
static gboolean
place_divider (GtkWidget *paned, GdkFrameClock *clock, gpointer user_data)
{
  int height = gtk_widget_get_height (paned);

  if (height == 0)
    return G_SOURCE_CONTINUE;
  gtk_paned_set_position (GTK_PANED (paned), (int) (height * (1 - CHART_SHARE)));
  return G_SOURCE_REMOVE;
}

/* In place of the chart that is open. */
static void
show_chart (WsWindow *self, const WsChartSpec *spec)
{
  GtkWidget *paned = gtk_widget_get_parent (GTK_WIDGET (self->chart_pane));
  gboolean is_placed;

  g_object_get (paned, "position-set", &is_placed, NULL);
  if (!is_placed)
    gtk_widget_add_tick_callback (paned, place_divider, NULL, NULL);
  ws_chart_pane_open (self->chart_pane, spec);
}

/* A single cell stands for its column. */
static void
chart_selection (WsWindow *self, const char *name)
{
  WsSelection *selection = ws_window_get_selection (self);
  WsChartKind kind;
  WsChartSpec spec;

  if (!ws_chart_kind_parse (name, &kind) || !ws_editor_commit (self->editor))
    return;
  spec = ws_chart_spec_for_area (kind, ws_selection_get_area (selection));
  if (ws_selection_is_single (selection))
    spec.rows = WS_ALL_ROWS;
  show_chart (self, &spec);
}

static void
close_chart (WsWindow *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->grid));
  gtk_widget_hide (GTK_WIDGET (self->chart_pane));
}

static void
on_exported (GObject *model, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autoptr (GError) error = NULL;
  gboolean is_done = ws_chart_export_finish (WS_MODEL (model), result, &error);

  if (self->document == NULL)
    return;
  if (is_done)
    ws_window_show_toast (self, _ ("Chart exported"));
  else
    ws_window_show_error (self, _ ("Could Not Export the Chart"), error);
}

/* A name that ends in the other type's suffix wins over the menu's choice. */
static void
export_to_chosen (WsWindow *self, int response, WsChartFileType type)
{
  g_autoptr (GtkFileChooserNative) native = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = NULL;
  g_autofree char *name = NULL, *lower = NULL;

  if (response != GTK_RESPONSE_ACCEPT)
    return;
  file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (native));
  name = ws_file_get_display_name (file);
  lower = g_ascii_strdown (name, -1);
  if (g_str_has_suffix (lower, ".png"))
    type = WS_CHART_PNG;
  else if (g_str_has_suffix (lower, ".svg"))
    type = WS_CHART_SVG;
  ws_chart_export_async (ws_window_get_model (self),
                         ws_chart_view_get_order (ws_chart_pane_get_view (self->chart_pane)), file,
                         type, on_exported, g_object_ref (self));
}

static void
on_png_chosen (WsWindow *self, int response)
{
  export_to_chosen (self, response, WS_CHART_PNG);
}

static void
on_svg_chosen (WsWindow *self, int response)
{
  export_to_chosen (self, response, WS_CHART_SVG);
}

static void
export_chart (WsWindow *self, const char *suffix)
{
  gboolean is_svg = g_str_equal (suffix, "svg");
  g_autofree char *name = g_strconcat (_ ("Chart"), is_svg ? ".svg" : ".png", NULL);
  GtkFileChooser *chooser;

  if (!gtk_widget_get_visible (GTK_WIDGET (self->chart_pane)))
    return;
  chooser = ws_window_create_bare_chooser (self, _ ("Export Chart"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                           is_svg ? on_svg_chosen : on_png_chosen);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
summarise_column (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    ws_summary_window_present (GTK_WINDOW (self), self->document,
                               ws_window_get_cursor (self).column);
}

const WsAction ws_chart_actions[] = {
  { "win.chart", NULL, WS_WITH_SHEET, .trigger = "<Control><Alt>c", .choose = chart_selection,
    .trigger_choice = "line" },
  { "win.close-chart", close_chart, WS_WITH_SHEET, .trigger = NULL },
  { "win.export-chart", NULL, WS_WITH_SHEET, .choose = export_chart },
  { "win.column-summary", summarise_column, WS_WITH_SHEET, .trigger = "<Control>i" },
  { 0 },
};
