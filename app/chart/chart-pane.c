/* Shows the workbook's chart, and has the actions that open, change, export and close it. */

#include "config.h"

#include "app/chart/chart-pane.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/actions.h"
#include "app/chart/export.h"
#include "app/chart/summary-window.h"
#include "app/widgets/helpers.h"

/* The menus list this many columns, around the chart's first. */
#define MENU_COLUMNS 60
#define MENU_CHARACTERS 40

/* The chart's share of the height when it first opens. */
#define CHART_SHARE 0.48

/* The window makes only one chart. */
#define CHART_ID 0

struct _WsChartPane {
  GtkBox parent_instance;

  WsShell *shell;
  WsChartFileType export_type; /* as the menu chose it */
  GSimpleActionGroup *actions;

  GtkMenuButton *kind_button, *x_button, *series_button;
  GtkLabel *x_label;
  WsChartView *view;
};

G_DEFINE_FINAL_TYPE (WsChartPane, ws_chart_pane, GTK_TYPE_BOX)

/* Or NULL. */
static const WsChartSpec *
find_chart (WsChartPane *self)
{
  return ws_sheet_view_find_chart (ws_model_get_view (ws_shell_get_model (self->shell)), CHART_ID);
}

/* The chart that was shown last. */
static const WsChartSpec *
get_spec (WsChartPane *self)
{
  return &ws_chart_view_get_order (self->view)->spec;
}

static void
set_chart (WsChartPane *self, const WsChartSpec *spec)
{
  const WsChartSpec *old = find_chart (self);

  if (old == NULL || memcmp (old, spec, sizeof *spec) != 0)
    ws_model_apply (ws_shell_get_model (self->shell), ws_command_set_chart (spec), NULL);
}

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

static void
set_shown (WsChartPane *self, gboolean is_shown)
{
  GtkWidget *widget = GTK_WIDGET (self), *paned = gtk_widget_get_parent (widget);
  gboolean is_placed;

  if (is_shown == gtk_widget_get_visible (widget))
    return;
  g_object_get (paned, "position-set", &is_placed, NULL);
  if (is_shown && !is_placed)
    gtk_widget_add_tick_callback (paned, place_divider, NULL, NULL);
  if (gtk_widget_get_focus_child (widget) != NULL)
    ws_shell_focus_grid (self->shell);
  gtk_widget_set_visible (widget, is_shown);
}

static void
set_state (WsChartPane *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)), state);
}

static void
update (WsChartPane *self)
{
  const char *const kinds[] = {
    [WS_CHART_LINE] = _ ("Line"),
    [WS_CHART_SCATTER] = _ ("Scatter"),
    [WS_CHART_BAR] = _ ("Bar"),
    [WS_CHART_HISTOGRAM] = _ ("Histogram"),
  };
  const WsChartSpec *spec = find_chart (self);

  set_shown (self, spec != NULL);
  if (spec == NULL)
    return;
  set_state (self, "kind", g_variant_new_string (ws_chart_kind_get_name (spec->kind)));
  if (g_strcmp0 (gtk_menu_button_get_label (self->kind_button), kinds[spec->kind]) != 0)
    gtk_menu_button_set_label (self->kind_button, kinds[spec->kind]);
  gtk_widget_set_visible (GTK_WIDGET (self->x_button), spec->kind != WS_CHART_HISTOGRAM);
  ws_chart_view_show (self->view, spec);
}

static char *
name_column (WsChartPane *self, int column)
{
  g_autofree char *name = column >= 0
                              ? ws_sheet_name_column (ws_shell_get_sheet (self->shell), column)
                              : g_strdup (_ ("Row Number"));

  g_strdelimit (name, "\r\n\t", ' ');
  return g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MENU_CHARACTERS));
}

static void
on_painted (WsChartPane *self)
{
  int column = ws_chart_view_get_x_column (self->view);
  g_autofree char *name = name_column (self, column);
  /* Translators: the column along a chart's X axis. */
  g_autofree char *label = g_strdup_printf (_ ("X: %s"), name);

  set_state (self, "x", g_variant_new_int32 (column));
  ws_label_update (self->x_label, label);
}

