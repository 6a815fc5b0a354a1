#include "config.h"

#include "app/bars/precision-banner.h"

struct _WsPrecisionBanner {
  GtkBox parent_instance;

  WsModel *model;
  GtkWidget *button;
};

G_DEFINE_FINAL_TYPE (WsPrecisionBanner, ws_precision_banner, GTK_TYPE_BOX)

/* Approximate results outlast the mode until a recalculation replaces them. */
static void
update (WsPrecisionBanner *self)
{
  const WsReport *report = ws_model_get_last_report (self->model);
  gboolean is_single = ws_model_get_precision (self->model) == WS_PRECISION_SINGLE;

  gtk_widget_set_visible (GTK_WIDGET (self), is_single || (report != NULL && report->approximate));
  gtk_widget_set_sensitive (self->button, is_single);
}

static void
on_clicked (WsPrecisionBanner *self)
{
  ws_model_set_precision (self->model, WS_PRECISION_DOUBLE);
}

static void
forget_model (WsPrecisionBanner *self)
{
  if (self->model != NULL)
    g_signal_handlers_disconnect_by_data (self->model, self);
  g_clear_object (&self->model);
}

static void
ws_precision_banner_dispose (GObject *object)
{
  forget_model (WS_PRECISION_BANNER (object));
  G_OBJECT_CLASS (ws_precision_banner_parent_class)->dispose (object);
}

static void
ws_precision_banner_class_init (WsPrecisionBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_precision_banner_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/bars/precision-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, WsPrecisionBanner, button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
ws_precision_banner_init (WsPrecisionBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ws_precision_banner_set_model (WsPrecisionBanner *self, WsModel *model)
{
  forget_model (self);
  self->model = g_object_ref (model);
  g_signal_connect_swapped (model, "phase-changed", G_CALLBACK (update), self);
  update (self);
}
