/* Reading what is on screen. */

#include "app/grid/grid-private.h"
#include "tests/app/driver.h"

typedef struct {
  GType type;
  const char *name; /* of the class, or the id in a .ui file */
  const char *text; /* of a label */
  gboolean whole;
  gboolean print; /* every label, and match none */
} Query;

static gboolean
matches (GtkWidget *widget, const Query *query)
{
  const char *text;

  if (!G_TYPE_CHECK_INSTANCE_TYPE (widget, query->type))
    return FALSE;
  if (query->name != NULL)
    return g_str_equal (G_OBJECT_TYPE_NAME (widget), query->name) ||
           g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), query->name) == 0;
  if (query->print)
    g_printerr ("On screen: %s\n", gtk_label_get_text (GTK_LABEL (widget)));
  if (query->text == NULL)
    return !query->print;
  text = gtk_label_get_text (GTK_LABEL (widget));
  return query->whole ? g_str_equal (text, query->text) : strstr (text, query->text) != NULL;
}

/* The last match, so that an open menu comes before the button that has the same words. */
static GtkWidget *
search (GtkWidget *top, const Query *query)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  GtkWidget *found = NULL;

  g_ptr_array_add (widgets, top);
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = g_ptr_array_index (widgets, i);

    if (!gtk_widget_get_mapped (widget))
      continue;
    if (matches (widget, query))
      found = widget;
    for (GtkWidget *child = gtk_widget_get_last_child (widget); child != NULL;
         child = gtk_widget_get_prev_sibling (child))
      g_ptr_array_add (widgets, child);
  }
  return found;
}

/* The newest window first. */
static GtkWidget *
search_everywhere (const Query *query)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *found = NULL;

  for (guint i = g_list_model_get_n_items (windows); found == NULL && i > 0; i--) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i - 1);

    found = search (window, query);
  }
  return found;
}

gboolean
is_shown (const char *text)
{
  return search_everywhere (&(Query){ .type = GTK_TYPE_LABEL, .text = text }) != NULL;
}

gboolean
is_shown_in (gpointer widget, const char *text)
{
  return search (widget, &(Query){ .type = GTK_TYPE_LABEL, .text = text }) != NULL;
}

gpointer
find_widget (gpointer widget, GType type)
{
  return search (widget, &(Query){ .type = type });
}

void
print_labels (void)
{
  search_everywhere (&(Query){ .type = GTK_TYPE_LABEL, .print = TRUE });
}

void
click_label (const char *text)
{
  Query query = { .type = GTK_TYPE_LABEL, .text = text, .whole = TRUE };
  gint64 started = g_get_monotonic_time ();
  GtkWidget *label;

  while ((label = search_everywhere (&query)) == NULL || !gtk_widget_is_sensitive (label))
    wait_a_little (started, text);
  click (label);
}

gpointer
wait_for_dialog (const char *name)
{
  Query query = { .type = GTK_TYPE_WINDOW, .name = name };
  GtkWidget *dialog;

  wait_until ((dialog = search_everywhere (&query)) != NULL &&
              gtk_window_is_active (GTK_WINDOW (dialog)));
  return dialog;
}

void
wait_for_focus (WsWindow *window)
{
  wait_until (gtk_window_is_active (GTK_WINDOW (window)));
}

gboolean
cursor_has_focus (WsWindow *window)
{
  return gtk_widget_has_focus (window->grid->focus_cells[0]);
}

WsChartView *
get_chart_view (WsWindow *window)
{
  return WS_CHART_VIEW (
      gtk_widget_get_template_child (GTK_WIDGET (window->chart_pane), WS_TYPE_CHART_PANE, "view"));
}

static const WsLabel *
find_label (WsWindow *window, const char *name)
{
  WsArea area;

  g_assert_true (ws_area_parse (name, 1, 1, &area, NULL));
  return ws_labels_find (window->grid->labels, (WsPlace){ area.first_column, area.rows.first });
}

const char *
get_drawn (WsWindow *window, const char *name)
{
  const WsLabel *label = find_label (window, name);

  return label != NULL ? pango_layout_get_text (label->layout) : "";
}

gboolean
is_stale (WsWindow *window, const char *name)
{
  const WsLabel *label = find_label (window, name);

  return label != NULL && (label->flags & WS_LABEL_STALE) != 0;
}

void
expect_cell (WsWindow *window, const char *name, const char *text)
{
  gint64 started = g_get_monotonic_time ();

  while (!g_str_equal (get_drawn (window, name), text) || is_stale (window, name)) {
    g_autofree char *what =
        g_strdup_printf ("%s to show '%s', not '%s'", name, text, get_drawn (window, name));

    wait_a_little (started, what);
  }
}

void
expect_selection (WsWindow *window, const char *name)
{
  GtkWidget *entries = gtk_widget_get_first_child (GTK_WIDGET (window->formula_bar));
  GtkEditable *name_box = GTK_EDITABLE (gtk_widget_get_first_child (entries));
  gint64 started = g_get_monotonic_time ();

  while (!g_str_equal (gtk_editable_get_text (name_box), name)) {
    g_autofree char *what =
        g_strdup_printf ("the selection %s, not %s", name, gtk_editable_get_text (name_box));

    wait_a_little (started, what);
  }
}

char *
spell_count (int count)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d", count);
  for (gssize at = (gssize) text->len - 3; at > 0; at -= 3)
    g_string_insert_c (text, at, ',');
  return g_string_free (text, FALSE);
}