static void
choose_kind (GSimpleAction *action, GVariant *name, gpointer self)
{
  WsChartSpec spec = *get_spec (self);

  ws_chart_kind_parse (g_variant_get_string (name, NULL), &spec.kind);
  set_chart (self, &spec);
}

static void
choose_x (GSimpleAction *action, GVariant *column, gpointer self)
{
  WsChartSpec spec = *get_spec (self);

  spec.x_column = g_variant_get_int32 (column);
  set_chart (self, &spec);
}

/* The X axis stays as it is, though another column may now be the first. */
static void
toggle_series (GSimpleAction *action, GVariant *parameter, WsChartPane *self)
{
  WsChartSpec spec = *get_spec (self);

  spec.x_column = ws_chart_view_get_x_column (self->view);
  ws_chart_spec_toggle_column (&spec,
                               GPOINTER_TO_INT (g_object_get_data (G_OBJECT (action), "column")));
  set_chart (self, &spec);
}

static void
append_column (WsChartPane *self, GMenu *menu, int column, const char *action)
{
  g_autoptr (GString) label = NULL;
  g_autofree char *name = name_column (self, column);

  label = g_string_new (name);
  g_string_replace (label, "_", "__", 0);
  g_menu_append (menu, label->str, action);
}

static void
append_x (WsChartPane *self, GMenu *menu, int column)
{
  g_autofree char *action = g_strdup_printf ("chart.x(%d)", column);

  append_column (self, menu, column, action);
}

/* A check item needs an action of its own. */
static void
append_series (WsChartPane *self, GMenu *menu, int column)
{
  g_autofree char *name = g_strdup_printf ("series-%d", column);
  g_autofree char *detailed = g_strconcat ("chart.", name, NULL);
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      name, NULL, g_variant_new_boolean (ws_chart_spec_has_column (get_spec (self), column)));

  if (column == ws_chart_view_get_x_column (self->view))
    return;
  g_object_set_data (G_OBJECT (action), "column", GINT_TO_POINTER (column));
  g_signal_connect (action, "activate", G_CALLBACK (toggle_series), self);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
  append_column (self, menu, column, detailed);
}

