/* Two pages of text. It opens on the log if the device failed. */

#include "config.h"

#include "app/panel/source-window.h"

#include <glib/gi18n.h>

#include "app/widgets/helpers.h"

struct _WsSourceWindow {
  AdwWindow parent_instance;

  GtkStack *pages;
  GtkTextBuffer *source, *log;
};

G_DEFINE_FINAL_TYPE (WsSourceWindow, ws_source_window, ADW_TYPE_WINDOW)

static void
ws_source_window_class_init (WsSourceWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/panel/source-window.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSourceWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, WsSourceWindow, source);
  gtk_widget_class_bind_template_child (widget_class, WsSourceWindow, log);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
ws_source_window_init (WsSourceWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ws_source_window_present (GtkWindow *parent, const char *title, const WsRunReport *run)
{
  WsSourceWindow *self =
      g_object_new (WS_TYPE_SOURCE_WINDOW, "transient-for", parent, "title", title, NULL);
  const char *log = run->listing->log;

  gtk_text_buffer_set_text (self->source, run->listing->source, -1);
  gtk_text_buffer_set_text (self->log, *log != '\0' ? log : _ ("The compiler said nothing."), -1);
  if (run->placement == WS_HOST_DEVICE_FAILED)
    gtk_stack_set_visible_child_name (self->pages, "log");
  ws_dialog_present (GTK_WINDOW (self));
}
