/* Shows a card for each device, and follows the list as it changes. */

#include "config.h"

#include "app/devices/devices-window.h"

#include <glib/gi18n.h>

#include "app/devices/advice.h"
#include "app/devices/device-card.h"
#include "app/widgets/helpers.h"

struct _WsDevicesWindow {
  AdwWindow parent_instance;

  GtkLabel *summary, *advice;
  GtkBox *cards;
  GtkExpander *advice_expander;
};

G_DEFINE_FINAL_TYPE (WsDevicesWindow, ws_devices_window, ADW_TYPE_WINDOW)

static const char *
summarise (WsDeviceList *list)
{
  const GPtrArray *devices = ws_device_list_get_devices (list);

  if (!ws_device_list_is_enabled (list))
    return _ ("OpenCL is switched off in the preferences.");
  if (devices == NULL)
    return _ ("Looking for OpenCL devices…");
  if (devices->len == 0)
    return _ ("No OpenCL device was found.");
  return _ ("A device is used only once it has given the right answers in a test.");
}

/* Cards are kept, so that the focus stays where it is. */
static void
show_devices (WsDevicesWindow *self, WsDeviceList *list)
{
  const GPtrArray *devices = ws_device_list_get_devices (list);
  g_autoptr (GPtrArray) all = ws_device_list_copy_all (list);
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->cards));

  for (guint i = 0; i < all->len; i++) {
    if (card == NULL) {
      card = g_object_new (WS_TYPE_DEVICE_CARD, NULL);
      gtk_box_append (self->cards, card);
    }
    ws_device_card_show (WS_DEVICE_CARD (card), list, all->pdata[i]);
    card = gtk_widget_get_next_sibling (card);
  }
  for (GtkWidget *next; card != NULL; card = next) {
    next = gtk_widget_get_next_sibling (card);
    gtk_box_remove (self->cards, card);
  }

  gtk_label_set_text (self->summary, summarise (list));
  if (ws_device_list_is_enabled (list) && devices != NULL && devices->len == 0)
    gtk_expander_set_expanded (self->advice_expander, TRUE);
}

static void
ws_devices_window_class_init (WsDevicesWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/devices/devices-window.ui");
  gtk_widget_class_bind_template_child (widget_class, WsDevicesWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, WsDevicesWindow, advice);
  gtk_widget_class_bind_template_child (widget_class, WsDevicesWindow, cards);
  gtk_widget_class_bind_template_child (widget_class, WsDevicesWindow, advice_expander);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
ws_devices_window_init (WsDevicesWindow *self)
{
  g_autofree char *advice = ws_advise_on_drivers ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_markup (self->advice, advice);
}

void
ws_devices_window_present (GtkWindow *parent, WsDeviceList *list)
{
  WsDevicesWindow *self = g_object_new (WS_TYPE_DEVICES_WINDOW, "transient-for", parent, NULL);

  g_signal_connect_object (list, "changed", G_CALLBACK (show_devices), self, G_CONNECT_SWAPPED);
  show_devices (self, list);
  ws_dialog_present (GTK_WINDOW (self));
}
