/* The widget itself: its properties, and how it follows its document and its selection. */

#include "app/grid/grid-private.h"

#define CONTEXT_ROWS 3

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
  PROP_ZOOM,
};

static gboolean
ws_grid_get_border (GtkScrollable *scrollable, GtkBorder *border)
{
  WsGeometry *geometry = WS_GRID (scrollable)->geometry;

  *border = (GtkBorder){ .left = (gint16) geometry->header_width,
                         .top = (gint16) geometry->header_height };
  return TRUE;
}

static void
scrollable_init (GtkScrollableInterface *interface)
{
  interface->get_border = ws_grid_get_border;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WsGrid, ws_grid, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, scrollable_init))

static void
ws_grid_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (ws_grid_parent_class)->system_setting_changed (widget, setting);
  ws_grid_change_font (WS_GRID (widget));
}

static void
ws_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WsGrid *self = WS_GRID (widget);

  /* Only with a new size, which the scrolled window is allocating too. At other times GTK 4.8 loses
   * the scrollbars' requests for allocation, and all of the grid's after them. */
  if (width != self->geometry->width || height != self->geometry->height) {
    self->geometry->width = width;
    self->geometry->height = height;
    ws_grid_configure_adjustments (self);
  }
  ws_grid_allocate_entry (self);
  ws_grid_allocate_focus (self);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static void
ws_grid_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  WsGrid *self = WS_GRID (object);

  if (id == PROP_ZOOM)
    g_value_set_double (value, self->zoom);
  else if (id < PROP_HSCROLL_POLICY)
    g_value_set_object (value, self->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, (int) self->policies[id - PROP_HSCROLL_POLICY]);
}

static void
ws_grid_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  WsGrid *self = WS_GRID (object);

  if (id == PROP_ZOOM)
    ws_grid_set_zoom (self, g_value_get_double (value));
  else if (id < PROP_HSCROLL_POLICY)
    ws_grid_set_adjustment (self, id - PROP_HADJUSTMENT, g_value_get_object (value));
  else
    self->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum (value);
}

static void
forget_document (WsGrid *self)
{
  if (self->model != NULL)
    g_signal_handlers_disconnect_by_data (self->model, self);
  self->model = NULL;
  ws_cause_clear (&self->hovered_cause);
  ws_cause_clear (&self->cursor_cause);
  g_clear_pointer (&self->workbook, ws_workbook_unref);
  g_clear_object (&self->document);
}

static void
ws_grid_dispose (GObject *object)
{
  WsGrid *self = WS_GRID (object);

  forget_document (self);
  ws_grid_set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  ws_grid_set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  g_clear_handle_id (&self->announce_rows_source, g_source_remove);
  g_clear_pointer (&self->assistant, gtk_widget_unparent);
  if (self->menu != NULL)
    g_signal_handlers_disconnect_by_data (self->menu, self);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  if (self->entry != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->entry)));
  for (guint i = 0; i < G_N_ELEMENTS (self->focus_cells); i++)
    g_clear_pointer (&self->focus_cells[i], gtk_widget_unparent);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (ws_grid_parent_class)->dispose (object);
}

static void
ws_grid_finalize (GObject *object)
{
  WsGrid *self = WS_GRID (object);

  ws_labels_free (self->labels);
  g_object_unref (self->entry_style);
  ws_row_mask_unref (self->geometry->hidden);
  g_free (self->geometry);
  G_OBJECT_CLASS (ws_grid_parent_class)->finalize (object);
}

