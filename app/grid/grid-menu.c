/* The context menus of cells, columns and rows. */

#include "config.h"

#include "app/grid/grid-private.h"

static GMenuModel *
load_menu (const char *name)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (APP_PATH "/grid/grid-menu.ui");
  g_autofree char *formats_name = g_strconcat (name, "-formats", NULL);
  GObject *menu = gtk_builder_get_object (builder, name);
  GObject *formats = gtk_builder_get_object (builder, formats_name);

  g_menu_prepend_section (G_MENU (menu), NULL,
                          G_MENU_MODEL (gtk_builder_get_object (builder, "clipboard")));
  if (formats != NULL)
    g_menu_append_section (G_MENU (formats), NULL,
                           G_MENU_MODEL (gtk_builder_get_object (builder, "formats")));
  return G_MENU_MODEL (g_object_ref (menu));
}

static gboolean
show_popover (gpointer popover)
{
  if (gtk_widget_get_root (popover) != NULL)
    gtk_popover_popup (popover);
  return G_SOURCE_REMOVE;
}

static void
pop_up (WsGrid *self, const char *name, GdkRectangle target)
{
  g_autoptr (GMenuModel) model = load_menu (name);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (model);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &target);
  g_signal_connect_swapped (self->menu, "closed", G_CALLBACK (gtk_widget_grab_focus), self);

  /* A new menu gets its separators in an idle, and would be seen to grow. */
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, show_popover, g_object_ref (self->menu), g_object_unref);
}

void
ws_grid_show_menu (WsGrid *self)
{
  WsArea area = ws_selection_get_area (self->selection);
  WsPlace cursor = ws_selection_get_cursor (self->selection);
  gboolean columns = ws_area_is_columns (area), rows = ws_area_is_rows (area);

  ws_grid_reveal (self, cursor);
  if (columns && !rows)
    pop_up (self, "columns", ws_grid_get_column_header_bounds (self, cursor.column));
  else
    pop_up (self, rows && !columns ? "rows" : "cells",
            ws_grid_get_area_bounds (self, ws_place_area (cursor)));
}

/* A selection that is under the pointer stays, as the menu is meant for it. */
static void
show_menu_at (GtkGesture *gesture, double x, double y, WsGrid *self)
{
  WsArea area = ws_selection_get_area (self->selection);
  WsPlace place = ws_geometry_get_place (self->geometry, x, y);
  gboolean on_row = x < self->geometry->header_width;
  gboolean on_column = y < self->geometry->header_height;

  if (self->document == NULL ||
      gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self) ||
      !ws_editor_commit (self->editor))
    return;

  if (!ws_area_holds (area, place) || (on_column && !ws_area_is_columns (area)) ||
      (on_row && !ws_area_is_rows (area)))
    ws_grid_select_at (self, x, y);
  if (on_row == on_column)
    pop_up (self, "cells", (GdkRectangle){ (int) x, (int) y, 1, 1 });
  else
    pop_up (self, on_row ? "rows" : "columns", (GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_secondary_press (GtkGesture *gesture, int n_presses, double x, double y, WsGrid *self)
{
  show_menu_at (gesture, x, y, self);
}

void
ws_grid_init_menu (WsGrid *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *hold = gtk_gesture_long_press_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (GTK_GESTURE_SINGLE (hold), TRUE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_secondary_press), self);
  g_signal_connect (hold, "pressed", G_CALLBACK (show_menu_at), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (hold));
}
