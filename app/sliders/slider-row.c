/* The scale only asks the model to set the cell, and shows what the cell then holds. */

#include "config.h"

#include "app/sliders/slider-row.h"

#include <glib/gi18n.h>

#include "app/widgets/helpers.h"

#define STEPS_A_PAGE 10

struct _WsSliderRow {
  GtkFlowBoxChild parent_instance;

  WsShell *shell;
  WsSlider slider;

  GtkLabel *name, *address, *value;
  GtkRange *scale;
  GtkPopover *range_popover;
  GtkEditable *low, *high, *step;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (WsSliderRow, ws_slider_row, GTK_TYPE_FLOW_BOX_CHILD)

static const WsSheet *
get_sheet (WsSliderRow *self)
{
  return ws_shell_get_sheet (self->shell);
}

static void
show_name (WsSliderRow *self)
{
  g_autofree char *label = ws_slider_dup_label (&self->slider, get_sheet (self));
  g_autofree char *address = ws_area_name (ws_place_area (self->slider.cell));
  const char *name = label != NULL ? label : address;

  /* A label that is set is laid out again, even with the same text. */
  if (g_str_equal (name, gtk_label_get_text (self->name)) &&
      g_str_equal (address, gtk_label_get_text (self->address)))
    return;
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->address, address);
  gtk_widget_set_visible (GTK_WIDGET (self->address), label != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
}

void
ws_slider_row_show (WsSliderRow *self, const WsSlider *slider)
{
  WsSliderRange range = ws_slider_get_range (slider);
  double value;
  gboolean has_value = ws_slider_get_value (slider, get_sheet (self), &value);
  g_autofree char *text = has_value
                              ? ws_document_get_display_text (self->shell->document,
                                                              slider->cell.column, slider->cell.row)
                              : g_strdup (_ ("No number"));

  self->slider = *slider;
  show_name (self);
  gtk_label_set_text (self->value, text);
  gtk_widget_set_sensitive (GTK_WIDGET (self->scale), has_value);
  gtk_adjustment_configure (gtk_range_get_adjustment (self->scale), value, range.low, range.high,
                            range.step, range.step * STEPS_A_PAGE, 0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  text, -1);
}

static void
drag_to (WsSliderRow *self, double value)
{
  g_autoptr (GError) error = NULL;

  if (!ws_model_drag_slider (ws_shell_get_model (self->shell), self->slider.cell, value, &error))
    ws_shell_show_toast (self->shell, error->message);
}

/* The knob moves only when the cell has. */
static gboolean
on_change_value (WsSliderRow *self, GtkScrollType scroll, double value)
{
  drag_to (self, value);
  return TRUE;
}

/* A screen reader sets the adjustment itself. */
static void
on_value_changed (WsSliderRow *self)
{
  WsSliderRange range = ws_slider_get_range (&self->slider);
  double value, shown = gtk_range_get_value (self->scale);

  if (ws_slider_get_value (&self->slider, get_sheet (self), &value) &&
      shown != CLAMP (value, range.low, range.high))
    drag_to (self, shown);
}

/* The scale tells of no beginning or end. A key that is held down counts as one drag. */
static gboolean
on_event (WsSliderRow *self, GdkEvent *event)
{
  switch ((int) gdk_event_get_event_type (event)) {
  case GDK_BUTTON_PRESS:
  case GDK_BUTTON_RELEASE:
  case GDK_TOUCH_BEGIN:
  case GDK_TOUCH_END:
  case GDK_KEY_RELEASE:
    ws_model_release_slider (ws_shell_get_model (self->shell));
    return GDK_EVENT_PROPAGATE;
  default:
    return GDK_EVENT_PROPAGATE;
  }
}

static void
on_name_clicked (WsSliderRow *self)
{
  ws_grid_go_to (self->shell->grid, ws_place_area (self->slider.cell));
}

static void
on_remove_clicked (WsSliderRow *self)
{
  ws_shell_focus_grid (self->shell);
  ws_model_apply (ws_shell_get_model (self->shell), ws_command_remove_slider (self->slider.cell),
                  NULL);
}

static void
show_number (WsSliderRow *self, GtkEditable *entry, double number)
{
  g_autofree char *text =
      ws_slider_print (&self->slider, get_sheet (self), number, entry == self->step);

  gtk_editable_set_text (entry, text);
}

static void
on_range_shown (WsSliderRow *self)
{
  WsSliderRange range = ws_slider_get_range (&self->slider);

  show_number (self, self->low, range.low);
  show_number (self, self->high, range.high);
  show_number (self, self->step, range.step);
  gtk_editable_select_region (self->low, 0, -1);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), FALSE);
}

static gboolean
read_number (WsSliderRow *self, GtkEditable *entry, double *number, GError **error)
{
  return ws_slider_parse (&self->slider, get_sheet (self), gtk_editable_get_text (entry), number,
                          error);
}

static void
on_range_entered (WsSliderRow *self)
{
  g_autoptr (GError) error = NULL;
  WsSliderRange range = { 0 };

  if (read_number (self, self->low, &range.low, &error) &&
      read_number (self, self->high, &range.high, &error) &&
      (gtk_editable_get_text (self->step)[0] == '\0' ||
       read_number (self, self->step, &range.step, &error)) &&
      ws_model_apply (ws_shell_get_model (self->shell),
                      ws_command_set_slider (self->slider.cell, range), &error)) {
    gtk_popover_popdown (self->range_popover);
  } else {
    ws_label_show (self->problem, error->message);
  }
}

static gboolean
leave (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  ws_shell_focus_grid (WS_SLIDER_ROW (widget)->shell);
  return TRUE;
}

static void
ws_slider_row_class_init (WsSliderRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, leave, NULL);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/sliders/slider-row.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, name);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, address);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, value);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, scale);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, range_popover);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, low);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, high);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, step);
  gtk_widget_class_bind_template_child (widget_class, WsSliderRow, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_change_value);
  gtk_widget_class_bind_template_callback (widget_class, on_value_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_event);
  gtk_widget_class_bind_template_callback (widget_class, on_name_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_range_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_range_entered);
}

static void
ws_slider_row_init (WsSliderRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

WsSliderRow *
ws_slider_row_new (WsShell *shell)
{
  WsSliderRow *self = g_object_new (WS_TYPE_SLIDER_ROW, NULL);

  self->shell = shell;
  return self;
}

void
ws_slider_row_focus_scale (WsSliderRow *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->scale));
}
