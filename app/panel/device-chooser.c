#include "config.h"

#include "app/panel/device-chooser.h"

#include <glib/gi18n.h>

/* Positions in the list. */
enum {
  AUTO,
  HOST,
  FIRST_DEVICE,
};

struct _WsDeviceChooser {
  AdwBin parent_instance;

  GPtrArray *devices;
  guint chosen;
  gboolean awaits_best;

  GtkDropDown *drop_down;
  GtkStringList *names;
};

G_DEFINE_FINAL_TYPE (WsDeviceChooser, ws_device_chooser, ADW_TYPE_BIN)

static WsDevice *
get_device_at (WsDeviceChooser *self, guint position)
{
  return position >= FIRST_DEVICE ? g_ptr_array_index (self->devices, position - FIRST_DEVICE)
                                  : NULL;
}

static gboolean
is_usable (WsDeviceChooser *self, guint position)
{
  return position < FIRST_DEVICE || get_device_at (self, position)->problem == NULL;
}

static const char *
explain (WsDeviceChooser *self, guint position)
{
  WsDevice *device = get_device_at (self, position);

  if (device != NULL)
    return device->problem != NULL ? device->problem : device->platform;
  return position == AUTO ? _ ("Whichever is expected to finish first")
                          : _ ("This computer’s processor, without OpenCL");
}

static void
set_up_choice (WsDeviceChooser *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (int i = 0; i < 2; i++)
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                                 "width-chars", 30, "max-width-chars", 36, NULL));
  gtk_list_item_set_child (item, box);
}

static void
bind_choice (WsDeviceChooser *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  GtkWidget *name = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *detail = gtk_widget_get_next_sibling (name);
  const char *style[] = { "caption", is_usable (self, position) ? "dim-label" : "error", NULL };

  gtk_label_set_text (GTK_LABEL (name), gtk_string_list_get_string (self->names, position));
  gtk_label_set_text (GTK_LABEL (detail), explain (self, position));
  gtk_widget_set_css_classes (detail, style);
  gtk_list_item_set_activatable (item, is_usable (self, position));
  gtk_list_item_set_selectable (item, is_usable (self, position));
}

static void
on_selected (WsDeviceChooser *self)
{
  guint position = gtk_drop_down_get_selected (self->drop_down);

  if (position == self->chosen || position == GTK_INVALID_LIST_POSITION)
    return;
  if (is_usable (self, position)) {
    self->chosen = position;
    self->awaits_best = FALSE;
    g_signal_emit_by_name (self, "changed");
  } else {
    gtk_drop_down_set_selected (self->drop_down, self->chosen);
  }
}

static void
ws_device_chooser_finalize (GObject *object)
{
  g_clear_pointer (&WS_DEVICE_CHOOSER (object)->devices, g_ptr_array_unref);
  G_OBJECT_CLASS (ws_device_chooser_parent_class)->finalize (object);
}

static void
ws_device_chooser_class_init (WsDeviceChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ws_device_chooser_finalize;
  g_signal_new ("changed", WS_TYPE_DEVICE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/panel/device-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, WsDeviceChooser, drop_down);
  gtk_widget_class_bind_template_child (widget_class, WsDeviceChooser, names);
  gtk_widget_class_bind_template_callback (widget_class, set_up_choice);
  gtk_widget_class_bind_template_callback (widget_class, bind_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
ws_device_chooser_init (WsDeviceChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_string_list_append (self->names, _ ("Auto"));
  gtk_string_list_append (self->names, _ ("Host"));
}

void
ws_device_chooser_set_devices (WsDeviceChooser *self, GPtrArray *devices)
{
  self->devices = g_ptr_array_ref (devices);
  for (guint i = 0; i < devices->len; i++)
    gtk_string_list_append (self->names, get_device_at (self, FIRST_DEVICE + i)->name);
  if (self->awaits_best)
    ws_device_chooser_choose_best (self);
  else if (self->chosen == AUTO && ws_devices_get_best (devices) != NULL)
    g_signal_emit_by_name (self, "changed");
}

GPtrArray *
ws_device_chooser_get_devices (WsDeviceChooser *self)
{
  return self->devices;
}

WsMode
ws_device_chooser_get_mode (WsDeviceChooser *self)
{
  if (self->chosen >= FIRST_DEVICE)
    return WS_MODE_DEVICE;
  return self->chosen == AUTO ? WS_MODE_AUTO : WS_MODE_HOST;
}

WsDevice *
ws_device_chooser_get_device (WsDeviceChooser *self)
{
  if (self->chosen >= FIRST_DEVICE)
    return get_device_at (self, self->chosen);
  return self->devices != NULL ? ws_devices_get_best (self->devices) : NULL;
}

void
ws_device_chooser_choose_best (WsDeviceChooser *self)
{
  guint index;

  self->awaits_best = self->devices == NULL;
  if (self->devices != NULL &&
      g_ptr_array_find (self->devices, ws_devices_get_best (self->devices), &index))
    gtk_drop_down_set_selected (self->drop_down, FIRST_DEVICE + index);
}