static void
ws_grid_class_init (WsGridClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = ws_grid_get_property;
  object_class->set_property = ws_grid_set_property;
  object_class->dispose = ws_grid_dispose;
  object_class->finalize = ws_grid_finalize;
  widget_class->size_allocate = ws_grid_size_allocate;
  widget_class->snapshot = ws_grid_snapshot;
  widget_class->grab_focus = ws_grid_grab_focus;
  widget_class->focus = ws_grid_move_focus;
  widget_class->query_tooltip = ws_grid_query_tooltip;
  widget_class->system_setting_changed = ws_grid_system_setting_changed;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_object_class_install_property (
      object_class, PROP_ZOOM,
      g_param_spec_double ("zoom", NULL, NULL, WS_MIN_ZOOM, WS_MAX_ZOOM, 1,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));

  gtk_widget_class_set_css_name (widget_class, "sheetgrid");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
ws_grid_init (WsGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->geometry = g_new0 (WsGeometry, 1);
  self->geometry->frozen_row = -1;
  self->hover = WS_NO_HOVER;

  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_direction (widget, GTK_TEXT_DIR_LTR);
  gtk_widget_add_css_class (widget, "view");
  ws_grid_init_focus (self);
  ws_grid_init_keys (self);
  ws_grid_init_pointer (self);
  ws_grid_init_menu (self);
  ws_grid_init_zoom (self);
}

/* A lone cursor always shows. Whoever selects a range knows which end of it to show. */
static void
on_selection_changed (WsGrid *self)
{
  if (self->document == NULL)
    return;
  ws_grid_announce_cursor (self);
  if (self->drag.kind == WS_DRAG_NONE && ws_selection_is_single (self->selection))
    ws_grid_reveal (self, ws_selection_get_cursor (self->selection));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ws_grid_set_editor (WsGrid *self, WsEditor *editor)
{
  self->editor = g_object_ref (editor);
  self->selection = ws_editor_get_selection (editor);
  g_signal_connect_object (self->selection, "changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  ws_grid_init_entry (self);
  gtk_style_context_add_provider (gtk_widget_get_style_context (GTK_WIDGET (self->entry)),
                                  GTK_STYLE_PROVIDER (self->entry_style),
                                  GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
on_cells_changed (WsGrid *self)
{
  ws_grid_widen_for_numbers (self);
  ws_grid_geometry_changed (self);
  ws_grid_name_focus (self);
}

/* Undo and redo show what they did: the cursor goes to the nearest of the cells that changed. */
static void
follow_change (WsGrid *self, WsArea change)
{
  WsPlace cursor = ws_selection_get_cursor (self->selection);

  if (ws_editor_is_editing (self->editor) ||
      ws_row_mask_count (self->geometry->hidden, change.rows) == ws_rows_count (change.rows))
    return;
  if (ws_area_holds (change, cursor))
    return;
  cursor.column = CLAMP (cursor.column, change.first_column, change.end_column - 1);
  if (cursor.row < change.rows.first)
    cursor.row = change.rows.first;
  else if (cursor.row >= change.rows.end)
    cursor.row = ws_visible_row_until (self->geometry->hidden, change.rows.end - 1);
  ws_selection_move (self->selection, cursor);
}

static void
on_edited (WsGrid *self, GVariant *command)
{
  g_autoptr (WsWorkbook) before = self->workbook;

  self->workbook = ws_workbook_ref (ws_model_get_workbook (self->model));
  ws_grid_update_rows (self);
  ws_grid_follow_columns (self, before);
  if (command == NULL)
    follow_change (self, ws_change_find (ws_workbook_get_sheet (before, WS_MAIN_SHEET),
                                         ws_model_get_sheet (self->model)));
  on_cells_changed (self);
}

void
ws_grid_set_document (WsGrid *self, WsDocument *document)
{
  forget_document (self);
  self->document = g_object_ref (document);
  self->model = ws_document_get_model (document);
  self->workbook = ws_workbook_ref (ws_model_get_workbook (self->model));
  g_signal_connect_swapped (self->model, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->model, "refreshed", G_CALLBACK (on_cells_changed), self);
  g_signal_connect_swapped (self->model, "phase-changed", G_CALLBACK (gtk_widget_queue_draw), self);

  ws_grid_load_font (self);
  ws_grid_update_rows (self);
  ws_grid_size_columns (self, NULL);
  ws_grid_geometry_changed (self);
  ws_grid_name_focus (self);
}

void
ws_grid_set_matches (WsGrid *self, const WsMatches *matches)
{
  self->matches = matches;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ws_grid_go_to (WsGrid *self, WsArea area)
{
  if (ws_editor_commit (self->editor)) {
    WsRows visible = ws_geometry_get_visible (self->geometry).rows;

    /* A far row comes near the top, where what follows it shows too. */
    if (area.rows.first < visible.first || area.rows.first >= visible.end)
      self->geometry->scroll_y = MAX (ws_geometry_get_offset (self->geometry, area.rows.first) -
                                          CONTEXT_ROWS * self->geometry->row_height,
                                      0);
    ws_selection_set_area (self->selection, area);
    ws_grid_reveal (self, ws_selection_get_cursor (self->selection));
  }
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

GdkRectangle
ws_grid_get_area_bounds (WsGrid *self, WsArea area)
{
  graphene_rect_t bounds = ws_geometry_get_bounds (self->geometry, area);

  return (GdkRectangle){ (int) bounds.origin.x, (int) bounds.origin.y, (int) bounds.size.width,
                         (int) bounds.size.height };
}

GdkRectangle
ws_grid_get_column_header_bounds (WsGrid *self, int column)
{
  const WsGeometry *geometry = self->geometry;
  GdkRectangle whole = ws_grid_get_area_bounds (self, ws_place_area ((WsPlace){ column, 0 }));
  int left = CLAMP (whole.x, geometry->header_width, geometry->width - 1);
  int right = CLAMP (whole.x + whole.width, left + 1, geometry->width);

  return (GdkRectangle){ left, 0, right - left, geometry->header_height };
}