static void
fill_column_menu (GtkMenuButton *button, gpointer user_data)
{
  WsChartPane *self = user_data;
  const WsResults *results = ws_model_get_results (ws_shell_get_model (self->shell));
  int n_columns = results != NULL ? ws_results_get_n_columns (results) : 0;
  int first =
      MAX (MIN (get_spec (self)->columns[0] - MENU_COLUMNS / 2, n_columns - MENU_COLUMNS), 0);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (button == self->x_button)
    append_x (self, menu, WS_CHART_X_ROW_NUMBERS);
  for (int column = first; column < MIN (first + MENU_COLUMNS, n_columns); column++)
    (button == self->x_button ? append_x : append_series) (self, menu, column);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_document_changed (WsChartPane *self)
{
  ws_chart_view_set_model (self->view, ws_shell_get_model (self->shell));
  update (self);
}

void
ws_chart_pane_set_shell (WsChartPane *self, WsShell *shell)
{
  self->shell = shell;
  g_signal_connect_object (shell, "document-changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_group_connect_swapped (shell->model_signals, "edited", G_CALLBACK (update), self);
}

/* In place of the chart that is open. A single cell stands for its column. */
static void
chart_selection (WsChartPane *self, const char *name)
{
  WsChartSpec spec = ws_chart_spec_for_area (WS_CHART_LINE, ws_shell_get_area (self->shell));

  if (!ws_chart_kind_parse (name, &spec.kind))
    return;
  if (ws_selection_is_single (ws_shell_get_selection (self->shell)))
    spec.rows = WS_ALL_ROWS;
  set_chart (self, &spec);
  /* The last chart is not to be seen while this one is drawn. */
  on_document_changed (self);
}

static void
close_chart (WsChartPane *self)
{
  ws_shell_focus_grid (self->shell);
  if (find_chart (self) != NULL)
    ws_model_apply (ws_shell_get_model (self->shell), ws_command_remove_chart (CHART_ID), NULL);
}

static void
on_exported (GObject *model, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsShell) shell = user_data;
  g_autoptr (GError) error = NULL;
  gboolean is_done = ws_chart_export_finish (WS_MODEL (model), result, &error);

  if (shell->document == NULL)
    return;
  if (is_done)
    ws_shell_show_toast (shell, _ ("Chart exported"));
  else
    ws_shell_show_error (shell, _ ("Could Not Export the Chart"), error);
}

/* A name that ends in the other type's suffix wins over the menu's choice. */
static void
on_file_chosen (WsChartPane *self, int response, GtkFileChooser *chooser)
{
  WsChartFileType type = self->export_type;
  g_autoptr (GFile) file = NULL;
  g_autofree char *name = NULL, *lower = NULL;

  if (response != GTK_RESPONSE_ACCEPT)
    return;
  file = gtk_file_chooser_get_file (chooser);
  name = g_file_get_basename (file);
  lower = g_ascii_strdown (name, -1);
  if (g_str_has_suffix (lower, ".png"))
    type = WS_CHART_PNG;
  else if (g_str_has_suffix (lower, ".svg"))
    type = WS_CHART_SVG;
  ws_chart_export_async (ws_shell_get_model (self->shell), ws_chart_view_get_order (self->view),
                         file, type, on_exported, g_object_ref (self->shell));
}

static void
export_chart (WsChartPane *self, const char *suffix)
{
  gboolean is_svg = g_str_equal (suffix, "svg");
  g_autofree char *name = g_strconcat (_ ("Chart"), is_svg ? ".svg" : ".png", NULL);
  GtkFileChooser *chooser;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  self->export_type = is_svg ? WS_CHART_SVG : WS_CHART_PNG;
  chooser = ws_shell_create_chooser (self->shell, _ ("Export Chart"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                     G_CALLBACK (on_file_chosen), self);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
summarise_column (WsChartPane *self)
{
  ws_summary_window_present (self->shell->window, self->shell->document,
                             ws_shell_get_cursor (self->shell).column);
}

const WsAction ws_chart_actions[] = {
  { "win.chart", G_CALLBACK (chart_selection), .needs = WS_AFTER_COMMIT, .keys = "<Control><Alt>c",
    .choice = "line" },
  { "win.close-chart", G_CALLBACK (close_chart), .needs = WS_WITH_SHEET },
  { "win.export-chart", G_CALLBACK (export_chart), .needs = WS_WITH_SHEET, .choice = "png" },
  { "win.column-summary", G_CALLBACK (summarise_column), .needs = WS_AFTER_COMMIT,
    .keys = "<Control>i" },
  { 0 },
};

static void
ws_chart_pane_dispose (GObject *object)
{
  g_clear_object (&WS_CHART_PANE (object)->actions);
  G_OBJECT_CLASS (ws_chart_pane_parent_class)->dispose (object);
}

static void
ws_chart_pane_class_init (WsChartPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_chart_pane_dispose;
  g_type_ensure (WS_TYPE_CHART_VIEW);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.close-chart", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/chart/chart-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, WsChartPane, kind_button);
  gtk_widget_class_bind_template_child (widget_class, WsChartPane, x_button);
  gtk_widget_class_bind_template_child (widget_class, WsChartPane, x_label);
  gtk_widget_class_bind_template_child (widget_class, WsChartPane, series_button);
  gtk_widget_class_bind_template_child (widget_class, WsChartPane, view);
  gtk_widget_class_bind_template_callback (widget_class, on_painted);
}

static void
ws_chart_pane_init (WsChartPane *self)
{
  static const GActionEntry entries[] = {
    { .name = "kind", .activate = choose_kind, .parameter_type = "s", .state = "''" },
    { .name = "x", .activate = choose_x, .parameter_type = "i", .state = "-1" },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "chart", G_ACTION_GROUP (self->actions));
  gtk_menu_button_set_create_popup_func (self->x_button, fill_column_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->series_button, fill_column_menu, self, NULL);
}
