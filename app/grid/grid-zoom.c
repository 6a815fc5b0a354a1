/* The size of the grid's text, which all its other sizes follow; and the actions on those sizes. */

#include <math.h>

#include "app/actions.h"
#include "app/grid/grid-private.h"

#define ROW_PADDING 4

/* Zoom goes by tenths, so that a pinch lays the sheet out only now and then. */
#define STEPS_IN_ONE 10
#define TOUCHPAD_PIXELS_A_STEP 30

void
ws_grid_load_font (WsGrid *self)
{
  g_autofree char *css = g_strdup_printf ("text { font-size: %ld%%; }", lround (100 * self->zoom));

  g_clear_pointer (&self->labels, ws_labels_free);
  self->labels = ws_labels_new (GTK_WIDGET (self), self->zoom);
  self->geometry->row_height =
      ws_labels_get_line_height (self->labels) + 2 * (int) lround (ROW_PADDING * self->zoom);
  self->geometry->header_height = self->geometry->row_height;
  gtk_css_provider_load_from_data (self->entry_style, css, -1);
}

/* The same cell stays at the top left. */
void
ws_grid_change_font (WsGrid *self)
{
  WsGeometry *geometry = self->geometry;
  WsArea visible = ws_geometry_get_visible (geometry);

  ws_grid_load_font (self);
  if (self->document == NULL)
    return;
  ws_grid_size_columns (self, NULL);
  geometry->scroll_x = geometry->edges[visible.first_column];
  geometry->scroll_y = ws_geometry_get_offset (geometry, visible.rows.first);
  ws_grid_widen_for_numbers (self);
  ws_grid_geometry_changed (self);
}

void
ws_grid_set_zoom (WsGrid *self, double zoom)
{
  zoom = round (CLAMP (zoom, WS_MIN_ZOOM, WS_MAX_ZOOM) * STEPS_IN_ONE) / STEPS_IN_ONE;
  if (zoom == self->zoom)
    return;
  self->zoom = zoom;
  ws_grid_change_font (self);
  g_object_notify (G_OBJECT (self), "zoom");
}

static void
step_zoom (WsGrid *self, int n_steps)
{
  ws_grid_set_zoom (self, self->zoom + (double) n_steps / STEPS_IN_ONE);
}

static void
reset_zoom (WsGrid *self)
{
  ws_grid_set_zoom (self, 1);
}

static gboolean
on_scroll (GtkEventControllerScroll *scroll, double dx, double dy, WsGrid *self)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  double n_steps;

  if (!(state & GDK_CONTROL_MASK))
    return FALSE;
  self->zoom_scrolled =
      modf (self->zoom_scrolled - (is_wheel ? dy : dy / TOUCHPAD_PIXELS_A_STEP), &n_steps);
  step_zoom (self, (int) n_steps);
  return TRUE;
}

static void
on_pinch_begin (GtkGesture *gesture, GdkEventSequence *sequence, WsGrid *self)
{
  self->zoom_before_pinch = self->zoom;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (WsGrid *self, double scale)
{
  ws_grid_set_zoom (self, self->zoom_before_pinch * scale);
}

void
ws_grid_init_zoom (WsGrid *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  self->zoom = 1;
  self->entry_style = gtk_css_provider_new ();
  ws_grid_load_font (self);

  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}

const WsAction ws_grid_actions[] = {
  { "win.zoom-in", G_CALLBACK (step_zoom), .needs = WS_WITH_SHEET,
    .keys = "<Control>plus|<Control>equal|<Control>KP_Add", .option = 1 },
  { "win.zoom-out", G_CALLBACK (step_zoom), .needs = WS_WITH_SHEET,
    .keys = "<Control>minus|<Control>KP_Subtract", .option = -1 },
  { "win.zoom-reset", G_CALLBACK (reset_zoom), .needs = WS_WITH_SHEET,
    .keys = "<Control>0|<Control>KP_0" },
  { "win.fit-columns", G_CALLBACK (ws_grid_fit_selected_columns), .needs = WS_WITH_SHEET },
  { 0 },
};
