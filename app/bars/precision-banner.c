/* The banner follows the model's precision, and its button goes back to doubles. */

#include "config.h"

#include "app/bars/precision-banner.h"

struct _WsPrecisionBanner {
  GtkBox parent_instance;

  WsShell *shell;
  GtkWidget *button;
};

G_DEFINE_FINAL_TYPE (WsPrecisionBanner, ws_precision_banner, GTK_TYPE_BOX)

/* Approximate results outlast the mode until a recalculation replaces them. */
static void
update (WsPrecisionBanner *self)
{
  const WsReport *report = ws_model_get_last_report (ws_shell_get_model (self->shell));
  gboolean is_single =
      ws_model_get_precision (ws_shell_get_model (self->shell)) == WS_PRECISION_SINGLE;

  gtk_widget_set_visible (GTK_WIDGET (self), is_single || (report != NULL && report->approximate));
  gtk_widget_set_sensitive (self->button, is_single);
}

static void
on_clicked (WsPrecisionBanner *self)
{
  ws_model_set_precision (ws_shell_get_model (self->shell), WS_PRECISION_DOUBLE);
}

static void
ws_precision_banner_class_init (WsPrecisionBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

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
ws_precision_banner_set_shell (WsPrecisionBanner *self, WsShell *shell)
{
  self->shell = shell;
  g_signal_connect_object (shell, "document-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_group_connect_swapped (shell->model_signals, "phase-changed", G_CALLBACK (update), self);
}
