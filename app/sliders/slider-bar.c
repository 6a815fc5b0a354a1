#include "config.h"

#include "app/sliders/slider-bar.h"

#define MAX_SIDE_BY_SIDE 4

/* More sliders than fit in this are scrolled. */
#define MAX_HEIGHT 190

struct _WsSliderBar {
  AdwBin parent_instance;

  WsDocument *document;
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

static void
on_go_to (WsSliderBar *self, const WsArea *area)
{
  g_signal_emit_by_name (self, "go-to", area);
}

static void
on_failed (WsSliderBar *self, const GError *error)
{
  g_signal_emit_by_name (self, "failed", error);
}

static void
on_remove (WsSliderBar *self, WsSliderRow *row)
{
  on_go_to (self, NULL);
  ws_document_remove_slider (self->document, ws_slider_row_get_slider (row));
}

static GtkWidget *
create_row (gpointer slider, gpointer user_data)
{
  WsSliderBar *self = user_data;
  WsSliderRow *row = ws_slider_row_new (self->document, slider);

  g_signal_connect_swapped (row, "go-to", G_CALLBACK (on_go_to), self);
  g_signal_connect_swapped (row, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (row, "remove", G_CALLBACK (on_remove), self);
  g_signal_connect_swapped (row, "notify::visible", G_CALLBACK (count_rows), self);
  return GTK_WIDGET (row);
}

static void
forget_document (WsSliderBar *self)
{
  if (self->document == NULL)
    return;
  g_signal_handlers_disconnect_by_data (ws_document_get_sliders (self->document), self);
  gtk_flow_box_bind_model (self->rows, NULL, NULL, NULL, NULL);
  g_clear_object (&self->document);
}

static GtkSizeRequestMode
ws_slider_bar_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window would ask for the height that the rows have at their narrowest. */
static void
ws_slider_bar_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  int wanted;

  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    gtk_widget_measure (GTK_WIDGET (WS_SLIDER_BAR (widget)->rows), orientation, for_size, NULL,
                        &wanted, NULL, NULL);
    *natural = MAX (MIN (wanted, MAX_HEIGHT), *minimum);
  }
}

static void
ws_slider_bar_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, baseline, NULL);
}

static void
ws_slider_bar_dispose (GObject *object)
{
  forget_document (WS_SLIDER_BAR (object));
  G_OBJECT_CLASS (ws_slider_bar_parent_class)->dispose (object);
}

static void
ws_slider_bar_class_init (WsSliderBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_slider_bar_dispose;
  widget_class->get_request_mode = ws_slider_bar_get_request_mode;
  widget_class->measure = ws_slider_bar_measure;
  widget_class->size_allocate = ws_slider_bar_size_allocate;
  g_signal_new ("go-to", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/sliders/slider-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSliderBar, rows);
}

static void
ws_slider_bar_init (WsSliderBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
}

void
ws_slider_bar_set_document (WsSliderBar *self, WsDocument *document)
{
  GListModel *sliders = ws_document_get_sliders (document);

  forget_document (self);
  self->document = g_object_ref (document);
  gtk_flow_box_bind_model (self->rows, sliders, create_row, self, NULL);
  g_signal_connect_swapped (sliders, "items-changed", G_CALLBACK (count_rows), self);
  count_rows (self);
}

WsSliderRow *
ws_slider_bar_find_row (WsSliderBar *self, WsSlider *slider)
{
  WsSliderRow *row;

  for (int i = 0; (row = get_row (self, i)) != NULL && ws_slider_row_get_slider (row) != slider;)
    i++;
  return row;
}
