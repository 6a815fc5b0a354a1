/* Makes a row for each of the document's sliders, and has the action that adds one. */

#include "config.h"

#include "app/sliders/slider-bar.h"

#include "app/actions.h"
#include "app/widgets/fitted-scroller.h"

#define MAX_SIDE_BY_SIDE 4

struct _WsSliderBar {
  AdwBin parent_instance;

  WsShell *shell;
  GListModel *sliders;
  GtkFlowBox *rows;
};

G_DEFINE_FINAL_TYPE (WsSliderBar, ws_slider_bar, ADW_TYPE_BIN)

static WsSliderRow *
get_row (WsSliderBar *self, int position)
{
  return (WsSliderRow *) gtk_flow_box_get_child_at_index (self->rows, position);
}

static void
count_rows (WsSliderBar *self)
{
  guint n_shown = 0;

  for (int i = 0; get_row (self, i) != NULL; i++)
    n_shown += gtk_widget_get_visible (GTK_WIDGET (get_row (self, i)));
  /* So that a few share the whole width. */
  gtk_flow_box_set_max_children_per_line (self->rows, CLAMP (n_shown, 1, MAX_SIDE_BY_SIDE));
  gtk_widget_set_visible (GTK_WIDGET (self), n_shown > 0);
}

static GtkWidget *
create_row (gpointer slider, gpointer user_data)
{
  WsSliderBar *self = user_data;
  WsSliderRow *row = ws_slider_row_new (self->shell, slider);

  g_signal_connect_swapped (row, "notify::visible", G_CALLBACK (count_rows), self);
  return GTK_WIDGET (row);
}

static void
forget_sliders (WsSliderBar *self)
{
  if (self->sliders == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->sliders, self);
  gtk_flow_box_bind_model (self->rows, NULL, NULL, NULL, NULL);
  g_clear_object (&self->sliders);
}

static void
ws_slider_bar_dispose (GObject *object)
{
  forget_sliders (WS_SLIDER_BAR (object));
  G_OBJECT_CLASS (ws_slider_bar_parent_class)->dispose (object);
}

static void
ws_slider_bar_class_init (WsSliderBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_slider_bar_dispose;
  g_type_ensure (WS_TYPE_FITTED_SCROLLER);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/sliders/slider-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSliderBar, rows);
}

static void
ws_slider_bar_init (WsSliderBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
on_document_changed (WsSliderBar *self)
{
  forget_sliders (self);
  self->sliders = g_object_ref (ws_document_get_sliders (self->shell->document));
  gtk_flow_box_bind_model (self->rows, self->sliders, create_row, self, NULL);
  g_signal_connect_swapped (self->sliders, "items-changed", G_CALLBACK (count_rows), self);
  count_rows (self);
}

void
ws_slider_bar_set_shell (WsSliderBar *self, WsShell *shell)
{
  self->shell = shell;
  g_signal_connect_object (shell, "document-changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
}

WsSliderRow *
ws_slider_bar_find_row (WsSliderBar *self, WsSlider *slider)
{
  WsSliderRow *row;

  for (int i = 0; (row = get_row (self, i)) != NULL && ws_slider_row_get_slider (row) != slider;)
    i++;
  return row;
}

/* On a cell that has one already, this is the keyboard's way to it. */
static void
add_slider (WsSliderBar *self)
{
  g_autoptr (GError) error = NULL;
  WsPlace cursor = ws_shell_get_cursor (self->shell);
  WsSlider *slider =
      ws_document_add_slider (self->shell->document, cursor.column, cursor.row, &error);

  if (slider != NULL)
    ws_slider_row_focus_scale (ws_slider_bar_find_row (self, slider));
  else
    ws_shell_show_toast (self->shell, error->message);
}

const WsAction ws_slider_actions[] = {
  { "win.add-slider", G_CALLBACK (add_slider), .needs = WS_AFTER_COMMIT, .keys = "<Control>l" },
  { 0 },
};
