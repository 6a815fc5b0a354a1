/* A row shows the run at its position, and does so again when the list changes. */

#include "config.h"

#include "app/panel/run-row.h"

#include "app/widgets/helpers.h"

struct _WsRunRow {
  GtkBox parent_instance;

  WsRunList *runs;
  guint position;

  GtkLabel *range;
  GtkLabel *state;
  GtkLabel *formula;
  GtkLabel *detail;
};

G_DEFINE_FINAL_TYPE (WsRunRow, ws_run_row, GTK_TYPE_BOX)

static void
ws_run_row_finalize (GObject *object)
{
  g_clear_object (&WS_RUN_ROW (object)->runs);
  G_OBJECT_CLASS (ws_run_row_parent_class)->finalize (object);
}

static void
ws_run_row_class_init (WsRunRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ws_run_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/panel/run-row.ui");
  gtk_widget_class_bind_template_child (widget_class, WsRunRow, range);
  gtk_widget_class_bind_template_child (widget_class, WsRunRow, state);
  gtk_widget_class_bind_template_child (widget_class, WsRunRow, formula);
  gtk_widget_class_bind_template_child (widget_class, WsRunRow, detail);
}

static void
ws_run_row_init (WsRunRow *self)
{
  self->position = GTK_INVALID_LIST_POSITION;
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
describe_step (const WsRunReport *run)
{
  const char *step = ws_step_kind_describe (run->step);

  if (run->placement == WS_ON_DEVICE)
    return g_strdup (step);
  return g_strdup_printf ("%s · %s", step, ws_placement_describe (run->placement));
}

static void
show_run (WsRunRow *self)
{
  const WsRunReport *run = ws_run_list_get_run (self->runs, self->position);
  g_autofree char *formula = NULL;
  g_autofree char *range = NULL;
  g_autofree char *detail = NULL;

  if (run == NULL)
    return;

  range = ws_area_name ((WsArea){ run->column, run->column + 1, run->rows });
  detail = describe_step (run);
  formula = ws_run_report_dup_formula (run);
  ws_label_update (self->range, range);
  ws_label_update (self->state, ws_run_list_describe_state (self->runs, run));
  ws_label_update (self->formula, formula);
  ws_label_update (self->detail, detail);
  ws_widget_set_css_class (self->state, "on-device", run->placement == WS_ON_DEVICE);
}

static void
set_up_item (WsRunList *runs, GtkListItem *item)
{
  WsRunRow *self = g_object_new (WS_TYPE_RUN_ROW, NULL);

  self->runs = g_object_ref (runs);
  g_signal_connect_object (runs, "changed", G_CALLBACK (show_run), self, G_CONNECT_SWAPPED);
  gtk_list_item_set_child (item, GTK_WIDGET (self));
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  WsRunRow *self = WS_RUN_ROW (gtk_list_item_get_child (item));

  self->position = gtk_list_item_get_position (item);
  show_run (self);
}

GtkListItemFactory *
ws_run_row_factory_new (WsRunList *runs)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_object (factory, "setup", G_CALLBACK (set_up_item), runs, G_CONNECT_SWAPPED);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  return factory;
}
