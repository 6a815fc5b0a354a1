/* The keyboard focus, and what screen readers hear. GTK has no table interface for them, so two
 * invisible cells take turns at having the focus, and each is named after the cursor's cell. */

#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/grid/grid-private.h"

#define MAX_SPOKEN_CHARACTERS 1000

static char *
name_cursor (WsGrid *self)
{
  WsPlace cursor = ws_selection_get_cursor (self->selection);
  WsRow header = self->geometry->frozen_row;
  g_autofree char *address = ws_area_name (ws_place_area (cursor));
  g_autofree char *text = ws_document_get_display_text (self->document, cursor.column, cursor.row);
  g_autofree char *start = ws_text_abridge (text, MAX_SPOKEN_CHARACTERS, G_MAXINT);
  const char *value = text[0] != '\0' ? start : _ ("empty");
  g_autofree char *column = NULL;

  if (ws_model_get_cell (self->model, cursor.column, cursor.row).stale)
    value = _ ("being calculated");
  if (header < 0 || cursor.row <= header ||
      ws_model_get_cell (self->model, cursor.column, header).value == WS_BLANK)
    /* Translators: what a screen reader says of a cell: its address, and what it holds. */
    return g_strdup_printf (_ ("%s: %s"), address, value);

  column = ws_sheet_name_column (ws_model_get_sheet (self->model), cursor.column);
  /* Translators: a cell's address, the name of its column, and what it holds. */
  return g_strdup_printf (_ ("%s, %s: %s"), address, column, value);
}

static char *
name_selection (WsGrid *self)
{
  g_autofree char *cursor = name_cursor (self);
  g_autofree char *range = ws_area_name (ws_selection_get_area (self->selection));

  if (ws_selection_is_single (self->selection))
    return g_steal_pointer (&cursor);
  /* Translators: a range such as B2:C9, and then all about the current cell. */
  return g_strdup_printf (_ ("%s selected. %s"), range, cursor);
}

void
ws_grid_name_focus (WsGrid *self)
{
  WsPlace cursor = ws_selection_get_cursor (self->selection);
  g_autofree char *name = name_selection (self);
  const char *cause = ws_grid_get_cause (self, &self->cursor_cause, cursor);
  g_autofree char *formula = NULL;
  g_autofree char *description = NULL;

  if (ws_model_get_cell (self->model, cursor.column, cursor.row).run != NULL)
    formula = ws_document_get_input_text (self->document, cursor.column, cursor.row);
  description = cause != NULL ? g_strjoin (" ", cause, formula, NULL) : g_strdup (formula);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self->focus_cells[0]), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description != NULL ? description : "", -1);
}

void
ws_grid_announce_cursor (WsGrid *self)
{
  GtkWidget *left = self->focus_cells[0];

  self->focus_cells[0] = self->focus_cells[1];
  self->focus_cells[1] = left;
  ws_grid_name_focus (self);
  if (gtk_widget_is_focus (left))
    gtk_widget_grab_focus (self->focus_cells[0]);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

gboolean
ws_grid_grab_focus (GtkWidget *widget)
{
  WsGrid *self = WS_GRID (widget);

  if (ws_editor_is_editing (self->editor))
    return gtk_text_grab_focus_without_selecting (self->entry);
  return gtk_widget_grab_focus (self->focus_cells[0]);
}

/* To Tab, the whole grid is one stop. */
gboolean
ws_grid_move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (child == NULL)
    return gtk_widget_grab_focus (widget);
  return GTK_IS_POPOVER (child) && gtk_widget_child_focus (child, direction);
}

/* Over the cursor, for magnifiers to follow. */
void
ws_grid_allocate_focus (WsGrid *self)
{
  GdkRectangle bounds =
      ws_grid_get_area_bounds (self, ws_place_area (ws_selection_get_cursor (self->selection)));

  for (guint i = 0; i < G_N_ELEMENTS (self->focus_cells); i++) {
    gtk_widget_measure (self->focus_cells[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                        NULL);
    gtk_widget_size_allocate (self->focus_cells[i], &bounds, -1);
  }
}

void
ws_grid_init_focus (WsGrid *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->focus_cells); i++) {
    self->focus_cells[i] =
        g_object_new (ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_GRID_CELL, "focusable",
                      TRUE, "can-target", FALSE, NULL);
    gtk_widget_set_parent (self->focus_cells[i], GTK_WIDGET (self));
  }
}
