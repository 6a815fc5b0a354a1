/* Lists the examples, and beside them the recent files if there are any. */

#include "config.h"

#include "app/start/start-page.h"

#include "app/start/recent-files.h"
#include "warpsheet.h"

#define ONE_COLUMN_WIDTH 480
#define TWO_COLUMNS_WIDTH 860

/* In the order of the list in the template. */
static const WsRow sizes[] = { 10000, 100000, 1000000, 10000000, 30000000 };

struct _WsStartPage {
  AdwBin parent_instance;

  WsFiles *files;
  GListStore *recent; /* its list owns it */

  GtkImage *icon;
  AdwClamp *clamp;
  GtkFlowBox *columns;
  GtkWidget *recent_column;
  GtkListBox *recent_list, *examples;
  GtkDropDown *size;
};

G_DEFINE_FINAL_TYPE (WsStartPage, ws_start_page, ADW_TYPE_BIN)

static void
on_example_activated (WsStartPage *self, GtkListBoxRow *row)
{
  ws_files_open_example (self->files, gtk_list_box_row_get_index (row),
                         sizes[gtk_drop_down_get_selected (self->size)]);
}

static void
on_recent_activated (WsStartPage *self, GtkListBoxRow *row)
{
  g_autoptr (GFile) file =
      g_list_model_get_item (G_LIST_MODEL (self->recent), gtk_list_box_row_get_index (row));

  ws_files_present (self->files, file);
  ws_recent_files_refresh (self->recent);
}

static void
on_recent_listed (WsStartPage *self)
{
  guint n_files = g_list_model_get_n_items (G_LIST_MODEL (self->recent));

  gtk_widget_set_visible (self->recent_column, n_files > 0);
  gtk_flow_box_set_max_children_per_line (self->columns, n_files > 0 ? 2 : 1);
  adw_clamp_set_maximum_size (self->clamp, n_files > 0 ? TWO_COLUMNS_WIDTH : ONE_COLUMN_WIDTH);
}

static void
ws_start_page_class_init (WsStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/start/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, icon);
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, clamp);
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, columns);
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, recent_column);
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, recent_list);
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, examples);
  gtk_widget_class_bind_template_child (widget_class, WsStartPage, size);
  gtk_widget_class_bind_template_callback (widget_class, on_example_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_recent_activated);
}

static void
ws_start_page_init (WsStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_image_set_from_icon_name (self->icon, APP_ID);
  self->recent = ws_recent_files_show (self->recent_list);
  g_signal_connect_object (self->recent, "items-changed", G_CALLBACK (on_recent_listed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_recent_listed (self);
  for (WsExampleKind kind = 0; kind < WS_N_EXAMPLES; kind++) {
    GtkWidget *row =
        g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, "title",
                      ws_example_get_title (kind), "subtitle", ws_example_get_summary (kind), NULL);

    adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                               g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                             "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                             NULL));
    gtk_list_box_append (self->examples, row);
  }
}

void
ws_start_page_set_files (WsStartPage *self, WsFiles *files)
{
  self->files = files;
}

void
ws_start_page_focus_examples (WsStartPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->examples, 0)));
}
