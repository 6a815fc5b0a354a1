/* The same card also serves a platform that gave no device. */

#include "config.h"

#include "app/devices/device-card.h"

#include <glib/gi18n.h>

#include "app/widgets/helpers.h"

struct _WsDeviceCard {
  GtkBox parent_instance;

  WsDeviceList *list;
  WsDevice *device;

  GtkLabel *name, *state;
  GtkWidget *spinner, *test_again;
  GtkGrid *facts, *platform_facts;
};

G_DEFINE_FINAL_TYPE (WsDeviceCard, ws_device_card, GTK_TYPE_BOX)

static void
on_test_again_clicked (WsDeviceCard *self)
{
  ws_device_list_test_again (self->list, self->device);
}

static void
ws_device_card_class_init (WsDeviceCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/devices/device-card.ui");
  gtk_widget_class_bind_template_child (widget_class, WsDeviceCard, name);
  gtk_widget_class_bind_template_child (widget_class, WsDeviceCard, state);
  gtk_widget_class_bind_template_child (widget_class, WsDeviceCard, spinner);
  gtk_widget_class_bind_template_child (widget_class, WsDeviceCard, test_again);
  gtk_widget_class_bind_template_child (widget_class, WsDeviceCard, facts);
  gtk_widget_class_bind_template_child (widget_class, WsDeviceCard, platform_facts);
  gtk_widget_class_bind_template_callback (widget_class, on_test_again_clicked);
}

static void
ws_device_card_init (WsDeviceCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_facts (GtkGrid *facts, const WsDevice *device)
{
  g_autofree char *memory = g_format_size (device->memory);
  g_autofree char *units = ws_figure_print_count (device->compute_units);
  const WsFact all[] = {
    { _ ("Platform"), device->platform },
    { _ ("Vendor"), device->vendor },
    { _ ("Driver"), device->driver },
    { _ ("Memory"), memory },
    { _ ("Compute units"), units },
    { _ ("Double precision"), device->has_doubles ? _ ("Yes") : _ ("No") },
  };

  ws_facts_show (facts, all, G_N_ELEMENTS (all));
  gtk_widget_set_visible (GTK_WIDGET (facts), device->id != NULL);
}

static void
show_platform_facts (GtkGrid *facts, const WsDevice *platform)
{
  const WsFact all[] = { { _ ("Vendor"), platform->vendor }, { _ ("Version"), platform->version } };

  ws_facts_show (facts, all, G_N_ELEMENTS (all));
  gtk_widget_set_visible (GTK_WIDGET (facts), platform->is_platform);
}

void
ws_device_card_show (WsDeviceCard *self, WsDeviceList *list, WsDevice *device)
{
  g_autofree char *state = ws_device_list_describe_state (list, device);
  gboolean is_testing = ws_device_list_is_testing (list, device);
  g_autofree char *platform_title = g_strdup_printf (_ ("Platform “%s”"), device->name);
  const char *style = device->is_platform              ? "warning"
                      : device->single_problem != NULL ? "error"
                      : device->problem != NULL        ? "warning"
                                                       : "success";

  self->list = list;
  self->device = device;
  gtk_label_set_text (self->name, device->is_platform ? platform_title : device->name);
  gtk_label_set_text (self->state, state);
  gtk_widget_set_css_classes (GTK_WIDGET (self->state),
                              (const char *[]){ is_testing ? "dim-label" : style, NULL });
  gtk_widget_set_visible (self->spinner, is_testing);
  gtk_widget_set_sensitive (self->test_again, !ws_device_list_is_busy (list));
  gtk_widget_set_visible (self->test_again, !device->is_platform);
  show_facts (self->facts, device);
  show_platform_facts (self->platform_facts, device);
}
