#include "config.h"

#include "app/chart/chart-pane.h"

#include <glib/gi18n.h>

/* The menus list this many columns, around the chart's first. */
#define MENU_COLUMNS 60
#define MENU_CHARACTERS 40

struct _WsChartPane {
  GtkBox parent_instance;

  WsDocument *document;
  WsChartTracker *tracker;
  GSimpleActionGroup *actions;

  GtkMenuButton *kind_button, *x_button, *series_button;
  GtkLabel *x_label;
  WsChartView *view;
};

G_DEFINE_FINAL_TYPE (WsChartPane, ws_chart_pane, GTK_TYPE_BOX)

static WsChartSpec *
get_spec (WsChartPane *self)
{
  return ws_chart_tracker_get_spec (self->tracker);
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
  const WsChartSpec *spec = get_spec (self);

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  set_state (self, "kind", g_variant_new_string (ws_chart_kind_get_name (spec->kind)));
  if (g_strcmp0 (gtk_menu_button_get_label (self->kind_button), kinds[spec->kind]) != 0)
    gtk_menu_button_set_label (self->kind_button, kinds[spec->kind]);
  gtk_widget_set_visible (GTK_WIDGET (self->x_button), spec->kind != WS_CHART_HISTOGRAM);
  ws_chart_view_show (self->view, spec, ws_document_get_header_row (self->document));
}

static char *
name_column (WsChartPane *self, int column)
{
  g_autofree char *name =
      column >= 0 ? ws_document_name_column (self->document, column) : g_strdup (_ ("Row Number"));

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
  if (!g_str_equal (gtk_label_get_text (self->x_label), label))
    gtk_label_set_text (self->x_label, label);
}

static void
choose_kind (GSimpleAction *action, GVariant *name, gpointer self)
{
  ws_chart_kind_parse (g_variant_get_string (name, NULL), &get_spec (self)->kind);
  update (self);
}

static void
choose_x (GSimpleAction *action, GVariant *column, gpointer self)
{
  get_spec (self)->x_column = g_variant_get_int32 (column);
  update (self);
}

/* The X axis stays as it is, though another column may now be the first. */
static void
toggle_series (GSimpleAction *action, GVariant *parameter, WsChartPane *self)
{
  get_spec (self)->x_column = ws_chart_view_get_x_column (self->view);
  ws_chart_spec_toggle_column (get_spec (self),
                               GPOINTER_TO_INT (g_object_get_data (G_OBJECT (action), "column")));
  update (self);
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
  const WsResults *results = ws_model_get_results (ws_document_get_model (self->document));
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
forget_document (WsChartPane *self)
{
  if (self->document == NULL)
    return;
  g_signal_handlers_disconnect_by_data (ws_document_get_model (self->document), self);
  g_clear_pointer (&self->tracker, ws_chart_tracker_free);
  g_clear_object (&self->document);
}

void
ws_chart_pane_set_document (WsChartPane *self, WsDocument *document)
{
  WsModel *model = ws_document_get_model (document);
  WsChartTracker *tracker = ws_chart_tracker_new (model);
  GFile *file = ws_document_get_file (document);
  GFile *old_file = self->document != NULL ? ws_document_get_file (self->document) : NULL;

  if (file != NULL && old_file != NULL && g_file_equal (file, old_file))
    *ws_chart_tracker_get_spec (tracker) = *get_spec (self);
  else
    gtk_widget_hide (GTK_WIDGET (self));

  forget_document (self);
  self->document = g_object_ref (document);
  self->tracker = tracker;
  g_signal_connect_swapped (model, "edited", G_CALLBACK (update), self);
  ws_chart_view_set_model (self->view, model);
  update (self);
}

void
ws_chart_pane_open (WsChartPane *self, const WsChartSpec *spec)
{
  /* The last chart is not to be seen while this one is drawn. */
  ws_chart_view_set_model (self->view, ws_document_get_model (self->document));
  *get_spec (self) = *spec;
  gtk_widget_show (GTK_WIDGET (self));
  update (self);
}

WsChartView *
ws_chart_pane_get_view (WsChartPane *self)
{
  return self->view;
}

static void
ws_chart_pane_dispose (GObject *object)
{
  forget_document (WS_CHART_PANE (object));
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
