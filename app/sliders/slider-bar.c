/* Makes a row for each of the workbook's sliders, and has the action that adds one. */

#include "config.h"

#include "app/sliders/slider-bar.h"

#include "app/actions.h"
#include "app/widgets/fitted-scroller.h"

#define MAX_SIDE_BY_SIDE 4

struct _WsSliderBar {
  AdwBin parent_instance;

  WsShell *shell;
  GtkFlowBox *rows;
};

G_DEFINE_FINAL_TYPE (WsSliderBar, ws_slider_bar, ADW_TYPE_BIN)

static WsSliderRow *
get_row (WsSliderBar *self, int position)
{
  return (WsSliderRow *) gtk_flow_box_get_child_at_index (self->rows, position);
}

static void
update (WsSliderBar *self)
{
  const GArray *sliders = ws_model_get_view (ws_shell_get_model (self->shell))->sliders;
  int n_sliders = (int) sliders->len;

  while (get_row (self, n_sliders) != NULL) {
    GtkWidget *spare = GTK_WIDGET (get_row (self, n_sliders));

    if (gtk_widget_get_focus_child (spare) != NULL)
      ws_shell_focus_grid (self->shell);
    gtk_flow_box_remove (self->rows, spare);
  }
  for (int i = 0; i < n_sliders; i++) {
    if (get_row (self, i) == NULL)
      gtk_flow_box_append (self->rows, GTK_WIDGET (ws_slider_row_new (self->shell)));
    ws_slider_row_show (get_row (self, i), &g_array_index (sliders, WsSlider, i));
  }
  /* So that a few share the whole width. */
  gtk_flow_box_set_max_children_per_line (self->rows, CLAMP (n_sliders, 1, MAX_SIDE_BY_SIDE));
  gtk_widget_set_visible (GTK_WIDGET (self), n_sliders > 0);
}

static void
ws_slider_bar_class_init (WsSliderBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (WS_TYPE_FITTED_SCROLLER);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/sliders/slider-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSliderBar, rows);
}

static void
ws_slider_bar_init (WsSliderBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ws_slider_bar_set_shell (WsSliderBar *self, WsShell *shell)
{
  self->shell = shell;
  g_signal_connect_object (shell, "document-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_group_connect_swapped (shell->model_signals, "edited", G_CALLBACK (update), self);
}

/* On a cell that has one already, this is the keyboard's way to it. */
static void
add_slider (WsSliderBar *self)
{
  WsModel *model = ws_shell_get_model (self->shell);
  WsPlace cursor = ws_shell_get_cursor (self->shell);
  g_autoptr (GError) error = NULL;
  const WsSlider *slider;
  const WsSheetView *view;
  WsSliderRange range;

  if (ws_sheet_view_find_slider (ws_model_get_view (model), cursor) == NULL &&
      !(ws_slider_suggest_range (ws_model_get_sheet (model), cursor, &range, &error) &&
        ws_model_apply (model, ws_command_set_slider (cursor, range), &error)))
    ws_shell_show_toast (self->shell, error->message);

  /* Behind a slow edit, it is not there yet. */
  view = ws_model_get_view (model);
  slider = ws_sheet_view_find_slider (view, cursor);
  if (slider != NULL)
    ws_slider_row_focus_scale (get_row (self, (int) (slider - (WsSlider *) view->sliders->data)));
}

const WsAction ws_slider_actions[] = {
  { "win.add-slider", G_CALLBACK (add_slider), .needs = WS_AFTER_COMMIT, .keys = "<Control>l" },
  { 0 },
};
